/* The curve below a=1, where a set can die and return. One scan counts every P and lists the
 * survivors of the sparse ones; where they are dense, a few of them soon span all that they can. */
#include "core/learner/state.h"
#include "core/theory.h"

#include <math.h>

enum { SPARSE_PER_BIT = 16, LIST_PER_BIT = 512 };

/* At a=0 the energy needs no scan, so a range of P does not wait longer than this for its counts.
 * Seconds on one core. */
static const double CLASSICAL_PATIENCE = 20;

static Learned *recall(const Learner *learner, size_t P)
{
    return g_hash_table_lookup(learner->learned, GSIZE_TO_POINTER(P));
}

static Query scan_query(const Learner *learner, const size_t *times, size_t count, Count *counts)
{
    return (Query){.problem = learner->problem,
                   .times = times,
                   .time_count = count,
                   .counts = counts,
                   .key = learner->key};
}

static double counting_cost(const Learner *learner, const size_t *times, size_t count,
                            const Job *job)
{
    Query query = scan_query(learner, times, count, &(Count){0});
    return gather_cost(&query, job);
}

/* Writes the times that are in reach and not yet known, and returns how many there are. */
static size_t pending_times(const Learner *learner, const size_t *times, size_t count,
                            size_t *pending, const Job *job)
{
    size_t left = 0;
    for (size_t i = 0; i < count; i++) {
        if (recall(learner, times[i]) == NULL && (left == 0 || pending[left - 1] != times[i]))
            pending[left++] = times[i];
    }
    bool hurried = learner->problem->model.a.num == 0 && count > 1;
    size_t low = 0;
    for (size_t high = left; low < high;) {
        size_t middle = (low + high + 1) / 2;
        if (counting_cost(learner, pending, middle, job) <
            (hurried ? CLASSICAL_PATIENCE : INFINITY))
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

double threshold_cost(const Learner *learner, const size_t *times, size_t count, const Job *job)
{
    g_autofree size_t *pending = g_new(size_t, count);
    size_t left = pending_times(learner, times, count, pending, job);
    if (left > 0)
        return counting_cost(learner, pending, left, job);
    return recall(learner, times[0]) != NULL ? 0 : INFINITY;
}

static bool is_listed(const Learner *learner, size_t P)
{
    for (guint i = 0; i < learner->sparse_times->len; i++) {
        if (g_array_index(learner->sparse_times, size_t, i) == P)
            return true;
    }
    return false;
}

static Sets *listed_survivors(const Learner *learner, size_t P, GError **error)
{
    g_autoptr(Sets) survivors = sets_new();
    for (size_t i = 0; i < learner->sparse->count; i++) {
        Set set = sets_at(learner->sparse, i);
        if (problem_survives(learner->problem, set, P) && !sets_add(survivors, set, error))
            return NULL;
    }
    return g_steal_pointer(&survivors);
}

static bool scan(Learner *learner, const size_t *times, size_t count, Count *counts, const Job *job,
                 GError **error)
{
    Model model = learner->problem->model;
    Query query = scan_query(learner, times, count, counts);
    size_t from = count;
    while (from > 0 && theory_junk(model, times[from - 1]) <= SPARSE_PER_BIT * (double)model.n)
        from--;
    if (from < count) {
        query.sets = SETS_EVERY;
        query.sets_from = from;
    }
    Listing found;
    if (!gather_list(NULL, &query, LIST_PER_BIT * model.n, &found, job, error))
        return false;
    if (found.sets != NULL) {
        sets_free(learner->sparse);
        learner->sparse = found.sets;
        g_array_set_size(learner->sparse_times, 0);
        g_array_append_vals(learner->sparse_times, times + from, (guint)(count - from));
    }
    return true;
}

static bool measure(Learner *learner, size_t P, size_t *k_hat, const Job *job, GError **error)
{
    size_t n = learner->problem->model.n;
    if (!job_continues(job, error) || !job_fits(job, span_bytes(n), "the learned code", error))
        return false;
    g_autoptr(Span) span = span_new(n, error);
    if (span == NULL)
        return false;
    Spanning spanning = {span, n, learner_ceiling(learner, P), true, NULL};
    Query query = gather_span_query(learner->problem, &P, learner->key);
    if (is_listed(learner, P)) {
        g_autoptr(Sets) listed = listed_survivors(learner, P, error);
        if (listed == NULL || !gather_span_listed(listed, 0, listed->count, &spanning, job, error))
            return false;
    } else if (!gather_span(&query, &spanning, job, error)) {
        return false;
    }
    *k_hat = n - span_rank(span);
    return true;
}

static bool learn(Learner *learner, const size_t *times, size_t count, const Job *job,
                  GError **error)
{
    g_autofree Count *counts = g_new(Count, count);
    if (!scan(learner, times, count, counts, job, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        Learned learned = {.couplings = counts[i], .k_hat = SIZE_UNKNOWN};
        GError *failure = NULL;
        measure(learner, times[i], &learned.k_hat, job, &failure);
        if (!forgive_reach(failure, error))
            return false;
        g_hash_table_insert(learner->learned, GSIZE_TO_POINTER(times[i]),
                            g_memdup2(&learned, sizeof learned));
    }
    return true;
}

bool threshold_curve(Learner *learner, const size_t *times, size_t count, Learned *out,
                     const Job *job, GError **error)
{
    g_autofree size_t *pending = g_new(size_t, count);
    size_t left = pending_times(learner, times, count, pending, job);
    GError *failure = NULL;
    if (left > 0)
        learn(learner, pending, left, job, &failure);
    for (size_t i = 0; i < count; i++) {
        const Learned *known = recall(learner, times[i]);
        if (known != NULL) {
            out[i].couplings = known->couplings;
            out[i].k_hat = known->k_hat;
        }
    }
    return forgive_reach(failure, error);
}

static Query list_query(const Learner *learner, const size_t *P)
{
    Query query = scan_query(learner, P, 1, NULL);
    query.sets = SETS_EVERY;
    return query;
}

double threshold_list_cost(const Learner *learner, size_t P, double *sets, const Job *job)
{
    const Learned *known = recall(learner, P);
    *sets = known != NULL ? (double)known->couplings : theory_junk(learner->problem->model, P);
    Query query = list_query(learner, &P);
    return is_listed(learner, P) ? 0 : gather_cost(&query, job);
}

bool threshold_list(Learner *learner, size_t P, size_t most, Listing *listing, const Job *job,
                    GError **error)
{
    *listing = (Listing){NULL, true};
    const Learned *known = recall(learner, P);
    if (known != NULL && known->couplings > most)
        return true;
    if (known != NULL && is_listed(learner, P))
        return (listing->sets = listed_survivors(learner, P, error)) != NULL;
    Query query = list_query(learner, &P);
    return gather_list(NULL, &query, most, listing, job, error);
}
