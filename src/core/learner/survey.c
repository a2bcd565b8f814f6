#include "core/learner/survey.h"

#include <math.h>
#include <string.h>

Survey *survey_new(Problem problem, size_t depths, Bit through, RngKey key)
{
    problem.model.a = (Fraction){1, 1};
    problem.patterns = patterns_ref(problem.patterns);
    Survey *survey = g_new(Survey, 1);
    *survey = (Survey){problem,
                       key,
                       through,
                       depths,
                       .times = g_new(size_t, depths),
                       .counts = g_new(Count, depths),
                       .listed = depths,
                       .living = g_new(size_t, depths)};
    for (size_t depth = 0; depth < depths; depth++)
        survey->times[depth] = depth + 1;
    return survey;
}

void survey_free(Survey *survey)
{
    if (survey == NULL)
        return;
    patterns_unref(survey->problem.patterns);
    g_free(survey->times);
    g_free(survey->counts);
    sets_free(survey->list.sets);
    g_free(survey->living);
    g_free(survey);
}

Count survey_count(const Survey *survey, size_t depth)
{
    if (depth < survey->counted)
        return survey->counts[depth];
    return depth >= survey->listed ? survey->living[depth] : COUNT_UNKNOWN;
}

bool survey_is_exact(const Survey *survey, size_t depth)
{
    return depth < survey->counted || depth < survey->listed || survey->list.exact;
}

double survey_expected(const Survey *survey, size_t depth)
{
    Model model = survey->problem.model;
    double share = survey->through == BIT_NONE ? 1 : MIN(1, model.m / (double)model.n);
    return ldexp(share * model_couplings(model), -(int)depth);
}

/* Random sets leave no bit out once there are (n/m)·ln n of them, and a few n more. */
static double spanning_count(Model model)
{
    return (double)model.n * MAX(1.5, (log((double)model.n) + 3) / model.m);
}

size_t survey_capacity(const Survey *survey, const Job *job)
{
    Model model = survey->problem.model;
    return MIN((size_t)(8 * spanning_count(model)) + 20000, gather_capacity(model, job) / 2);
}

size_t survey_sparse_depth(const Survey *survey)
{
    return (size_t)log2(MAX(1, survey_expected(survey, 0) / spanning_count(survey->problem.model)));
}

static Query query_for(const Survey *survey, Search search, double patience, const Job *job)
{
    Query query = {.problem = &survey->problem, .key = survey->key};
    query.through = survey->through == BIT_NONE ? NULL : &survey->through;
    query.sets = search.listed == SIZE_UNKNOWN ? SETS_NONE : SETS_EVERY;
    if (search.counted == 0) {
        query.times = survey->times + search.listed;
        query.time_count = 1;
        /* A list must agree with a count, and one bit's few sets are too easily missed. */
        query.needs_exact = search.listed < survey->counted || query.through != NULL;
        gather_prefer_exact(&query, patience, job);
    } else {
        query.times = survey->times;
        query.time_count = search.counted;
        query.counts = survey->counts;
        query.sets_from = query.sets == SETS_NONE ? 0 : search.listed;
    }
    return query;
}

bool survey_would_guess(const Survey *survey, Search search, const Job *job)
{
    Query query = query_for(survey, search, CERTAINTY_SECONDS, job);
    const Finder *finder = finder_choose(&query, job, NULL, NULL);
    return finder != NULL && !finder->exact;
}

double survey_cost(const Survey *survey, Search search, const Job *job)
{
    Query query = query_for(survey, search, CERTAINTY_SECONDS, job);
    return gather_cost(&query, job);
}

