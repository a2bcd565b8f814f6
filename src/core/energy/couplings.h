/* Listed couplings as terms of Eq. 5: set I adds -M(n, m, |I|)·φ_a(T_I)·σ_I to the energy. */
#pragma once

#include "core/job.h"
#include "core/problem.h"

typedef struct {
    Sets *sets;
    int64_t *strengths;                 /* [sets->count], model_strength */
    Wide multiplicities[MAX_ORDER + 1]; /* by weight, the clamp not counted */
} Couplings;

/* M for a set of this weight; the empty set gives the constant term. COUNT_UNKNOWN from 2^127. */
Count couplings_multiplicity(Model model, size_t weight);

/* Takes ownership of `sets`, even on failure. Fails with GROK_ERROR_REACH if the terms could add
 * up to more than a Wide holds. Where the constant term alone is past that, only the signs of
 * gains can be had, and a multiplicity common to all the terms is left out. */
Couplings *couplings_new(const Problem *problem, size_t P, Sets *sets, const Job *job,
                         GError **error);
void couplings_free(Couplings *couplings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Couplings, couplings_free)

/* Chosen terms lie far apart in memory. Called at each step i through them, this fetches later ones
 * into cache, and their `values`. */
CPU_INLINE void couplings_fetch(const Couplings *couplings, Set chosen, size_t i,
                                const int64_t *values)
{
    const size_t ahead = 12;
    if (i + 2 * ahead < chosen.weight) {
        __builtin_prefetch(&couplings->sets->starts[chosen.bits[i + 2 * ahead]]);
        __builtin_prefetch(&values[chosen.bits[i + ahead]]);
        __builtin_prefetch(sets_at(couplings->sets, chosen.bits[i + ahead]).bits);
    }
}

/* Looks at words 64w + j for each bit j of `lanes`, and returns the lanes in which negating the
 * chosen terms lowers the energy. */
uint64_t couplings_unstable(const Couplings *couplings, Set chosen, const Patterns *words, size_t w,
                            uint64_t lanes, const Job *job);
