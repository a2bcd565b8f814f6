#include "app/lessons/rehearsal.h"

#include "app/lessons/values.h"
#include "app/worker.h"

#include <math.h>

struct Rehearsal {
    const Lesson *lesson;
    Settings machine;
    Slide **slides; /* one for each step; the first `ready` are finished, and never change */
    atomic_size_t ready;

    bool started;
    pthread_t thread;
    JobWatch watch;
    _Atomic(GError *) mistake;
};

Rehearsal *rehearsal_new(const Lesson *lesson, const Settings *machine)
{
    Rehearsal *rehearsal = g_new0(Rehearsal, 1);
    rehearsal->lesson = lesson;
    rehearsal->machine = *machine;
    rehearsal->slides = g_new0(Slide *, lesson->steps->len);
    return rehearsal;
}

void rehearsal_free(Rehearsal *rehearsal)
{
    if (rehearsal == NULL)
        return;
    rehearsal->watch.cancelled = true;
    if (rehearsal->started)
        pthread_join(rehearsal->thread, NULL);
    for (size_t i = 0; i < rehearsal->ready; i++) {
        g_free(rehearsal->slides[i]->prose);
        g_free(rehearsal->slides[i]);
    }
    if (rehearsal->mistake != NULL)
        g_error_free(rehearsal->mistake);
    g_free(rehearsal->slides);
    g_free(rehearsal);
}

/* Whether the scene can show what its view is about. */
static bool in_reach(Lab *lab, GError **error)
{
    View view = lab_scene(lab)->view;
    if (view == VIEW_DESCENT || view == VIEW_LATENT)
        return lab_snapshot(lab, 0, view == VIEW_LATENT ? PART_LATENT : PART_DESCENT, error) !=
               NULL;
    const Snapshot *snapshot = lab_snapshot(lab, 0, PART_FACTS, error);
    bool finite =
        snapshot != NULL && isfinite(((const Facts *)snapshot_part(snapshot, PART_FACTS))->seconds);
    if (finite)
        snapshot = lab_snapshot(lab, 0, PART_CURVE, error);
    if (snapshot == NULL)
        return false;
    const Curve *curve = snapshot_part(snapshot, PART_CURVE);
    return (finite && *row_phase_name(curve_now(curve)) != '\0') ||
           fail(error, GROK_ERROR_REACH, "this run is out of reach at P=%zu; try a smaller n or m",
                lab_scene(lab)->P);
}

/* Claims are settled where they stand among the commands. */
static bool act(Lab *lab, const Step *step, const char *folder, GError **error)
{
    const Cue *last = &step->heading;
    lab_pause(lab);
    for (guint i = 0; i < step->cues->len; i++) {
        const Cue *cue = &g_array_index(step->cues, Cue, i);
        if (cue->kind == CUE_RESET)
            lab_reset(lab);
        if ((cue->kind == CUE_COMMAND && !lab_command(lab, (last = cue)->text, folder, error)) ||
            (cue->kind == CUE_CLAIM && !values_expect(lab, cue->text, error)))
            return cue_blame(cue, error);
    }
    return in_reach(lab, error) || cue_blame(last, error);
}

static Slide *narrate(Lab *lab, const Step *step, GError **error)
{
    g_autoptr(GString) prose = g_string_new(NULL);
    for (guint i = 0; i < step->cues->len; i++) {
        const Cue *cue = &g_array_index(step->cues, Cue, i);
        if (cue->kind != CUE_PROSE)
            continue;
        if (!values_fill(lab, cue->text, prose, error)) {
            cue_blame(cue, error);
            return NULL;
        }
        g_string_append_c(prose, '\n');
    }
    Slide slide = {*lab_scene(lab), g_strdup(prose->str)};
    return g_memdup2(&slide, sizeof slide);
}

bool rehearsal_run(Rehearsal *rehearsal, JobWatch *watch, GError **error)
{
    const Lesson *lesson = rehearsal->lesson;
    g_autoptr(Lab) lab = lab_new(&rehearsal->machine, watch);
    for (size_t i = 0; i < lesson->steps->len; i++) {
        const Step *step = lesson_step(lesson, i);
        if (!act(lab, step, lesson->folder, error) ||
            (rehearsal->slides[i] = narrate(lab, step, error)) == NULL)
            return false;
        rehearsal->ready++;
    }
    return true;
}

static void *run_apart(void *context)
{
    Rehearsal *rehearsal = context;
    GError *error = NULL;
    rehearsal_run(rehearsal, &rehearsal->watch, &error);
    rehearsal->mistake = error;
    return NULL;
}

bool rehearsal_start(Rehearsal *rehearsal, GError **error)
{
    rehearsal->started = worker_spawn(&rehearsal->thread, run_apart, rehearsal, error);
    return rehearsal->started;
}

size_t rehearsal_ready(const Rehearsal *rehearsal)
{
    return rehearsal->ready;
}

const Slide *rehearsal_slide(const Rehearsal *rehearsal, size_t index)
{
    return index < rehearsal->ready ? rehearsal->slides[index] : NULL;
}

const GError *rehearsal_mistake(const Rehearsal *rehearsal)
{
    return rehearsal->mistake;
}

Scene slide_scene(const Slide *slide, const Scene *user)
{
    Scene scene = slide->scene;
    scene.settings = settings_with(&scene.settings, &user->settings, SCOPE_MACHINE);
    scene.presenter = user->presenter;
    return scene;
}

bool slide_shows(const Slide *slide, const Scene *scene)
{
    const Scene *script = &slide->scene;
    bool same_time = scene->P == script->P && scene->move == script->move &&
                     (script->descending || scene->step == script->step);
    return (script->playing ? scene->P >= script->P : same_time) &&
           settings_same(&scene->settings, &script->settings, ~(unsigned)SCOPE_MACHINE) &&
           scene->view == script->view && scene->blind == script->blind &&
           scene->cursor == script->cursor && scene->bit == script->bit &&
           scene->probe == script->probe && scene->inspected == script->inspected &&
           selection_same(&scene->check, &script->check) &&
           selection_same(&scene->edits, &script->edits);
}
