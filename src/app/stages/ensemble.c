/* The ensemble, shown as it fills in and taken up again where it was left. */
#include "app/run/study.h"
#include "app/stages/stage.h"

enum { MOST_TIMES = 40, SHOW_EVERY = 100000 /* microseconds */ };

typedef struct {
    Workshop *shop;
    GPtrArray *trials;
    gint64 shown;
} Gathering;

static GPtrArray *first_trials(const GPtrArray *trials, size_t most)
{
    GPtrArray *copy = g_ptr_array_new_with_free_func((GDestroyNotify)trial_unref);
    for (guint i = 0; trials != NULL && i < MIN(trials->len, most); i++)
        g_ptr_array_add(copy, trial_ref(trials->pdata[i]));
    return copy;
}

static bool gather(void *context, size_t variant G_GNUC_UNUSED, Trial *trial)
{
    Gathering *gathering = context;
    g_ptr_array_add(gathering->trials, trial);
    if (g_get_monotonic_time() - gathering->shown > SHOW_EVERY) {
        workshop_show(gathering->shop, first_trials(gathering->trials, SIZE_MAX));
        gathering->shown = g_get_monotonic_time();
    }
    return true;
}

static bool same_probes(const Scene *a, const Scene *b)
{
    return settings_same(&a->settings, &b->settings, SCOPE_PROBE);
}

static bool same(const Scene *a, const Scene *b)
{
    return a->trials == b->trials && same_probes(a, b);
}

static void *build(Workshop *shop, const Scene *scene, const Job *job, GError **error)
{
    const Run *run = workshop_plain_run(shop);
    const Scene *before = workshop_part_scene(shop, PART_ENSEMBLE);
    bool resumes = before != NULL && same_probes(before, scene);
    g_autoptr(GPtrArray) trials =
        first_trials(resumes ? workshop_part(shop, PART_ENSEMBLE) : NULL, scene->trials);
    g_autoptr(GArray) times =
        times_spread(MIN(times_expected(run_model(run)), run_most(run)), MOST_TIMES);
    Gathering gathering = {shop, trials, 0};
    Study study = {.source = run_source(run),
                   .variants = &scene->settings,
                   .variant_count = 1,
                   .first = trials->len + 1,
                   .last = scene->trials,
                   .times = times,
                   .measures = ENSEMBLE_MEASURES,
                   .take = gather,
                   .context = &gathering};
    return study_run(&study, job, error) ? g_steal_pointer(&trials) : NULL;
}

const Stage stage_ensemble = {same, build, (GDestroyNotify)g_ptr_array_unref};
