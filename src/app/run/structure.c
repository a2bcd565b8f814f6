#include "app/run/structure.h"

#include "core/theory.h"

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
        [STRUCTURE_NONE] = "no parity structure at this order",
        [STRUCTURE_FOUND] = "the data has parity structure",
    };
    if (couplings == COUNT_UNKNOWN)
        return g_strdup_printf("The survivors at P=%zu are out of reach.", P);
    double chance = theory_junk(model, P);
    g_autofree char *expected = chance < 0.01 ? g_strdup("none") : g_strdup_printf("%.3g", chance);
    return g_strdup_printf("At P=%zu and m=%u, %s survive where chance would leave %s: %s.", P,
                           model.m, count_text(couplings).text, expected,
                           verdicts[structure_judge(model, P, couplings)]);
}
