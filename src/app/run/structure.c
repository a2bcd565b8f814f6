#include "app/run/structure.h"

#include "core/theory.h"
#include "io/number.h"

#include <math.h>

/* On random bits the survivors are pairwise independent, so their variance is at most their mean
 * (Eq. B.97). An excess of five standard deviations is taken as real. */
Structure structure_judge(Model model, size_t P, Count couplings)
{
    if (couplings == COUNT_UNKNOWN)
        return STRUCTURE_UNDECIDED;
    double chance = theory_junk(model, P);
    if (couplings > 0 && (double)couplings > chance * (1 + 1e-9) + 5 * sqrt(chance))
        return STRUCTURE_FOUND;
    return couplings == 0 || chance < 1 ? STRUCTURE_NONE : STRUCTURE_UNDECIDED;
}

char *structure_verdict(Model model, size_t P, Count couplings)
{
    static const char *const verdicts[] = {
        [STRUCTURE_UNDECIDED] = "too few examples to tell structure from chance",
        [STRUCTURE_NONE] =
            "no parity structure at this order. Try a larger m, or a lower a if the data are noisy",
        [STRUCTURE_FOUND] = "the data has parity structure",
    };
    if (couplings == COUNT_UNKNOWN)
        return g_strdup_printf("The survivors at P=%zu are out of reach.", P);
    const char *verdict = verdicts[structure_judge(model, P, couplings)];
    if (couplings == 0)
        return g_strdup_printf("At P=%zu and m=%u, no check survives: %s.", P, model.m, verdict);
    double chance = theory_junk(model, P);
    Number expected = chance < 100 ? number_compact(chance) : number_fixed(chance, 0);
    return g_strdup_printf("At P=%zu and m=%u, %s survive%s where chance would leave %s: %s.", P,
                           model.m, number_exact(couplings).text, couplings == 1 ? "s" : "",
                           chance < 0.01 ? "none" : expected.text, verdict);
}
