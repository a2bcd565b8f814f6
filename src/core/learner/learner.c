#include "core/learner/state.h"

#include <math.h>

/* A basis is chosen from a list of all survivors if there are at most this many for each bit. */
enum { BASIS_LIST_PER_BIT = 16 };

Learner *learner_new(const Problem *problem, RngKey key)
{
    Learner *learner = g_new(Learner, 1);
    *learner = (Learner){
        .problem = problem,
        .key = key,
        .learned = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .sparse_times = g_array_new(false, false, sizeof(size_t)),
    };
    return learner;
}

void learner_free(Learner *learner)
{
    if (learner == NULL)
        return;
    examples_free(learner->examples);
    survey_free(learner->survey);
    survey_free(learner->around);
    g_free(learner->dimensions);
    g_hash_table_unref(learner->learned);
    sets_free(learner->sparse);
    g_array_unref(learner->sparse_times);
    g_free(learner);
}

const Problem *learner_problem(const Learner *learner)
{
    return learner->problem;
}

const Examples *learner_examples(Learner *learner, const Job *job, GError **error)
{
    if (learner->examples != NULL)
        return learner->examples;
    if ((learner->examples = examples_new(learner->problem, job, error)) == NULL)
        return NULL;
    size_t depths = learner->examples->rank + 1;
    learner->survey = survey_new(learner->examples->reduced, depths, BIT_NONE, learner->key);
    learner->dimensions = g_new(Dimension, depths);
    for (size_t depth = 0; depth < depths; depth++)
        learner->dimensions[depth] = (Dimension){SIZE_UNKNOWN, true};
    return learner->examples;
}

size_t learner_ceiling(const Learner *learner, size_t P)
{
    Model model = learner->problem->model;
    if (!learner_is_strict(learner, P))
        return model.n - model_symmetric(model);
    return model.n - examples_floor(learner->examples, examples_depth(learner->examples, P));
}

static size_t count_strict(const Learner *learner, const size_t *times, size_t count)
{
    size_t strict = 0;
    while (strict < count && learner_is_strict(learner, times[strict]))
        strict++;
    return strict;
}

double learner_cost(const Learner *learner, const size_t *times, size_t count, const Job *job)
{
    size_t strict = count_strict(learner, times, count);
    double early = strict == 0 ? INFINITY : strict_cost(learner, times, strict, job);
    double late =
        strict == count ? INFINITY : threshold_cost(learner, times + strict, count - strict, job);
    return isinf(early) || isinf(late) ? MIN(early, late) : early + late;
}

bool learner_curve(Learner *learner, const size_t *times, size_t count, Learned *out,
                   const Job *job, GError **error)
{
    const Examples *examples = learner_examples(learner, job, error);
    if (examples == NULL)
        return false;
    for (size_t i = 0; i < count; i++) {
        size_t k_floor = examples_floor(examples, examples_depth(examples, times[i]));
        out[i] = (Learned){COUNT_UNKNOWN, SIZE_UNKNOWN, k_floor, true};
    }
    size_t strict = count_strict(learner, times, count);
    if ((strict > 0 && !strict_curve(learner, times, strict, out, job, error)) ||
        (strict < count &&
         !threshold_curve(learner, times + strict, count - strict, out + strict, job, error)))
        return false;
    bool any_known = count == 0;
    for (size_t i = 0; i < count; i++)
        any_known |= out[i].couplings != COUNT_UNKNOWN || out[i].k_hat != SIZE_UNKNOWN;
    Model model = learner->problem->model;
    return any_known || fail(error, GROK_ERROR_REACH,
                             "order %u on %zu bits is out of reach at P=%zu: no method fits "
                             "--memory and a day's work",
                             model.m, model.n, times[count - 1]);
}

static bool list_survivors(Learner *learner, size_t P, size_t most, Listing *listing,
                           const Job *job, GError **error)
{
    if (!learner_is_strict(learner, P))
        return threshold_list(learner, P, most, listing, job, error);
    const Examples *examples = learner_examples(learner, job, error);
    return examples != NULL &&
           survey_list(learner->survey, examples_depth(examples, P), most, listing, job, error);
}

Sets *learner_list(Learner *learner, size_t P, size_t most, bool *exact, const Job *job,
                   GError **error)
{
    Listing listing;
    if (!list_survivors(learner, P, most, &listing, job, error))
        return NULL;
    g_autoptr(Sets) sets = listing.sets;
    if (sets == NULL) {
        size_t capacity = gather_capacity(learner->problem->model, job);
        fail_with(error, GROK_ERROR_REACH, "more than %zu couplings survive at P=%zu, %s",
                  MIN(most, capacity), P,
                  capacity < most ? "which is all that --memory holds" : "too many to list");
        return NULL;
    }
    if (exact != NULL)
        *exact = listing.exact;
    return sets_sort(sets, error) ? g_steal_pointer(&sets) : NULL;
}

/* Whatever a higher order adds to the span has exactly that many bits. */
static bool span_order_by_order(Learner *learner, size_t P, Spanning *spanning, const Job *job,
                                GError **error)
{
    bool strict = learner_is_strict(learner, P);
    Problem problem = strict ? learner->survey->problem : *learner->problem;
    size_t time = strict ? examples_depth(learner->examples, P) + 1 : P;
    Query query = gather_span_query(&problem, &time, learner->key);
    Model model = problem.model;
    for (problem.model.m = 1; problem.model.m <= model.m; problem.model.m++) {
        if (model_couples(model, problem.model.m) && !gather_span(&query, spanning, job, error))
            return false;
    }
    return true;
}

Sets *learner_basis(Learner *learner, size_t P, const Job *job, GError **error)
{
    size_t n = learner->problem->model.n;
    if (learner_examples(learner, job, error) == NULL ||
        !job_fits(job, span_bytes(n), "the learned code", error))
        return NULL;
    GError *failure = NULL;
    g_autoptr(Sets) all = learner_list(learner, P, BASIS_LIST_PER_BIT * n, NULL, job, &failure);
    g_autoptr(Span) span = forgive_reach(failure, error) ? span_new(n, error) : NULL;
    if (span == NULL)
        return NULL;
    g_autoptr(Sets) basis = sets_new();
    Spanning spanning = {span, learner_ceiling(learner, P), true, basis};
    if (all == NULL && !span_order_by_order(learner, P, &spanning, job, error))
        return NULL;
    for (size_t i = 0; all != NULL && i < all->count && basis->count < spanning.ceiling; i++) {
        if (!job_continues(job, error) || !gather_basis_set(&spanning, sets_at(all, i), error))
            return NULL;
    }
    return sets_sort(basis, error) ? g_steal_pointer(&basis) : NULL;
}
