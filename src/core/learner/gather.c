#include "core/learner/gather.h"

#include <math.h>

double gather_cost(const Query *query, const Job *job)
{
    double seconds = INFINITY;
    finder_choose(query, job, &seconds, NULL);
    return seconds;
}

void gather_prefer_exact(Query *query, double seconds, const Job *job)
{
    Query exact = *query;
    exact.needs_exact = true;
    query->needs_exact |= gather_cost(&exact, job) <= seconds;
}

size_t gather_capacity(Model model, const Job *job)
{
    return job->memory / (48 + 16 * (size_t)model.m);
}

typedef struct {
    Sets *sets;
    size_t most;
    GError *failure;
} Lister;

static bool take_into_list(void *context, Set set)
{
    Lister *lister = context;
    return sets_add(lister->sets, set, &lister->failure) && lister->sets->count <= lister->most;
}

bool gather_list(const Finder *finder, const Query *query, size_t most, Listing *listing,
                 const Job *job, GError **error)
{
    *listing = (Listing){0};
    if (finder == NULL && (finder = finder_choose(query, job, NULL, error)) == NULL)
        return false;
    g_autoptr(Sets) sets = sets_new();
    Lister lister = {sets, MIN(most, gather_capacity(query->problem->model, job)), NULL};
    if (!finder_run(finder, query, (Sink){take_into_list, &lister, &lister.failure}, job, error))
        return false;
    listing->exact = finder->exact;
    if (query->sets != SETS_NONE && sets->count <= lister.most)
        listing->sets = g_steal_pointer(&sets);
    return true;
}

/* Sets wait in a batch, since a span takes many at once far faster than one by one. */
typedef struct {
    Spanning *spanning;
    const Job *job;
    Sets *batch;
    size_t seen; /* since the last flush, including those already in the span */
    GError *failure;
} Spanner;

static size_t missing_rank(const Spanning *spanning)
{
    return spanning->ceiling - span_rank(spanning->span);
}

static bool flush(Spanner *spanner, GError **error)
{
    Span *span = spanner->spanning->span;
    if (spanner->batch->count > 0 && !span_add_all(span, spanner->batch, spanner->job, error))
        return false;
    if (missing_rank(spanner->spanning) > 0)
        span_settle(span);
    spanner->batch->count = spanner->seen = 0;
    return true;
}

static bool add_to_basis(const Spanning *spanning, Set set, GError **error)
{
    if (!span_add(spanning->span, set))
        return true;
    if (span_rank(spanning->span) % 64 == 0)
        span_settle(spanning->span);
    return sets_add(spanning->basis, set, error);
}

static bool take_into_span(void *context, Set set)
{
    Spanner *spanner = context;
    const Spanning *spanning = spanner->spanning;
    if (spanning->basis != NULL)
        return add_to_basis(spanning, set, &spanner->failure) && missing_rank(spanning) > 0;
    if (!span_contains(spanning->span, set) && !sets_add(spanner->batch, set, &spanner->failure))
        return false;
    size_t enough = 2 * missing_rank(spanning);
    if (spanner->batch->count < enough && ++spanner->seen < enough + spanning->n / 8)
        return true;
    return flush(spanner, &spanner->failure) && missing_rank(spanning) > 0;
}

bool gather_span_listed(const Sets *sets, size_t first, size_t end, Spanning *spanning,
                        const Job *job, GError **error)
{
    g_autoptr(Sets) batch = sets_new();
    Spanner spanner = {spanning, job, batch, 0, NULL};
    bool open = missing_rank(spanning) > 0;
    for (size_t i = first; open && i < end && !job_cancelled(job); i++)
        open = take_into_span(&spanner, sets_at(sets, i));
    if (spanner.failure == NULL)
        return job_continues(job, error) && flush(&spanner, error);
    g_propagate_error(error, spanner.failure);
    return false;
}

Query gather_span_query(const Problem *problem, const size_t *P, RngKey key)
{
    return (Query){
        .problem = problem, .times = P, .time_count = 1, .sets = SETS_SPANNING, .key = key};
}

bool gather_span(const Query *query, Spanning *spanning, const Job *job, GError **error)
{
    if (missing_rank(spanning) == 0)
        return true;
    const Finder *finder = finder_choose(query, job, NULL, error);
    if (finder == NULL)
        return false;
    Job ordered = *job;
    if (spanning->basis != NULL)
        ordered.threads = 1;
    g_autoptr(Sets) batch = sets_new();
    Spanner spanner = {spanning, job, batch, 0, NULL};
    if (!finder_run(finder, query, (Sink){take_into_span, &spanner, &spanner.failure}, &ordered,
                    error) ||
        !flush(&spanner, error))
        return false;
    spanning->exact = finder->exact || missing_rank(spanning) == 0;
    return true;
}
