#include "core/landscape.h"

#include <math.h>
#include <string.h>

static const LandscapeKind *const kinds[] = {
    &landscape_overlaps, &landscape_span,  &landscape_pairs,
    &landscape_twins,    &landscape_table, &landscape_list,
};
enum { KINDS = G_N_ELEMENTS(kinds) };

/* A small memory budget may leave only a far slower kind. That is refused once it takes more than
 * these seconds, and this many times what the usual budget would. */
static const double DETOUR_SECONDS = 3;
static const double DETOUR_FACTOR = 100;

struct Landscape {
    const LandscapeKind *kind;
    void *self;
    LandscapeSource source;
    uint8_t *word; /* scratch with room for the clamp, which stays zero */
};

static double cheapest(Learner *learner, size_t P, LandscapeUse use, const Job *job, double *costs)
{
    double least = INFINITY;
    for (size_t i = 0; i < KINDS; i++)
        least = fmin(least, costs[i] = kinds[i]->cost(learner, P, use, job));
    return least;
}

/* Fills in each kind's cost, and returns the least. */
static double weigh(Learner *learner, size_t P, LandscapeUse use, const Job *job, double *costs)
{
    double least = cheapest(learner, P, use, job, costs);
    double most = JOB_MAX_SECONDS;
    if (least > DETOUR_SECONDS && job->memory < JOB_MEMORY) {
        Job roomy = *job;
        roomy.memory = JOB_MEMORY;
        most = fmin(most, DETOUR_FACTOR * cheapest(learner, P, use, &roomy, (double[KINDS]){0}));
    }
    for (size_t i = 0; i < KINDS; i++)
        costs[i] = costs[i] <= most ? costs[i] : INFINITY;
    return least <= most ? least : INFINITY;
}

double landscape_cost(Learner *learner, size_t P, LandscapeUse use, const Job *job)
{
    double costs[KINDS];
    return weigh(learner, P, use, job, costs);
}

static bool fits(Learner *learner, size_t P, LandscapeUse use, const Job *job)
{
    return isfinite(landscape_cost(learner, P, use, job));
}

/* The nearest P that fits, or 0. Far from the start it looks in steps of a few percent. */
static size_t nearest_fit(Learner *learner, size_t P, LandscapeUse use, const Job *job)
{
    size_t last = learner_problem(learner)->patterns->count;
    for (size_t gap = 1; gap < 2 * last && !job_cancelled(job); gap += 1 + gap / 64) {
        size_t above = MIN(P + gap, last);
        size_t below = P - MIN(gap, P - 1);
        if (above != P && fits(learner, above, use, job))
            return above;
        if (below != P && fits(learner, below, use, job))
            return below;
    }
    return 0;
}

static void refuse(Learner *learner, size_t P, LandscapeUse use, const Job *job, GError **error)
{
    Model model = learner_problem(learner)->model;
    size_t nearest = nearest_fit(learner, P, use, job);
    g_autofree char *advice = nearest == 0
                                  ? g_strdup("no P fits; try fewer bits or a lower order")
                                  : g_strdup_printf("the nearest that fits is P=%zu", nearest);
    if (job_continues(job, error)) {
        fail_with(error, GROK_ERROR_REACH,
                  "the energy of order %u on %zu bits is out of reach at P=%zu (past --memory, "
                  "2^127 or a day's work): %s",
                  model.m, model.n, P, advice);
    }
}

/* Costs are estimates, so a kind may still find that it does not fit; then the next one tries. */
Landscape *landscape_new(Learner *learner, size_t P, LandscapeUse use, const Job *job,
                         GError **error)
{
    double costs[KINDS];
    weigh(learner, P, use, job, costs);
    for (;;) {
        size_t best = 0;
        for (size_t i = 1; i < KINDS; i++)
            best = costs[i] < costs[best] ? i : best;
        if (isinf(costs[best]))
            break;
        GError *trouble = NULL;
        Landscape *landscape = landscape_new_as(kinds[best], learner, P, job, &trouble);
        if (!forgive_reach(trouble, error) || landscape != NULL)
            return landscape;
        costs[best] = INFINITY;
    }
    refuse(learner, P, use, job, error);
    return NULL;
}

Landscape *landscape_new_as(const LandscapeKind *kind, Learner *learner, size_t P, const Job *job,
                            GError **error)
{
    void *self = kind->build(learner, P, job, error);
    if (self == NULL)
        return NULL;
    const Problem *problem = learner_problem(learner);
    Landscape *landscape = g_new(Landscape, 1);
    *landscape =
        (Landscape){kind, self, {learner, problem, P, job}, g_new0(uint8_t, problem->patterns->n)};
    return landscape;
}

void landscape_free(Landscape *landscape)
{
    if (landscape == NULL)
        return;
    landscape->kind->free(landscape->self);
    g_free(landscape->word);
    g_free(landscape);
}

LandscapeSource landscape_source(const Landscape *landscape)
{
    return landscape->source;
}

void landscape_place(Landscape *landscape, const uint8_t *word)
{
    memcpy(landscape->word, word, landscape->source.problem->model.n);
    landscape->kind->place(landscape->self, landscape->word, landscape->source.job);
}

int landscape_gain_sign(Landscape *landscape, Bit bit)
{
    return landscape->kind->gain_sign(landscape->self, bit, landscape->source.job);
}

void landscape_flip(Landscape *landscape, Bit bit)
{
    landscape->kind->flip(landscape->self, bit, landscape->source.job);
}

long double landscape_energy(Landscape *landscape)
{
    LandscapeSource source = landscape->source;
    return (long double)landscape->kind->energy(landscape->self, source.job) /
           (long double)model_unit(source.problem->model, source.P);
}

static bool at_minimum(Landscape *landscape)
{
    for (Bit bit = 0; bit < landscape->source.problem->model.n; bit++) {
        if (job_cancelled(landscape->source.job) || landscape_gain_sign(landscape, bit) > 0)
            return false;
    }
    return true;
}

bool landscape_minima(Landscape *landscape, const Patterns *words, bool *is_minimum, GError **error)
{
    const Job *job = landscape->source.job;
    size_t columns = landscape->source.problem->patterns->n;
    if (landscape->kind->minima != NULL) {
        g_autoptr(Patterns) padded = patterns_slice(words, 0, words->count, columns, error);
        if (padded == NULL)
            return false;
        landscape->kind->minima(landscape->self, padded, is_minimum, job);
        return job_continues(job, error);
    }
    for (size_t mu = 0; mu < words->count && !job_cancelled(job); mu++) {
        patterns_read(words, mu, landscape->word);
        landscape->kind->place(landscape->self, landscape->word, job);
        is_minimum[mu] = at_minimum(landscape);
    }
    return job_continues(job, error);
}
