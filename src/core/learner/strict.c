/* The curve at a→1: which searches to make for a range of P.
 *
 * Usually one search counts every depth and lists the sparse ones. At large order that is out of
 * reach; then the first depths are counted, the last are listed, and the middle stays unknown. */
#include "core/learner/state.h"

#include <math.h>

/* Seconds on one core. A search is affordable if it costs no more than the least budget, or a few
 * times what the last P alone would; one that answers every P exactly is worth a longer wait. */
static const double LEAST_BUDGET = 5;
static const double BUDGET_FACTOR = 8;
static const double PATIENCE = 120;

static const Search NO_SEARCH = {0, SIZE_UNKNOWN};

typedef struct {
    Search searches[2];
    double budget;
} Plan;

static bool is_search(Search search)
{
    return search.counted > 0 || search.listed != SIZE_UNKNOWN;
}

static Search count_to(size_t depth)
{
    return (Search){depth + 1, SIZE_UNKNOWN};
}

static Search list_from(size_t depth)
{
    return (Search){0, depth};
}

/* The first depth worth listing: sparse, and not yet found crowded. */
static size_t first_listable(const Survey *survey)
{
    return MAX(survey_sparse_depth(survey), survey->crowded);
}

static double cost_alone(const Survey *survey, size_t depth, const Job *job)
{
    double counting = survey_cost(survey, count_to(depth), job);
    if (depth < first_listable(survey))
        return counting;
    return MIN(counting, survey_cost(survey, list_from(depth), job));
}

/* The longest run of depths[0 ..] that can be counted within the budget. */
static Search count_early(const Survey *survey, const size_t *depths, size_t count, double budget,
                          const Job *job)
{
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = (low + high) / 2;
        if (survey_cost(survey, count_to(depths[middle]), job) <= budget)
            low = middle + 1;
        else
            high = middle;
    }
    return low == 0 ? NO_SEARCH : count_to(depths[low - 1]);
}

