#include "app/scene.h"

enum { DEFAULT_TRIALS = 200 };

bool pin_same(const Pin *a, const Pin *b)
{
    return a->P == b->P && settings_same(&a->settings, &b->settings, SCOPE_SOURCE | SCOPE_RUN);
}

Scene scene_new(const Settings *settings)
{
    Scene scene = {.settings = *settings,
                   .P = 1,
                   .speed = SPEEDS / 2,
                   .hops = 1,
                   .neighbour = BIT_NONE,
                   .spin = BIT_NONE,
                   .step = SCENE_END,
                   .inspected = BIT_NONE,
                   .trials = DEFAULT_TRIALS};
    return scene;
}

size_t scene_completed(const Scene *scene)
{
    bool plain = scene->view == VIEW_LATENT || scene->view == VIEW_ENSEMBLE;
    return plain || !settings_may_hide(&scene->settings) ? 0 : scene->completed;
}

void scene_edited(Scene *scene, const Scene *before)
{
    if (!scene->explained || scene->panel != before->panel)
        scene->page = 0;
    if (scene->cursor == before->cursor &&
        (scene->view != before->view || scene->P < scene->cursor))
        scene->cursor = 0;
    if (!settings_same(&scene->settings, &before->settings, SCOPE_SOURCE | SCOPE_RUN)) {
        scene->completed = 0;
        scene->move = 0;
    }
    if (!settings_same(&scene->settings, &before->settings, SCOPE_SOURCE)) {
        scene->check.count = scene->edits.count = 0;
        scene->inspected = BIT_NONE;
    }
}

void scene_fit(Scene *scene, size_t n)
{
    if (scene->bit >= n)
        scene->bit = 0;
    if (scene->spin >= n)
        scene->spin = BIT_NONE;
    if (scene->check.count > 0 && scene->check.bits[scene->check.count - 1] >= n)
        scene->check.count = 0;
    if (!set_has(selection_set(&scene->check), scene->neighbour))
        scene->neighbour = BIT_NONE;
    while (scene->edits.count > 0 && scene->edits.bits[scene->edits.count - 1] >= n)
        scene->edits.count--;
}

bool scene_same_run(const Scene *a, const Scene *b)
{
    return settings_same(&a->settings, &b->settings, SCOPE_SOURCE | SCOPE_RUN) &&
           a->settings.memory == b->settings.memory && scene_completed(a) == scene_completed(b);
}

char *scene_command_line(const Scene *scene)
{
    g_autofree char *options =
        settings_options(&scene->settings, SCOPE_SOURCE | SCOPE_RUN | SCOPE_PROBE);
    return g_strdup_printf("grokscope%s -P %zu", options, scene->P);
}
