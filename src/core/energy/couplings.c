#include "core/energy/couplings.h"

#include "core/subsets.h"

#include <string.h>

/* With a clamp, a set of the wrong parity holds the clamp too. */
Count couplings_multiplicity(Model model, size_t weight)
{
    size_t with_clamp = weight + (model.clamped && (model.m - weight) % 2 == 1);
    return subsets_multiplicity(model.n + model.clamped, model.m, (unsigned)with_clamp);
}

/* At a→1 a survivor's sign shows in the first pattern. */
static int64_t strength_of(const Problem *problem, Set set, size_t P)
{
    if (model_strict(problem->model))
        return patterns_parities(problem->patterns, set, 0) & 1 ? -1 : 1;
    return model_strength(problem->model, P, patterns_sum(problem->patterns, set, P));
}

static bool weigh_terms(Couplings *couplings, const Problem *problem, size_t P, const Job *job,
                        GError **error)
{
    double totals[MAX_ORDER + 1] = {0};
    for (size_t i = 0; i < couplings->sets->count && !job_cancelled(job); i++) {
        Set set = sets_at(couplings->sets, i);
        couplings->strengths[i] = strength_of(problem, set, P);
        totals[set.weight] += (double)ABS(couplings->strengths[i]);
    }
    size_t weights = 0;
    for (size_t weight = 1; weight <= problem->model.m; weight++)
        weights += totals[weight] > 0;
    bool unscaled = weights == 1 && couplings_multiplicity(problem->model, 0) == COUNT_UNKNOWN;
    for (size_t weight = 1; weight <= problem->model.m; weight++) {
        if (totals[weight] == 0)
            continue;
        Count multiplicity = unscaled ? 1 : couplings_multiplicity(problem->model, weight);
        if (totals[weight] > 0x1p61 || totals[weight] * (double)multiplicity > 0x1p126 / MAX_ORDER)
            return fail(error, GROK_ERROR_REACH, "the energy passes 2^127");
        couplings->multiplicities[weight] = (Wide)multiplicity;
    }
    return job_continues(job, error);
}

Couplings *couplings_new(const Problem *problem, size_t P, Sets *sets, const Job *job,
                         GError **error)
{
    g_autoptr(Couplings) couplings = g_new0(Couplings, 1);
    couplings->sets = sets;
    couplings->strengths = alloc_large(sets->count, sizeof(int64_t), error);
    if (couplings->strengths == NULL || !weigh_terms(couplings, problem, P, job, error))
        return NULL;
    return g_steal_pointer(&couplings);
}

void couplings_free(Couplings *couplings)
{
    if (couplings == NULL)
        return;
    sets_free(couplings->sets);
    g_free(couplings->strengths);
    g_free(couplings);
}

/* For each weight, the sum of |strength| over the terms, and over those that a lane violates. */
typedef struct {
    uint64_t weights;  /* those that have been met; the other rows hold nothing */
    uint64_t violated; /* lanes that violate any term */
    int64_t all[MAX_ORDER + 1];
    int64_t against[MAX_ORDER + 1][64];
} Tally;

CPU_INLINE void tally_terms_body(Tally *tally, const Couplings *couplings, Set chosen,
                                 const Patterns *words, size_t w, uint64_t lanes)
{
    for (size_t i = 0; i < chosen.weight; i++) {
        couplings_fetch(couplings, chosen, i, couplings->strengths);
        size_t index = chosen.bits[i];
        Set set = sets_at(couplings->sets, index);
        int64_t strength = couplings->strengths[index];
        uint64_t violated = (patterns_parities(words, set, w) ^ -(uint64_t)(strength < 0)) & lanes;
        int64_t size = ABS(strength);
        int64_t *against = tally->against[set.weight];
        tally->all[set.weight] += size;
        if (violated == 0)
            continue;
        if (!bits_get(&tally->weights, set.weight)) {
            bits_flip(&tally->weights, set.weight);
            memset(against, 0, sizeof tally->against[0]);
        }
        tally->violated |= violated;
        for (uint64_t lane = 0; lane < 64; lane++)
            against[lane] += -(int64_t)(violated >> lane & 1) & size;
    }
}
CPU_VARIANTS(tally_terms,
             (Tally * tally, const Couplings *couplings, Set chosen, const Patterns *words,
              size_t w, uint64_t lanes),
             (tally, couplings, chosen, words, w, lanes))

uint64_t couplings_unstable(const Couplings *couplings, Set chosen, const Patterns *words, size_t w,
                            uint64_t lanes, const Job *job)
{
    Tally tally;
    tally.weights = tally.violated = 0;
    memset(tally.all, 0, sizeof tally.all);
    tally_terms[job->path](&tally, couplings, chosen, words, w, lanes);
    if (tally.violated == 0)
        return 0;
    Wide all = 0;
    for (size_t weight = 1; weight <= MAX_ORDER; weight++)
        all += couplings->multiplicities[weight] * tally.all[weight];
    uint64_t unstable = 0;
    for (uint64_t left = tally.violated; left != 0; left &= left - 1) {
        unsigned lane = bits_lowest(left);
        Wide against = 0;
        for (uint64_t weights = tally.weights; weights != 0; weights &= weights - 1) {
            unsigned weight = bits_lowest(weights);
            against += couplings->multiplicities[weight] * tally.against[weight][lane];
        }
        unstable |= (uint64_t)(against > all - against) << lane;
    }
    return unstable;
}