/* The index of the first depth from which the rest can be listed within the budget. */
static size_t list_late(const Survey *survey, const size_t *depths, size_t count, double budget,
                        const Job *job)
{
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = (low + high) / 2;
        if (depths[middle] >= first_listable(survey) &&
            survey_cost(survey, list_from(depths[middle]), job) <= budget)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

/* `depths` ascend, and none has been surveyed. */
static Plan plan_searches(const Survey *survey, const size_t *depths, size_t count, const Job *job)
{
    size_t first = depths[0];
    size_t last = depths[count - 1];
    size_t listed = MAX(first, first_listable(survey));
    Search whole = {last + 1, listed <= last ? listed : SIZE_UNKNOWN};
    double whole_cost = survey_cost(survey, whole, job);
    Plan plan = {{whole, NO_SEARCH}, MAX(LEAST_BUDGET, BUDGET_FACTOR * whole_cost)};
    bool guesses = listed == first && survey_would_guess(survey, list_from(first), job);
    if (whole_cost <= PATIENCE && !guesses)
        return plan;

    double alone = cost_alone(survey, last, job);
    alone = isinf(alone) ? cost_alone(survey, first, job) : alone;
    plan.budget = isinf(alone) ? LEAST_BUDGET : MAX(LEAST_BUDGET, BUDGET_FACTOR * alone);
    size_t late = list_late(survey, depths, count, plan.budget, job);
    if (late > 0 && whole_cost <= MAX(PATIENCE, plan.budget))
        return plan;
    plan.searches[0] = late == count ? NO_SEARCH : list_from(depths[late]);
    plan.searches[1] = count_early(survey, depths, late, plan.budget, job);
    return plan;
}

/* Writes the depths whose counts are still to be found, and returns how many there are. */
static size_t unsurveyed(const Survey *survey, const size_t *depths, size_t count, size_t *out)
{
    size_t left = 0;
    for (size_t i = 0; i < count; i++) {
        if (depths[i] >= survey->counted && depths[i] < survey->listed)
            out[left++] = depths[i];
    }
    return left;
}

/* Spoils `depths`. */
static double cost_of_depths(const Survey *survey, size_t *depths, size_t count, const Job *job)
{
    size_t left = unsurveyed(survey, depths, count, depths);
    if (left == 0)
        return 0;
    Plan plan = plan_searches(survey, depths, left, job);
    double seconds = 0;
    bool any_known = left < count;
    for (size_t s = 0; s < G_N_ELEMENTS(plan.searches); s++) {
        if (is_search(plan.searches[s])) {
            seconds += survey_cost(survey, plan.searches[s], job);
            any_known = true;
        }
    }
    if (any_known)
        return seconds;
    /* Counts may be too large to hold where k̂ is still easy. */
    Query query = gather_span_query(&survey->problem, survey->times + depths[0], survey->key);
    seconds = gather_cost(&query, job);
    return seconds <= plan.budget ? seconds : INFINITY;
}

double strict_cost(const Learner *learner, const size_t *times, size_t count, const Job *job)
{
    g_autoptr(Survey) sketch = NULL;
    const Survey *survey = learner_survey(learner, times[count - 1], &sketch);
    g_autofree size_t *depths = g_new(size_t, count);
    for (size_t i = 0; i < count; i++)
        depths[i] = learner_depth(learner, times[i]);
    return cost_of_depths(survey, depths, count, job);
}

/* Data can be so lopsided that matching runs out of memory after all; the shallow depths can still
 * be counted then. */
static bool try_search(Survey *survey, Search search, const Job *job, GError **error)
{
    GError *failure = NULL;
    if (!is_search(search) || survey_search(survey, search, NULL, job, &failure))
        return true;
    if (!forgive_reach(failure, error))
        return false;
    Search shallow = {MIN(search.counted, SHALLOW_DEPTH + 1), SIZE_UNKNOWN};
    failure = NULL;
    if (is_search(shallow))
        survey_search(survey, shallow, &finder_macwilliams, job, &failure);
    return forgive_reach(failure, error);
}

/* A list that overflows leaves its depths to another round, which counts them or lists fewer. */
static bool survey_depths(Survey *survey, const size_t *depths, size_t count, double *budget,
                          const Job *job, GError **error)
{
    g_autofree size_t *pending = g_new(size_t, count);
    size_t left = unsurveyed(survey, depths, count, pending);
    while (left > 0) {
        size_t crowded = survey->crowded;
        Plan plan = plan_searches(survey, pending, left, job);
        *budget = plan.budget;
        if (!try_search(survey, plan.searches[0], job, error) ||
            !try_search(survey, plan.searches[1], job, error))
            return false;
        left = survey->crowded == crowded ? 0 : unsurveyed(survey, pending, left, pending);
        if (left > 0)
            survey->crowded = MAX(survey->crowded, (survey->crowded + pending[left - 1] + 1) / 2);
    }
    return true;
}

bool strict_curve(Learner *learner, const size_t *times, size_t count, Learned *out, const Job *job,
                  GError **error)
{
    Survey *survey = learner->survey;
    g_autofree size_t *depths = g_new(size_t, count);
    for (size_t i = 0; i < count; i++)
        depths[i] = learner_depth(learner, times[i]);

    /* An earlier question may have settled for a random search where a curve does not. */
    size_t last = learner_depth(learner, times[count - 1]);
    if (!survey_is_exact(survey, last) &&
        survey_cost(survey, count_to(last), job) <= CERTAINTY_SECONDS)
        survey_forget_list(survey);

    double budget = PATIENCE;
    if (!survey_depths(survey, depths, count, &budget, job, error))
        return false;
    if (!dimension_find(learner, depths, count, budget, job, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        Dimension dimension = learner->dimensions[depths[i]];
        out[i].couplings = survey_count(survey, depths[i]);
        out[i].k_hat = dimension.k_hat;
        out[i].exact = dimension.exact && survey_is_exact(survey, depths[i]);
    }
    return true;
}
