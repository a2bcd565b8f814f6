#include "core/witness.h"

#include "core/finder.h"
#include "core/theory.h"

/* A search lowers its threshold until it expects WANTED sets: those just short of surviving are
 * the likeliest witnesses for later P. */
enum { WANTED = 256, MOST = 8 * WANTED };

typedef struct {
    const Truth *truth;
    Sets *sets;
    bool complete;
} Pool;

static bool take_junk(void *context, Set set)
{
    Pool *pool = context;
    if (!truth_holds(pool->truth, set))
        pool->complete = pool->sets->count < MOST && sets_add(pool->sets, set, NULL);
    return pool->complete;
}

static bool refill(Pool *pool, const Problem *problem, size_t P, const Job *job, GError **error)
{
    pool->sets->count = 0;
    pool->complete = true;
    Query query = {problem, &P, 1, .sets = SETS_EVERY};
    const Finder *finder = finder_choose(&query, job, NULL, error);
    return finder != NULL && finder_run(finder, &query, (Sink){take_junk, pool, NULL}, job, error);
}

static Problem lenient(const Problem *problem, size_t P)
{
    Problem lower = *problem;
    Model next = lower.model;
    while (next.a.num > 0 && theory_junk(next, P) < WANTED) {
        lower.model = next;
        next.a = (Fraction){(uint32_t)MAX(0, model_cut(next, P) - 2), (uint32_t)P};
    }
    return lower;
}

/* The first P from this one on, up to `limit`, at which no witness survives. */
static size_t outlive(const Sets *witnesses, const Problem *problem, size_t P, size_t limit,
                      const Job *job)
{
    for (size_t i = 0, dead = 0; dead < witnesses->count && P < limit && !job_cancelled(job);) {
        int64_t sum = patterns_sum(problem->patterns, sets_at(witnesses, i), P);
        int64_t excess = ABS(sum) - model_cut(problem->model, P);
        if (excess >= 0) {
            P += 1 + (size_t)excess / 2; /* a pattern moves the sum and the cut by one at most */
            dead = 0;
        } else {
            i = (i + 1) % witnesses->count;
            dead++;
        }
    }
    return MIN(P, limit);
}

bool witness_first_clean(const Truth *truth, const Problem *problem, size_t limit, size_t *P,
                         const Job *job, GError **error)
{
    g_autoptr(Sets) witnesses = sets_new();
    Pool pool = {truth, witnesses, true};
    bool strictly = false; /* the lenient search overflowed without finding a survivor */
    for (*P = 1; *P < limit;) {
        Problem searched = strictly ? *problem : lenient(problem, *P);
        if (!refill(&pool, &searched, *P, job, error))
            return false;
        size_t next = outlive(witnesses, problem, *P, limit, job);
        if (next == *P && (pool.complete || strictly))
            break;
        strictly = next == *P;
        *P = next;
    }
    return job_continues(job, error);
}
