/* How snapshots are put together, for the worker and the player. */
#pragma once

#include "app/snapshot.h"

Snapshot *snapshot_new(void);

/* A copy with one part replaced. Takes ownership of `data`, which may be NULL; `why` is copied. */
Snapshot *snapshot_with(const Snapshot *snapshot, PartId id, const Scene *scene, PartState state,
                        void *data, const char *why);

/* The scene that a part was made for, or NULL. */
const Scene *snapshot_scene(const Snapshot *snapshot, PartId part);

/* Whether its parts belong to the scene's run. An empty snapshot suits any. */
bool snapshot_suits(const Snapshot *snapshot, const Scene *scene);
