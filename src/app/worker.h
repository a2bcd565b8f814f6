/* The thread that turns scenes into snapshots. The newest request wins: work that it makes useless,
 * or that stands in the way of something it needs sooner, is cancelled. */
#pragma once

#include "app/snapshot.h"

#include <pthread.h>

typedef struct Worker Worker;

/* What the worker is doing. */
typedef struct {
    const char *stage; /* NULL if it is idle */
    double fraction;   /* of this stage, or NAN */
    double seconds;    /* that it has been busy */
} Progress;

Worker *worker_new(GError **error);
void worker_free(Worker *worker);

void worker_request(Worker *worker, const Scene *scene);

/* Drops the request and the work in hand. */
void worker_cancel(Worker *worker);

/* Readable when there is a new snapshot or the worker has gone idle, until worker_take. */
int worker_descriptor(const Worker *worker);

/* The newest snapshot, for snapshot_unref. */
Snapshot *worker_take(Worker *worker);

Progress worker_progress(Worker *worker);

/* Starts a thread that leaves signals from outside to the interface's own. */
bool worker_spawn(pthread_t *thread, void *(*body)(void *), void *context, GError **error);
