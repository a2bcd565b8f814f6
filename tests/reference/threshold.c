#include "reference/threshold.h"

Model threshold_model(Rng *rng, double couplings)
{
    static const Fraction thresholds[] = {
        {0, 1}, {1, 20}, {1, 5}, {1, 5}, {1, 4}, {1, 2}, {333333, 1000000}, {9, 10}, {1, 1},
    };
    Model model = {2 + rng_below(rng, 140), 2 + (unsigned)rng_below(rng, 7),
                   thresholds[rng_below(rng, G_N_ELEMENTS(thresholds))], rng_below(rng, 3) == 0};
    while (model_couplings(model) > couplings)
        model.n--;
    if (rng_below(rng, 4) == 0)
        model.n = 2 + rng_below(rng, model.n - 1);
    return model;
}

size_t threshold_time(Rng *rng)
{
    static const size_t edges[] = {2, 8, 20, 40, 64, 100, 128, 248, 256, 496};
    return edges[rng_below(rng, G_N_ELEMENTS(edges))] + rng_below(rng, 3) - 1;
}

Job threshold_job(Rng *rng, CpuPath path)
{
    Job job = job_default();
    job.path = path;
    job.threads = 1 + (unsigned)rng_below(rng, 3);
    if (rng_below(rng, 3) == 0)
        job.memory = 300000;
    return job;
}
