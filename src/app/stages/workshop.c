#include "app/stages/workshop.h"

#include "app/part.h"
#include "app/run/discovery.h"
#include "app/views.h"
#include "io/text.h"

#include <string.h>

struct Workshop {
    WorkshopLink link;
    Job job;
    Scene scene; /* being served */
    PartId part; /* being built */
    Snapshot *snapshot;

    /* Each is kept for as long as the scene allows, and depends on those before it. */
    Source *source;

    Run *plain;
    Run *completed; /* with the latents found at completed_at */
    size_t completed_at;
    Course *course;
    Landscape *landscape;
    size_t landscape_P;

    Pinned pinned[2 * MAX_PINS]; /* the most recently made first */
};

Workshop *workshop_new(WorkshopLink link)
{
    Workshop *shop = g_new0(Workshop, 1);
    shop->link = link;
    shop->snapshot = snapshot_new();
    return shop;
}

static void forget_runs(Workshop *shop, bool plain_too)
{
    g_clear_pointer(&shop->landscape, landscape_free);
    g_clear_pointer(&shop->course, course_free);
    if (plain_too) {
        g_clear_pointer(&shop->completed, run_free);
        g_clear_pointer(&shop->plain, run_free);
    }
}

void workshop_free(Workshop *shop)
{
    forget_runs(shop, true);
    source_unref(shop->source);
    snapshot_unref(shop->snapshot);
    for (size_t i = 0; i < G_N_ELEMENTS(shop->pinned); i++)
        curve_unref(shop->pinned[i].curve);
    g_free(shop);
}

Run *workshop_plain_run(Workshop *shop)
{
    return shop->plain;
}

Run *workshop_run(Workshop *shop)
{
    return scene_completed(&shop->scene) != 0 ? shop->completed : shop->plain;
}

static bool complete_run(Workshop *shop, size_t P, GError **error)
{
    g_clear_pointer(&shop->completed, run_free);
    Discovery *discovery = discovery_run(shop->plain, P, &shop->job, error);
    if (discovery == NULL)
        return false;
    g_autoptr(Sets) latents = discovery_latents(discovery, error);
    discovery_free(discovery);
    shop->completed =
        latents == NULL ? NULL : run_complete(shop->plain, latents, &shop->job, error);
    shop->completed_at = P;
    return shop->completed != NULL;
}

/* Brings the source and the runs in line with the scene. */
static bool prepare(Workshop *shop, GError **error)
{
    const Settings *settings = &shop->scene.settings;
    Source *source = source_for(settings, shop->source, &shop->job, error);
    if (source == NULL)
        return false;
    source_unref(shop->source);
    shop->source = source;
    if (shop->plain == NULL && (shop->plain = run_new(shop->source, settings, 1, error)) == NULL)
        return false;
    size_t at = scene_completed(&shop->scene);
    return at == 0 || (shop->completed != NULL && shop->completed_at == at) ||
           complete_run(shop, at, error);
}

Course *workshop_course(Workshop *shop)
{
    if (shop->course == NULL)
        shop->course = course_new(workshop_run(shop));
    return shop->course;
}

Landscape *workshop_landscape(Workshop *shop, size_t P, GError **error)
{
    if (shop->landscape == NULL || shop->landscape_P != P) {
        g_clear_pointer(&shop->landscape, landscape_free);
        Learner *learner = run_learner(workshop_run(shop), P, &shop->job, error);
        if (learner != NULL)
            shop->landscape = landscape_new(learner, P, LANDSCAPE_FOR_DESCENT, &shop->job, error);
        shop->landscape_P = P;
    }
    return shop->landscape;
}

static bool replay_pin(Workshop *shop, Pinned *pinned, GError **error)
{
    const Pin *pin = &pinned->pin;
    g_autoptr(Source) source = source_for(&pin->settings, shop->source, &shop->job, error);
    g_autoptr(Run) run = source == NULL ? NULL : run_new(source, &pin->settings, 1, error);
    if (run == NULL)
        return false;
    g_autoptr(Course) course = course_new(run);
    for (bool done = false; !done;) {
        if (!course_fill_in(course, pin->P, &done, &shop->job, error))
            return false;
    }

    pinned->model = run_model(run);
    pinned->length = source->length;
    pinned->curve = course_curve(course, pin->P);
    return true;
}

