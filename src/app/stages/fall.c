/* Descents: the scene's own, many like it, and the energy on the way to an example. */
#include "app/stages/stage.h"

enum { MEND_TRIES = 32 };

static Probe scene_probe(const Scene *scene)
{
    Probe probe = probe_from(&scene->settings);
    probe.flip = probe.flip != NULL ? probe.flip : "1%";
    probe.index = scene->probe;
    probe.edits = scene->edits.bits;
    probe.edit_count = scene->edits.count;
    probe.lenient = true;
    return probe;
}

static bool same_kind_of_probe(const Scene *a, const Scene *b)
{
    return a->P == b->P && settings_same(&a->settings, &b->settings, SCOPE_PROBE);
}

static bool same_probe(const Scene *a, const Scene *b)
{
    return same_kind_of_probe(a, b) && a->probe == b->probe && selection_same(&a->edits, &b->edits);
}

static void *build_fall(Workshop *shop, const Scene *scene, const Job *job, GError **error)
{
    Landscape *landscape = workshop_landscape(shop, scene->P, error);
    if (landscape == NULL)
        return NULL;
    Probe probe = scene_probe(scene);
    Fall fall = {0};
    fall.descent =
        probe_descend_on(workshop_run(shop), scene->P, landscape, &probe, &fall.start, job, error);
    fall.substituted = fall.start == START_SEEN && g_str_equal(probe.start, "unseen");
    return fall.descent == NULL ? NULL : g_memdup2(&fall, sizeof fall);
}

static void release_fall(void *fall)
{
    descent_free(((Fall *)fall)->descent);
    g_free(fall);
}

static void *build_mends(Workshop *shop, const Scene *scene, const Job *job, GError **error)
{
    Landscape *landscape = workshop_landscape(shop, scene->P, error);
    if (landscape == NULL)
        return NULL;
    Probe probe = scene_probe(scene);
    probe.edit_count = 0;
    Mends mends = {scene->P, 0, MEND_TRIES};
    job_stage(job, "trying more probes");
    if (!probe_count_mended(workshop_run(shop), scene->P, landscape, probe, mends.tried,
                            &mends.mended, job, error))
        return NULL;
    return g_memdup2(&mends, sizeof mends);
}

/* The path leads to the first example at every P, so that the barrier can be seen to form. */
static void *build_profile(Workshop *shop, const Scene *scene, const Job *job, GError **error)
{
    Run *run = workshop_run(shop);
    Landscape *landscape = workshop_landscape(shop, scene->P, error);
    g_autoptr(Patterns) unseen =
        landscape == NULL ? NULL
                          : run_unseen(run, scene->P, RNG_PROBE, scene->probe + 1, job, error);
    if (unseen == NULL)
        return NULL;
    if (unseen->count == 0) {
        fail_with(error, GROK_ERROR_REACH, "there is no unseen word to start from");
        return NULL;
    }
    size_t n = unseen->n;
    g_autofree uint8_t *word = g_new(uint8_t, n);
    patterns_read(unseen, scene->probe % unseen->count, word);
    g_autofree Bit *order = g_new(Bit, n);
    Rng rng = rng_stream(run_key(run), RNG_VISIT, scene->probe);
    rng_permutation(&rng, order, n);

    const Facts *facts = workshop_part(shop, PART_FACTS);
    Profile profile = {scene->P, 0, g_new(double, n + 1)};
    landscape_place(landscape, word);
    profile.energies[profile.count++] = (double)landscape_energy(landscape);
    for (size_t i = 0; i < n && !job_cancelled(job); i++) {
        if (word[order[i]] != patterns_get(facts->examples, 0, order[i])) {
            landscape_flip(landscape, order[i]);
            profile.energies[profile.count++] = (double)landscape_energy(landscape);
        }
    }
    return g_memdup2(&profile, sizeof profile);
}

static void release_profile(void *profile)
{
    g_free(((Profile *)profile)->energies);
    g_free(profile);
}

const Stage stage_descent = {same_probe, build_fall, release_fall};
const Stage stage_mends = {same_kind_of_probe, build_mends, g_free};
const Stage stage_profile = {same_probe, build_profile, release_profile};
