#include "app/lessons/lab.h"

#include "app/command.h"
#include "app/part.h"
#include "app/stages/workshop.h"
#include "io/path.h"

#include <string.h>

struct Lab {
    Scene scene;
    Job job;
    Workshop *shop;
    Snapshot *snapshot;
    atomic_bool persistent;
};

static void publish(void *context, const Snapshot *snapshot)
{
    Lab *lab = context;
    snapshot_unref(lab->snapshot);
    lab->snapshot = snapshot_ref(snapshot);
}

Lab *lab_new(const Settings *machine, JobWatch *watch)
{
    Lab *lab = g_new0(Lab, 1);
    lab->scene.settings = *machine;
    lab->job.watch = watch;
    lab->snapshot = snapshot_new();
    lab->shop = workshop_new((WorkshopLink){watch, &lab->persistent, publish, lab});
    lab_reset(lab);
    return lab;
}

void lab_free(Lab *lab)
{
    workshop_free(lab->shop);
    snapshot_unref(lab->snapshot);
    g_free(lab);
}

void lab_reset(Lab *lab)
{
    Settings defaults = settings_default();
    Settings settings = settings_with(&defaults, &lab->scene.settings, SCOPE_MACHINE);
    lab->scene = scene_new(&settings);
    lab->scene.guided = true;
}

void lab_pause(Lab *lab)
{
    if (lab->scene.descending)
        lab->scene.step = SCENE_END;
    lab->scene.playing = lab->scene.descending = false;
}

const Scene *lab_scene(const Lab *lab)
{
    return &lab->scene;
}

static bool build(Lab *lab, const Scene *scene, PartId part, GError **error)
{
    if (snapshot_state(lab->snapshot, scene, part) == PART_PENDING)
        workshop_build(lab->shop, scene, part);
    return job_continues(&lab->job, error) &&
           (snapshot_state(lab->snapshot, scene, part) == PART_READY ||
            fail(error, GROK_ERROR_INPUT, "%s", snapshot_why(lab->snapshot, part)));
}

const Snapshot *lab_snapshot(Lab *lab, size_t P, PartId part, GError **error)
{
    Scene scene = lab->scene;
    scene.P = P != 0 ? P : scene.P;
    if (!build(lab, &scene, PART_FACTS, error))
        return NULL;
    const Facts *facts = snapshot_part(lab->snapshot, PART_FACTS);
    if (!facts_reach(facts, scene.P, error))
        return NULL;
    scene.P = facts->P;
    bool built = build(lab, &scene, PART_FACTS, error) && build(lab, &scene, part, error);
    return built ? lab->snapshot : NULL;
}

/* In the Latent view, time runs through the moves and not along the curve. */
static PartId part_consulted(const char *line, View view)
{
    const Command *command = command_of(line);
    if (command == NULL)
        return PART_FACTS;
    return command->consults == PART_CURVE && view == VIEW_LATENT ? PART_LATENT : command->consults;
}

static bool only_drives_view(const Call *call, const Scene *before, GError **error)
{
    if (call->request == REQUEST_PROMPT && call->text != NULL && g_str_has_suffix(call->text, " "))
        return fail(error, GROK_ERROR_INPUT, "%sneeds an argument", call->text);
    if (call->request != REQUEST_NONE && call->request != REQUEST_NOTICE) {
        return fail(error, GROK_ERROR_INPUT,
                    "a lesson can only drive the view: it cannot write files, quit, or open "
                    "anything");
    }
    if (call->scene->presenter != before->presenter ||
        !settings_same(&call->scene->settings, &before->settings, SCOPE_MACHINE)) {
        return fail(error, GROK_ERROR_INPUT,
                    "presenter mode and the machine's settings are the user's to choose");
    }
    return true;
}

static void look_beside(const char **name, const char *before, const char *folder)
{
    if (*name != before && *name != NULL)
        *name = path_beside(folder, *name);
}

bool lab_command(Lab *lab, const char *line, const char *folder, GError **error)
{
    Scene scene = lab->scene;
    const Settings *before = &lab->scene.settings;
    Call call = {.scene = &scene,
                 .snapshot = lab_snapshot(lab, 0, part_consulted(line, scene.view), error)};
    bool done = call.snapshot != NULL && command_run(&call, line, error) &&
                only_drives_view(&call, &lab->scene, error);
    g_free(call.text);
    if (!done)
        return false;
    look_beside(&scene.settings.code, before->code, folder);
    look_beside(&scene.settings.samples, before->samples, folder);
    look_beside(&scene.settings.start, before->start, folder);
    scene_edited(&scene, &lab->scene);
    lab->scene = scene;

    const Snapshot *snapshot = lab_snapshot(lab, 0, PART_FACTS, error);
    if (snapshot == NULL)
        return false;
    const Facts *facts = snapshot_part(snapshot, PART_FACTS);
    lab->scene.P = facts->P;
    scene_fit(&lab->scene, facts->model.n);
    return true;
}
