/* The distribution of T, and where the true couplings lie in it. */
#include "core/histogram.h"
#include "app/stages/stage.h"

static const double MOST_SECONDS = 20;

static void release(void *data)
{
    Histogram *histogram = data;
    g_free(histogram->all);
    g_free(histogram->true_all);
    g_free(histogram);
}

static void *build(Workshop *shop, const Scene *scene, const Job *job, GError **error)
{
    Run *run = workshop_run(shop);
    size_t P = scene->P;
    const Learner *learner = run_learner(run, P, job, error);
    if (learner == NULL)
        return NULL;
    const Problem *problem = learner_problem(learner);
    if (histogram_cost(problem, P, job) > MOST_SECONDS * job->threads) {
        fail_with(error, GROK_ERROR_REACH,
                  "this needs T for each of %.2g couplings, which takes too long; try a smaller n",
                  model_couplings(problem->model));
        return NULL;
    }
    GError *cause = NULL;
    const Sets *true_sets = run_true_sets(run, job, &cause);
    Histogram histogram = {P, NULL, NULL};
    if (!forgive_reach(cause, error) ||
        (histogram.all = histogram_of(problem, P, job, error)) == NULL)
        return NULL;
    if (true_sets != NULL)
        histogram.true_all = g_new0(Count, P + 1);
    for (size_t i = 0; true_sets != NULL && i < true_sets->count; i++)
        histogram
            .true_all[((int64_t)P - patterns_sum(problem->patterns, sets_at(true_sets, i), P)) /
                      2]++;
    return g_memdup2(&histogram, sizeof histogram);
}

const Stage stage_histogram = {stage_same_time, build, release};
