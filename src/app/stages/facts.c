/* What is known of a run before anything is learned. */
#include "app/run/discovery.h"
#include "app/stages/stage.h"

#include <math.h>

static const double LIVE_SECONDS = 0.02; /* for a step that feels live */
static const double SLOW_SECONDS = 0.3;  /* for one that does not */

/* The counts, the accuracies and a descent. Costs are for one core with AVX-512. */
static double step_seconds(Learner *learner, size_t P, const Job *job)
{
    static const double slowdown[CPU_PATHS] = {
        [CPU_PORTABLE] = 12, [CPU_AVX2] = 3, [CPU_AVX512] = 1};
    double cost = learner_cost(learner, &P, 1, job) +
                  landscape_cost(learner, P, LANDSCAPE_FOR_MINIMA, job) +
                  landscape_cost(learner, P, LANDSCAPE_FOR_DESCENT, job);
    return cost * slowdown[job->path] / job->threads;
}

/* The scan's cost goes as n^m. */
static size_t live_length(const Source *source, Model model, double seconds)
{
    if (seconds < SLOW_SECONDS || !source_resizable(source))
        return 0;
    double n = (double)model.n * pow(LIVE_SECONDS / seconds, 1.0 / model.m);
    size_t round = MAX((size_t)n / 8 * 8, 2 * (size_t)model.m);
    return source->shape.bit_degree > 0 ? regular_nearest_length(source->shape, round) : round;
}

static void *build(Workshop *shop, const Scene *scene, const Job *job, GError **error)
{
    Run *run = workshop_run(shop);
    size_t P = MIN(scene->P, run_most(run));
    if (scene->P == SCENE_END && scene->view == VIEW_LATENT)
        P = MIN(P, discovery_bound(run));
    else if (scene->P == SCENE_END && !run_end(run, &P, job, error))
        return NULL;
    Model model = run_model(run);
    size_t length = MIN(times_expected(model), run_most(run));
    size_t typical = MAX(P, MIN(length / 3 + 1, TIMES_LONG_RUN));
    Learner *learner = run_learner(run, typical, job, error);
    if (learner == NULL)
        return NULL;
    double seconds = model_strict(model) ? 0 : step_seconds(learner, typical, job);
    size_t horizon = length;
    while (horizon < P)
        horizon = MIN(horizon + (horizon + 1) / 2, run_most(run));
    Facts facts = {
        .source = source_ref(run_source(run)),
        .naming = run_naming(run),
        .model = model,
        .chosen_threshold = scene->settings.noise > 0 && scene->settings.a == SETTING_AUTO,
        .noise = decimal_value(scene->settings.noise),
        .k = run_k(run),
        .P = P,
        .most = run_most(run),
        .bound = run_bound(run),
        .horizon = horizon,
        .long_run = horizon >= TIMES_LONG_RUN,
        .holdout = scene->settings.holdout,
        .examples = patterns_ref(learner_problem(learner)->patterns),
        .seconds = seconds,
        .live_n = live_length(run_source(run), model,
                              isfinite(seconds) ? seconds : model_couplings(model) * 1e-10),
    };
    return g_memdup2(&facts, sizeof facts);
}

static void release(void *data)
{
    Facts *facts = data;
    source_unref(facts->source);
    patterns_unref(facts->examples);
    g_free(facts);
}

const Stage stage_facts = {stage_same_time, build, release};