const Pinned *workshop_pinned(Workshop *shop, const Pin *pin, GError **error)
{
    size_t last = G_N_ELEMENTS(shop->pinned) - 1;
    for (size_t i = 0; i <= last; i++) {
        if (shop->pinned[i].curve != NULL && pin_same(&shop->pinned[i].pin, pin))
            return &shop->pinned[i];
    }
    Pinned fresh = {.pin = *pin};
    if (!replay_pin(shop, &fresh, error))
        return NULL;
    curve_unref(shop->pinned[last].curve);
    memmove(shop->pinned + 1, shop->pinned, last * sizeof fresh);
    shop->pinned[0] = fresh;
    return shop->pinned;
}

void workshop_persist(Workshop *shop, bool persist)
{
    *shop->link.persistent = persist;
}

const void *workshop_part(const Workshop *shop, PartId part)
{
    return snapshot_part(shop->snapshot, part);
}

const Scene *workshop_part_scene(const Workshop *shop, PartId part)
{
    return snapshot_scene(shop->snapshot, part);
}

static void publish(Workshop *shop, PartState state, void *data, const char *why)
{
    g_autoptr(Snapshot) before = shop->snapshot;
    shop->snapshot = snapshot_with(before, shop->part, &shop->scene, state, data, why);
    shop->link.publish(shop->link.context, shop->snapshot);
}

void workshop_show(Workshop *shop, void *partial)
{
    publish(shop, PART_PENDING, partial, NULL);
}

PartId workshop_next_part(const Snapshot *snapshot, const Scene *scene)
{
    if (snapshot_state(snapshot, scene, PART_FACTS) == PART_PENDING)
        return PART_FACTS;
    const Facts *facts = snapshot_part(snapshot, PART_FACTS);
    if (facts == NULL || facts->P != scene->P)
        return PARTS; /* the scene has to change first */
    PartId part = PART_FACTS;
    while (part < PARTS &&
           !(view_wants(scene, part) && snapshot_state(snapshot, scene, part) == PART_PENDING))
        part++;
    return part;
}

static void turn_to(Workshop *shop, const Scene *scene)
{
    if (!scene_same_run(&shop->scene, scene)) {
        Scene plain = *scene;
        plain.view = shop->scene.view;
        plain.completed = shop->scene.completed;
        forget_runs(shop, !scene_same_run(&shop->scene, &plain));
        snapshot_unref(shop->snapshot);
        shop->snapshot = snapshot_new();
        shop->link.publish(shop->link.context, shop->snapshot);
    }
    /* A landscape has scratch space for the threads that it was built with. */
    if (!settings_same(&shop->scene.settings, &scene->settings, SCOPE_MACHINE))
        g_clear_pointer(&shop->landscape, landscape_free);
    shop->scene = *scene;
    shop->job = settings_job(&scene->settings);
    shop->job.watch = shop->link.watch;
}

void workshop_build(Workshop *shop, const Scene *scene, PartId part)
{
    turn_to(shop, scene);
    shop->part = part;
    job_stage(&shop->job, "working");
    if (part == PART_FACTS)
        g_clear_pointer(&shop->landscape, landscape_free); /* the learner may be about to change */
    g_autoptr(GError) error = NULL;
    workshop_persist(shop, true);
    bool prepared = prepare(shop, &error);
    workshop_persist(shop, false);
    void *data = prepared ? stage_of(part)->build(shop, &shop->scene, &shop->job, &error) : NULL;
    workshop_persist(shop, false);
    if (job_cancelled(&shop->job)) {
        g_clear_pointer(&shop->landscape, landscape_free); /* it may have stopped half-way */
        if (data != NULL)
            stage_of(part)->free(data);
    } else if (data != NULL) {
        publish(shop, PART_READY, data, NULL);
    } else {
        g_autofree char *why = text_printable(error->message);
        publish(shop, PART_OUT_OF_REACH, NULL, why);
    }
}
