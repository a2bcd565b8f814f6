/* Builds the parts of snapshots, one at a time, on the worker's thread. See stage.h for what the
 * stages may ask of it. */
#pragma once

#include "app/stages/stage.h"

/* `publish` is lent each new snapshot. `persistent` is where workshop_persist writes. */
typedef struct {
    JobWatch *watch;
    atomic_bool *persistent;
    void (*publish)(void *context, const Snapshot *snapshot);
    void *context;
} WorkshopLink;

Workshop *workshop_new(WorkshopLink link);
void workshop_free(Workshop *shop);

/* The first part that the scene draws and the snapshot lacks, or PARTS if there is none. */
PartId workshop_next_part(const Snapshot *snapshot, const Scene *scene);

/* Builds one part and publishes it, ready or out of reach; if cancelled, publishes nothing. */
void workshop_build(Workshop *shop, const Scene *scene, PartId part);
