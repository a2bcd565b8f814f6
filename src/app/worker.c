#include "app/worker.h"

#include "app/part.h"
#include "app/stages/workshop.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <math.h>
#include <signal.h>
#include <unistd.h>

struct Worker {
    pthread_t thread;
    int pipe[2];
    JobWatch watch;
    atomic_bool persistent;

    pthread_mutex_t lock; /* over everything below */
    pthread_cond_t requested;
    Scene request;
    bool busy, quitting; /* busy from a request until nothing of it is missing */
    gint64 busy_since;
    Scene building_for;
    PartId building; /* PARTS between parts */
    Snapshot *latest;
    bool woken; /* there is a byte in the pipe */
};

static void wake(Worker *worker)
{
    if (!worker->woken)
        worker->woken = write(worker->pipe[1], "", 1) == 1;
}

static void publish(void *context, const Snapshot *snapshot)
{
    Worker *worker = context;
    pthread_mutex_lock(&worker->lock);
    snapshot_unref(worker->latest);
    worker->latest = snapshot_ref(snapshot);
    wake(worker);
    pthread_mutex_unlock(&worker->lock);
}

/* One round of serving the request. Called with the lock, which it lets go of while it works. */
static void serve(Worker *worker, Workshop *shop)
{
    Scene scene = worker->request;
    worker->building_for = scene;
    worker->building = workshop_next_part(worker->latest, &scene);
    worker->watch.cancelled = false;
    if (worker->building == PARTS) {
        worker->busy = false;
        wake(worker);
        return;
    }
    PartId part = worker->building;
    pthread_mutex_unlock(&worker->lock);
    workshop_build(shop, &scene, part);
    pthread_mutex_lock(&worker->lock);
    worker->building = PARTS;
}

static void *work(void *context)
{
    Worker *worker = context;
    Workshop *shop =
        workshop_new((WorkshopLink){&worker->watch, &worker->persistent, publish, worker});
    pthread_mutex_lock(&worker->lock);
    while (!worker->quitting) {
        if (worker->busy)
            serve(worker, shop);
        else
            pthread_cond_wait(&worker->requested, &worker->lock);
    }
    pthread_mutex_unlock(&worker->lock);
    workshop_free(shop);
    return NULL;
}

static void release(Worker *worker)
{
    close(worker->pipe[0]);
    close(worker->pipe[1]);
    snapshot_unref(worker->latest);
    g_free(worker);
}

bool worker_spawn(pthread_t *thread, void *(*body)(void *), void *context, GError **error)
{
    sigset_t outside;
    sigset_t before;
    sigfillset(&outside);
    static const int faults[] = {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++)
        sigdelset(&outside, faults[i]);
    pthread_sigmask(SIG_BLOCK, &outside, &before);
    int status = pthread_create(thread, NULL, body, context);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return status == 0 ||
           fail(error, GROK_ERROR_SYSTEM, "cannot start a thread: %s", g_strerror(status));
}

Worker *worker_new(GError **error)
{
    Worker *worker = g_new(Worker, 1);
    *worker = (Worker){.lock = PTHREAD_MUTEX_INITIALIZER,
                       .requested = PTHREAD_COND_INITIALIZER,
                       .building = PARTS};
    if (!g_unix_open_pipe(worker->pipe, FD_CLOEXEC, error)) {
        g_free(worker);
        return NULL;
    }
    worker->latest = snapshot_new();

    if (!worker_spawn(&worker->thread, work, worker, error))
        g_clear_pointer(&worker, release);
    return worker;
}

void worker_free(Worker *worker)
{
    if (worker == NULL)
        return;
    pthread_mutex_lock(&worker->lock);
    worker->quitting = true;
    worker->watch.cancelled = true;
    pthread_cond_signal(&worker->requested);
    pthread_mutex_unlock(&worker->lock);
    pthread_join(worker->thread, NULL);
    release(worker);
}

static bool worth_finishing(const Worker *worker, const Scene *scene)
{
    if (worker->persistent) {
        bool latents_first = scene->view == VIEW_LATENT && worker->building > PART_LATENT &&
                             snapshot_state(worker->latest, scene, PART_LATENT) == PART_PENDING;
        return scene_same_run(&worker->building_for, scene) && !latents_first;
    }
    return stage_serves(worker->building, &worker->building_for, scene) &&
           workshop_next_part(worker->latest, scene) == worker->building;
}

void worker_request(Worker *worker, const Scene *scene)
{
    pthread_mutex_lock(&worker->lock);
    if (worker->building != PARTS && !worth_finishing(worker, scene))
        worker->watch.cancelled = true;
    worker->request = *scene;
    if (!worker->busy && workshop_next_part(worker->latest, scene) != PARTS) {
        worker->busy = true;
        worker->busy_since = g_get_monotonic_time();
        pthread_cond_signal(&worker->requested);
    }
    pthread_mutex_unlock(&worker->lock);
}

void worker_cancel(Worker *worker)
{
    pthread_mutex_lock(&worker->lock);
    worker->busy = false;
    worker->watch.cancelled = true;
    pthread_mutex_unlock(&worker->lock);
}

int worker_descriptor(const Worker *worker)
{
    return worker->pipe[0];
}

Snapshot *worker_take(Worker *worker)
{
    pthread_mutex_lock(&worker->lock);
    char byte = 0;
    if (worker->woken)
        worker->woken = read(worker->pipe[0], &byte, 1) != 1;
    Snapshot *snapshot = snapshot_ref(worker->latest);
    pthread_mutex_unlock(&worker->lock);
    return snapshot;
}

Progress worker_progress(Worker *worker)
{
    pthread_mutex_lock(&worker->lock);
    Progress progress = {NULL, NAN, 0};
    if (worker->busy) {
        const char *stage = worker->watch.stage;
        size_t total = worker->watch.total;
        size_t done = worker->watch.done;
        progress.stage = stage != NULL ? stage : "working";
        progress.fraction = total > 1 ? (double)MIN(done, total) / (double)total : NAN;
        progress.seconds = (double)(g_get_monotonic_time() - worker->busy_since) / G_USEC_PER_SEC;
    }
    pthread_mutex_unlock(&worker->lock);
    return progress;
}
