/* The survivors at a→1 that lie among some of the columns. */
#include "core/learner/state.h"

#include <math.h>

/* The survey is kept for as long as the same columns are asked about. */
static Survey *survey_among(Learner *learner, Set columns, const Job *job, GError **error)
{
    const Examples *examples = learner_examples(learner, job, error);
    if (examples == NULL)
        return NULL;
    if (learner->among != NULL &&
        set_compare(columns, (Set){learner->among_columns, learner->among->problem.model.n}) == 0)
        return learner->among;
    g_autoptr(Patterns) patterns =
        patterns_columns(examples->reduced.patterns, columns.bits, columns.weight, error);
    if (patterns == NULL)
        return NULL;
    survey_free(learner->among);
    g_free(learner->among_columns);
    Problem problem = {{.n = columns.weight, .m = learner->problem->model.m}, patterns};
    learner->among = survey_new(problem, examples->rank + 1, BIT_NONE, learner->key);
    learner->among_columns = g_memdup2(columns.bits, columns.weight * sizeof(Bit));
    return learner->among;
}

double learner_among_cost(Learner *learner, size_t P, Set columns, const Job *job)
{
    const Survey *survey = survey_among(learner, columns, job, NULL);
    return survey == NULL ? INFINITY : survey_list_cost(survey, learner_depth(learner, P), 0, job);
}

Sets *learner_among(Learner *learner, size_t P, Set columns, const Job *job, GError **error)
{
    Survey *survey = survey_among(learner, columns, job, error);
    Listing listing;
    if (survey == NULL ||
        !survey_list(survey, learner_depth(learner, P), BIT_NONE, 0, &listing, job, error))
        return NULL;
    if (listing.sets == NULL)
        fail_with(error, GROK_ERROR_REACH, "too many couplings survive to list");
    return listing.sets;
}
