/* A lesson run through once, apart from the screen. That finds its mistakes and fixes each step's
 * scene and prose, so that moving to a step never waits and always gives the same. */
#pragma once

#include "app/lessons/lesson.h"
#include "app/scene.h"

typedef struct {
    Scene scene;
    char *prose; /* Markdown, with the values filled in */
} Slide;

typedef struct Rehearsal Rehearsal;

/* `lesson` must outlive it. Only the machine settings of `machine` are used. */
Rehearsal *rehearsal_new(const Lesson *lesson, const Settings *machine);

/* Cancels what has not finished. */
void rehearsal_free(Rehearsal *rehearsal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rehearsal, rehearsal_free)

/* Runs every step, up to the first mistake. `watch` may be NULL. */
bool rehearsal_run(Rehearsal *rehearsal, JobWatch *watch, GError **error);

/* The same on a thread of its own. */
bool rehearsal_start(Rehearsal *rehearsal, GError **error);

/* How many steps have their slide so far. */
size_t rehearsal_ready(const Rehearsal *rehearsal);

/* NULL until the step has been reached. */
const Slide *rehearsal_slide(const Rehearsal *rehearsal, size_t index);

/* What stopped the thread, with its file and line; or NULL. */
const GError *rehearsal_mistake(const Rehearsal *rehearsal);

/* The slide's scene, with the machine settings and the presenter mode of the user's. */
Scene slide_scene(const Slide *slide, const Scene *user);

/* Whether `scene` is the slide's, or one that playing it leads to. */
bool slide_shows(const Slide *slide, const Scene *scene);