Sets *survey_by_lifetime(const Survey *survey, const Sets *sets, size_t *living, const Job *job,
                         GError **error)
{
    g_autofree size_t *deaths = alloc_large(2 * sets->count, sizeof *deaths, error);
    if (deaths == NULL)
        return NULL;
    size_t *order = deaths + sets->count;
    memset(living, 0, survey->depths * sizeof *living);
    for (size_t i = 0; i < sets->count; i++) {
        if (!job_cancelled(job))
            deaths[i] = patterns_lifetime(survey->problem.patterns, sets_at(sets, i)) - 1;
        living[deaths[i]]++;
    }
    for (size_t depth = survey->depths, ahead = 0; depth-- > 0;) {
        ahead += living[depth];
        living[depth] = ahead - living[depth];
    }
    for (size_t i = 0; i < sets->count; i++)
        order[living[deaths[i]]++] = i;
    g_autoptr(Sets) sorted = sets_new();
    for (size_t i = 0; i < sets->count && !job_cancelled(job); i++) {
        if (!sets_add(sorted, sets_at(sets, order[i]), error))
            return NULL;
    }
    return job_continues(job, error) ? g_steal_pointer(&sorted) : NULL;
}

void survey_forget_list(Survey *survey)
{
    g_clear_pointer(&survey->list.sets, sets_free);
    survey->listed = survey->depths;
}

static bool keep_list(Survey *survey, size_t depth, Listing found, const Job *job, GError **error)
{
    if (found.sets == NULL || found.sets->count > survey_capacity(survey, job))
        return true;
    survey_forget_list(survey);
    Sets *sorted = survey_by_lifetime(survey, found.sets, survey->living, job, error);
    if (sorted == NULL)
        return false;
    survey->list = (Listing){sorted, found.exact};
    survey->listed = depth;
    return true;
}

bool survey_search(Survey *survey, Search search, const Finder *finder, const Job *job,
                   GError **error)
{
    Query query = query_for(survey, search, CERTAINTY_SECONDS, job);
    g_autofree Count *counts = g_new(Count, search.counted);
    query.counts = counts; /* a search that fails leaves the earlier counts as they were */
    Listing found;
    if (!gather_list(finder, &query, survey_capacity(survey, job), &found, job, error))
        return false;
    g_autoptr(Sets) sets = found.sets;
    for (; survey->counted < search.counted; survey->counted++)
        survey->counts[survey->counted] = counts[survey->counted];
    if (query.sets != SETS_NONE && sets == NULL)
        survey->crowded = MAX(survey->crowded, search.listed + 1);
    return keep_list(survey, search.listed, found, job, error);
}

double survey_list_cost(const Survey *survey, size_t depth, double patience, const Job *job)
{
    if (depth >= survey->listed)
        return 0;
    Query query = query_for(survey, (Search){0, depth}, patience, job);
    return gather_cost(&query, job);
}

bool survey_list(Survey *survey, size_t depth, size_t most, double patience, Listing *listing,
                 const Job *job, GError **error)
{
    *listing = (Listing){NULL, true};
    most = MIN(most, gather_capacity(survey->problem.model, job));
    if (survey_count(survey, depth) == COUNT_UNKNOWN && depth <= SHALLOW_DEPTH &&
        survey_expected(survey, depth) > (double)most) {
        GError *failure = NULL;
        survey_search(survey, (Search){depth + 1, SIZE_UNKNOWN}, NULL, job, &failure);
        if (!forgive_reach(failure, error))
            return false;
    }
    if ((depth < survey->counted || depth >= survey->listed) && survey_count(survey, depth) > most)
        return true;
    if (survey->list.sets != NULL && depth >= survey->listed) {
        listing->exact = survey->list.exact;
        Sets living = *survey->list.sets;
        living.count = survey->living[depth];
        listing->sets = sets_copy(&living, error);
        return listing->sets != NULL;
    }
    Query query = query_for(survey, (Search){0, depth}, patience, job);
    if (!gather_list(NULL, &query, most, listing, job, error))
        return false;
    if (keep_list(survey, depth, *listing, job, error))
        return true;
    g_clear_pointer(&listing->sets, sets_free);
    return false;
}
