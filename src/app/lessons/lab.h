/* A scene that a lesson's commands edit, with its numbers worked out on the caller's thread as
 * they are asked for. So no result depends on what happened to be ready. */
#pragma once

#include "app/snapshot.h"

typedef struct Lab Lab;

/* Only the machine settings of `machine` are used. `watch` may be NULL. */
Lab *lab_new(const Settings *machine, JobWatch *watch);
void lab_free(Lab *lab);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lab, lab_free)

/* Where every lesson begins: the default settings, paused at P=1. */
void lab_reset(Lab *lab);

/* Ends whatever was playing, as if it had not begun. */
void lab_pause(Lab *lab);

const Scene *lab_scene(const Lab *lab);

/* Runs a line, unless it does more than drive the view. Files that it names are looked for in
 * `folder` first, unless that is NULL. */
bool lab_command(Lab *lab, const char *line, const char *folder, GError **error);

/* A snapshot, valid until the next call, with the facts and this part ready for the scene at `P`:
 * a number, SCENE_END, or 0 for the scene's own. An error if they are out of reach. */
const Snapshot *lab_snapshot(Lab *lab, size_t P, PartId part, GError **error);
