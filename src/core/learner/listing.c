/* The survivors at one P: all of them, or a basis. */
#include "core/learner/state.h"

/* A basis is chosen from a list of all survivors if there are at most this many for each bit. */
enum { BASIS_LIST_PER_BIT = 16 };

/* Searches exactly if that costs at most `patience` seconds. */
static Sets *list(Learner *learner, size_t P, size_t most, double patience, bool *exact,
                  const Job *job, GError **error)
{
    Listing listing;
    bool searched = learner_is_strict(learner, P)
                        ? learner_examples(learner, job, error) != NULL &&
                              survey_list(learner->survey, learner_depth(learner, P), most,
                                          patience, &listing, job, error)
                        : threshold_list(learner, P, most, &listing, job, error);
    if (!searched)
        return NULL;
    if (listing.sets == NULL) {
        size_t capacity = gather_capacity(learner->problem->model, job);
        fail_with(error, GROK_ERROR_REACH, "more than %zu couplings survive at P=%zu, %s",
                  MIN(most, capacity), P,
                  capacity < most ? "which is all that --memory holds" : "too many to list");
    }
    if (exact != NULL)
        *exact = listing.exact;
    return listing.sets;
}

Sets *learner_list(Learner *learner, size_t P, size_t most, bool *exact, const Job *job,
                   GError **error)
{
    g_autoptr(Sets) sets = list(learner, P, most, 0, exact, job, error);
    return sets != NULL && sets_sort(sets, error) ? g_steal_pointer(&sets) : NULL;
}

Sets *learner_gather(Learner *learner, size_t P, size_t most, const Job *job, GError **error)
{
    return list(learner, P, most, CERTAINTY_SECONDS, NULL, job, error);
}

double learner_list_cost(const Learner *learner, size_t P, double *sets, const Job *job)
{
    if (!learner_is_strict(learner, P))
        return threshold_list_cost(learner, P, sets, job);
    g_autoptr(Survey) sketch = NULL;
    const Survey *survey = learner_survey(learner, P, &sketch);
    size_t depth = learner_depth(learner, P);
    Count count = survey_count(survey, depth);
    *sets = count == COUNT_UNKNOWN ? survey_expected(survey, depth) : (double)count;
    return survey_list_cost(survey, depth, CERTAINTY_SECONDS, job);
}

/* Whatever a higher order adds to the span has exactly that many bits. */
static bool span_order_by_order(Learner *learner, size_t P, Spanning *spanning, const Job *job,
                                GError **error)
{
    bool strict = learner_is_strict(learner, P);
    Problem problem = strict ? learner->survey->problem : *learner->problem;
    size_t time = strict ? learner_depth(learner, P) + 1 : P;
    Model model = problem.model;
    for (problem.model.m = 1; problem.model.m <= model.m; problem.model.m++) {
        if (!model_couples(model, problem.model.m))
            continue;
        Query query = gather_span_query(&problem, &time, learner->key);
        gather_prefer_exact(&query, CERTAINTY_SECONDS, job);
        if (!gather_span(&query, spanning, job, error))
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
    Spanning spanning = {span, n, learner_ceiling(learner, P), true, basis};
    if (all == NULL ? !span_order_by_order(learner, P, &spanning, job, error)
                    : !gather_span_listed(all, 0, all->count, &spanning, job, error))
        return NULL;
    return sets_sort(basis, error) ? g_steal_pointer(&basis) : NULL;
}
