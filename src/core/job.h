/* What a computation may use, and how another thread watches or cancels it. */
#pragma once

#include "core/base.h"
#include "core/cpu.h"

#include <stdatomic.h>

/* Shared with the watching thread. All zero is a fresh one. */
typedef struct {
    atomic_bool cancelled;
    _Atomic(const char *) stage; /* a string literal, such as "matching half-sets" */
    atomic_size_t done, total;   /* progress through the current job_for */
} JobWatch;

typedef struct {
    unsigned threads;
    size_t memory; /* bytes that one step of the work may hold */
    CpuPath path;
    JobWatch *watch; /* or NULL */
    unsigned slot;   /* inside job_for, which of its threads this is: an index for scratch space */
    bool nested;     /* inside job_for: runs serially and reports no progress */
} Job;

/* Work that would take longer than this on one core is refused. */
#define JOB_MAX_SECONDS 86400.0

#define JOB_MEMORY ((size_t)2 << 30)

/* All cores, JOB_MEMORY, the best instruction set, nobody watching. */
Job job_default(void);

/* Names what is being done, for a progress display. */
void job_stage(const Job *job, const char *stage);

/* Long loops ask this every few milliseconds. */
static inline bool job_cancelled(const Job *job)
{
    return job->watch != NULL && atomic_load_explicit(&job->watch->cancelled, memory_order_relaxed);
}

/* False, with GROK_ERROR_CANCELLED, once the job is cancelled. */
bool job_continues(const Job *job, GError **error);

/* False, with GROK_ERROR_REACH, if `bytes` exceed the budget. `what` is the subject of
 * "... needs 3.2 GB". */
bool job_fits(const Job *job, double bytes, const char *what, GError **error);

/* One piece of a parallel loop. Returning false ends the loop early. */
typedef bool (*JobBody)(void *context, size_t index, const Job *worker);

/* Runs `body` for 0 .. count-1, started in ascending order on up to job->threads threads. This is
 * the only place where compute threads start. Fails only if cancelled. */
bool job_for(const Job *job, size_t count, JobBody body, void *context, GError **error);
