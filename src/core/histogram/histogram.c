#include "core/histogram/methods.h"

#include <math.h>

double histogram_cost(const Problem *problem, size_t P, const Job *job)
{
    double seconds =
        fmin(histogram_scan_cost(problem, P, job), histogram_transform_cost(problem, P, job));
    return seconds <= JOB_MAX_SECONDS ? seconds : INFINITY;
}

Count *histogram_of(const Problem *problem, size_t P, const Job *job, GError **error)
{
    Model model = problem->model;
    double seconds = histogram_cost(problem, P, job);
    if (isinf(seconds)) {
        fail_with(error, GROK_ERROR_REACH,
                  "the histogram of order %u on %zu bits is out of reach at P=%zu", model.m,
                  model.n, P);
        return NULL;
    }
    job_stage(job, "tallying couplings");
    g_autofree Count *bins = alloc_large(P + 1, sizeof *bins, error);
    bool scans = histogram_scan_cost(problem, P, job) <= seconds;
    if (bins == NULL ||
        !(scans ? histogram_scan : histogram_transform)(problem, P, bins, job, error))
        return NULL;
    bins[0] -= model.clamped && model.m % 2 == 1; /* the clamp alone is no coupling */
    return g_steal_pointer(&bins);
}
