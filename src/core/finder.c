#include "core/finder.h"

#include <math.h>
#include <pthread.h>

static const Finder *const finders[] = {
    &finder_macwilliams, &finder_matching, &finder_majority, &finder_scan, &finder_information_sets,
};

/* A random search gives up certainty, so it has to be this much cheaper to be chosen. */
static const double INEXACT_PENALTY = 4;
static const double INEXACT_MIN_SECONDS = 0.02;

const Finder *finder_choose(const Query *query, const Job *job, double *seconds, GError **error)
{
    const Finder *best = NULL;
    double best_score = INFINITY;
    for (size_t i = 0; i < G_N_ELEMENTS(finders); i++) {
        if (query->needs_exact && !finders[i]->exact)
            continue;
        double cost = finders[i]->cost(query, job);
        double score = finders[i]->exact ? cost
                       : query->hurried  ? 0.001 + 2 * cost
                                         : INEXACT_MIN_SECONDS + INEXACT_PENALTY * cost;
        if (cost <= JOB_MAX_SECONDS && score < best_score) {
            best = finders[i];
            best_score = score;
            if (seconds != NULL)
                *seconds = cost;
        }
    }
    if (best == NULL) {
        Model model = query->problem->model;
        fail_with(error, GROK_ERROR_REACH,
                  "order %u on %zu bits is out of reach at P=%zu: no method fits --memory and a "
                  "day's work",
                  model.m, model.n, query->times[query->time_count - 1]);
    }
    return best;
}

typedef struct {
    const Query *query;
    Sink sink;
    pthread_mutex_t lock;
    bool open;
} Gate;

bool query_wants(const Query *query, Set set)
{
    set = model_without_clamp(query->problem->model, set);
    return set.weight > 0 && (query->weight == 0 || set.weight == query->weight) &&
           (query->exclude == NULL || !span_contains(query->exclude, set));
}

static bool pass(void *context, Set set)
{
    Gate *gate = context;
    bool wanted = query_wants(gate->query, set);
    pthread_mutex_lock(&gate->lock);
    if (gate->open && wanted)
        gate->open = gate->sink.take(gate->sink.context,
                                     model_without_clamp(gate->query->problem->model, set));
    bool open = gate->open;
    pthread_mutex_unlock(&gate->lock);
    return open;
}

bool finder_run(const Finder *finder, const Query *query, Sink sink, const Job *job, GError **error)
{
    Gate gate = {query, sink, PTHREAD_MUTEX_INITIALIZER, true};
    bool done = finder->run(query, (Sink){.take = pass, .context = &gate}, job, error);
    if (sink.failure != NULL && *sink.failure != NULL) {
        g_propagate_error(done ? error : NULL, g_steal_pointer(sink.failure));
        return false;
    }
    if (!done)
        return false;
    Model model = query->problem->model;
    bool lone_clamp = model.clamped && model.m % 2 == 1 && query->through == NULL;
    for (size_t t = 0; lone_clamp && query->counts != NULL && t < query->time_count; t++)
        query->counts[t] -= query->counts[t] != COUNT_UNKNOWN;
    return true;
}
