#include "core/descent.h"

#include "core/verdict.h"

#include <string.h>

/* A descent under way. descent->end is its current state. */
typedef struct {
    Landscape *landscape;
    const Job *job;
    Descent *descent;
    Distances *distances;
    GArray *steps;
    size_t from_probe;
} Walk;

static void record(Walk *walk, Bit bit, unsigned sweep)
{
    DescentStep step = {bit, sweep, landscape_energy(walk->landscape), walk->from_probe,
                        walk->distances->nearest};
    g_array_append_val(walk->steps, step);
}

static void flip(Walk *walk, Bit bit)
{
    uint8_t value = walk->descent->end[bit] ^= 1;
    landscape_flip(walk->landscape, bit);
    distances_flip(walk->distances, bit, value, walk->job);
    walk->from_probe =
        value == walk->descent->probe[bit] ? walk->from_probe - 1 : walk->from_probe + 1;
}

/* Sweeps over the bits, flipping each one that strictly lowers the energy, until none does. */
static void descend(Walk *walk, const DescentPlan *plan)
{
    size_t n = walk->descent->n;
    Rng rng = rng_stream(plan->key, RNG_VISIT, plan->index);
    g_autofree Bit *order = g_new(Bit, n);
    bool moved = true;
    for (unsigned sweep = 1; moved; sweep++) {
        moved = false;
        if (!plan->sequential)
            rng_permutation(&rng, order, n);
        for (Bit i = 0; i < n && !job_cancelled(walk->job); i++) {
            Bit bit = plan->sequential ? i : order[i];
            if (landscape_gain_sign(walk->landscape, bit) > 0) {
                flip(walk, bit);
                record(walk, bit, sweep);
                moved = true;
            }
        }
    }
}

Descent *descent_run(Landscape *landscape, const DescentPlan *plan, GError **error)
{
    LandscapeSource source = landscape_source(landscape);
    size_t n = source.problem->model.n;
    g_autoptr(Distances) distances =
        distances_new(source.problem, source.P, plan->start, source.job, error);
    if (distances == NULL)
        return NULL;
    g_autoptr(Descent) descent = g_new(Descent, 1);
    *descent = (Descent){.n = n,
                         .P = source.P,
                         .probe = g_memdup2(plan->probe, n),
                         .start = g_memdup2(plan->start, n),
                         .end = g_memdup2(plan->start, n)};
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(DescentStep));
    Walk walk = {landscape, source.job, descent, distances, steps, 0};
    for (size_t bit = 0; bit < n; bit++)
        walk.from_probe += plan->start[bit] != plan->probe[bit];

    landscape_place(landscape, plan->start);
    record(&walk, BIT_NONE, 0);
    descend(&walk, plan);

    descent->flips = steps->len - 1;
    descent->steps = (void *)g_array_free(steps, FALSE);
    if (!job_continues(source.job, error) ||
        !verdict_reach(descent, source, distances, plan->checks, error))
        return NULL;
    return g_steal_pointer(&descent);
}

void descent_free(Descent *descent)
{
    if (descent == NULL)
        return;
    g_free(descent->probe);
    g_free(descent->start);
    g_free(descent->end);
    g_free(descent->steps);
    g_free(descent);
}

void descent_state(const Descent *descent, size_t step, uint8_t *word)
{
    memcpy(word, descent->start, descent->n);
    for (size_t i = 1; i <= step; i++)
        word[descent->steps[i].bit] ^= 1;
}
