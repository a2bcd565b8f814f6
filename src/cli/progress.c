#include "cli/progress.h"

#include <pthread.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { WIDTH = 60, TICK_MS = 250 };

static struct {
    JobWatch watch;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t stop;
    bool running, shown;
} line = {.lock = PTHREAD_MUTEX_INITIALIZER, .stop = PTHREAD_COND_INITIALIZER};

static void show(double seconds)
{
    const char *stage = line.watch.stage;
    size_t total = line.watch.total;
    size_t done = line.watch.done;
    char percent[16] = "";
    if (total > 1)
        g_snprintf(percent, sizeof percent, " %zu%%", 100 * MIN(done, total) / total);
    g_autofree char *text =
        g_strdup_printf("%s%s, %.0f s", stage != NULL ? stage : "working", percent, seconds);
    fprintf(stderr, "%-*.*s\r", WIDTH, WIDTH, text);
    line.shown = true;
}

static void *follow(void *unused)
{
    pthread_mutex_lock(&line.lock);
    for (unsigned ticks = 1; line.running; ticks++) {
        gint64 then = g_get_real_time() + (gint64)TICK_MS * 1000;
        struct timespec deadline = {then / G_USEC_PER_SEC, then % G_USEC_PER_SEC * 1000};
        pthread_cond_timedwait(&line.stop, &line.lock, &deadline);
        if (line.running && ticks > 1)
            show(ticks * TICK_MS / 1000.0);
    }
    pthread_mutex_unlock(&line.lock);
    return unused;
}

JobWatch *progress_start(void)
{
    pthread_mutex_lock(&line.lock);
    line.running = isatty(STDERR_FILENO) && pthread_create(&line.thread, NULL, follow, NULL) == 0;
    pthread_mutex_unlock(&line.lock);
    return &line.watch;
}

void progress_erase(void)
{
    pthread_mutex_lock(&line.lock);
    if (line.shown)
        fprintf(stderr, "%*s\r", WIDTH, "");
    line.shown = false;
    pthread_mutex_unlock(&line.lock);
}

void progress_stop(void)
{
    pthread_mutex_lock(&line.lock);
    bool was_running = line.running;
    line.running = false;
    pthread_cond_signal(&line.stop);
    pthread_mutex_unlock(&line.lock);
    if (was_running)
        pthread_join(line.thread, NULL);
    progress_erase();
}
