#include "core/job.h"

#include <pthread.h>

typedef struct {
    JobBody body;
    void *context;
    size_t count;
    JobWatch *progress; /* or NULL */
    atomic_size_t next;
} Loop;

typedef struct {
    Loop *loop;
    Job job;
    pthread_t thread;
} Runner;

Job job_default(void)
{
    return (Job){.threads = g_get_num_processors(), .memory = JOB_MEMORY, .path = cpu_best()};
}

void job_stage(const Job *job, const char *stage)
{
    if (job->watch != NULL && !job->nested) {
        job->watch->stage = stage;
        job->watch->total = 0;
    }
}

bool job_continues(const Job *job, GError **error)
{
    return !job_cancelled(job) || fail(error, GROK_ERROR_CANCELLED, "cancelled");
}

bool job_fits(const Job *job, double bytes, const char *what, GError **error)
{
    if (bytes <= (double)job->memory)
        return true;
    g_autofree char *needed =
        g_format_size_full((guint64)MIN(bytes, 1e19), G_FORMAT_SIZE_IEC_UNITS);
    g_autofree char *allowed = g_format_size_full(job->memory, G_FORMAT_SIZE_IEC_UNITS);
    return fail(error, GROK_ERROR_REACH, "%s needs %s, more than the %s that --memory allows", what,
                needed, allowed);
}

static void *run_pieces(void *data)
{
    Runner *runner = data;
    Loop *loop = runner->loop;
    while (!job_cancelled(&runner->job)) {
        size_t index = loop->next++;
        if (index >= loop->count)
            break;
        if (!loop->body(loop->context, index, &runner->job))
            loop->next = loop->count;
        if (loop->progress != NULL)
            loop->progress->done++;
    }
    return NULL;
}

bool job_for(const Job *job, size_t count, JobBody body, void *context, GError **error)
{
    Loop loop = {body, context, count, job->nested ? NULL : job->watch, 0};
    if (loop.progress != NULL) {
        loop.progress->done = 0;
        loop.progress->total = count;
    }
    unsigned threads = (unsigned)MAX(1, MIN(job->threads, count));
    Runner *runners = g_new(Runner, threads);
    unsigned started = 0;
    for (; started < threads; started++) {
        Runner *runner = &runners[started];
        *runner = (Runner){.loop = &loop, .job = *job};
        runner->job.threads = 1;
        runner->job.slot = started;
        runner->job.nested = true;
        if (started > 0 && pthread_create(&runner->thread, NULL, run_pieces, runner) != 0)
            break; /* the threads that did start share the work */
    }
    run_pieces(&runners[0]);
    for (unsigned i = 1; i < started; i++)
        pthread_join(runners[i].thread, NULL);
    g_free(runners);
    return job_continues(job, error);
}
