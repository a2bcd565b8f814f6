#include "core/learner/state.h"
#include "core/majority.h"

#include <math.h>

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
    survey_free(learner->among);
    g_free(learner->among_columns);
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
    if (majority_sets(&learner->survey->problem, depths) >
        (double)survey_capacity(learner->survey, job))
        learner->survey->crowded = depths;
    learner->dimensions = g_new(Dimension, depths);
    for (size_t depth = 0; depth < depths; depth++)
        learner->dimensions[depth] = (Dimension){SIZE_UNKNOWN, true};
    return learner->examples;
}

size_t learner_depth(const Learner *learner, size_t P)
{
    if (learner->examples == NULL)
        return MIN(P - 1, learner->problem->model.n);
    return examples_depth(learner->examples, P);
}

const Survey *learner_survey(const Learner *learner, size_t P, Survey **sketch)
{
    if (learner->survey != NULL)
        return learner->survey;
    *sketch = survey_new(*learner->problem, learner_depth(learner, P) + 1, BIT_NONE, learner->key);
    return *sketch;
}

size_t learner_ceiling(const Learner *learner, size_t P)
{
    Model model = learner->problem->model;
    if (!learner_is_strict(learner, P))
        return model.n - model_symmetric(model);
    return model.n - examples_floor(learner->examples, learner_depth(learner, P));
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
