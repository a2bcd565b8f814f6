#include "app/run/reasons.h"

#include "app/run/noise.h"
#include "core/subsets.h"
#include "core/theory.h"
#include "io/number.h"

#include <math.h>

static char *too_few(const Discovery *discovery)
{
    if (discovery->model.a.num == 0)
        return g_strdup("At a = 0 junk never dies out, so discovery needs a threshold above 0.");
    return g_strdup_printf("Too few examples: at P = %zu, junk floods the search for checks of "
                           "%u bits. Eq. 28 asks for P = %zu.",
                           discovery->P, discovery->found->weight, discovery->bound);
}

static char *out_of_reach(const Discovery *discovery)
{
    const Latents *found = discovery->found;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "The search for checks of %u bits among %zu is out of reach",
                    found->weight, found->visible);
    if (found->weight > MAX_ORDER)
        g_string_append_printf(text, ": m can be %d at most.", MAX_ORDER / 2 + 1);
    else if (!model_strict(discovery->model))
        g_string_append_printf(text,
                               " below a = 1, where every set must be tried. About %zu bits "
                               "would fit%s.",
                               found->fitting_n,
                               found->rule.m > 4 ? "; m = 4 allows far more" : "");
    else if (found->dimension + 1 == discovery->P)
        g_string_append_printf(text, " at P = %zu. More examples make it quicker.", discovery->P);
    else
        g_string_append(text, ". Try a smaller order, or fewer hidden bits.");
    return g_string_free(text, false);
}

char *discovery_reason(const Discovery *discovery)
{
    const Latents *found = discovery->found;
    size_t left = found->pass_count > 0 ? found->passes[found->pass_count - 1].left : 0;
    unsigned weight = 2 * found->rule.m - 2;
    switch (found->stop) {
    case STOP_EXPLAINED:
        return g_strdup_printf(
            "It finds no check of %u bits left to explain, so no shadow remains.", weight);
    case STOP_NO_SHADOW:
        return g_strdup_printf("%zu check%s of %u bits remain%s unexplained, but no %u-shadow.",
                               left, plural(left), weight, left == 1 ? "s" : "", found->rule.p);
    case STOP_FEW:
        return too_few(discovery);
    case STOP_FLOOD:
        return g_strdup_printf("Accidental checks of %u bits flood the search: the examples span "
                               "only %zu dimension%s.",
                               found->weight, found->dimension, plural(found->dimension));
    case STOP_CAP:
        return g_strdup_printf("It reached its cap of %zu latents, with shadows to spare.",
                               found->count);
    case STOP_REACH:
        return out_of_reach(discovery);
    case STOP_NONE:
        break;
    }
    return g_strdup("The search goes on.");
}

/* A set is an accidental check of a code of dimension k with a chance of about 2^-k. */
static double dimension_needed(size_t n, unsigned m)
{
    return log2(MAX(subsets_estimate(n, 2 * m - 2), 1));
}

/* The length from which regular codes of this shape have that dimension, by Eq. 12. */
static size_t sound_length(Regular shape, unsigned m, size_t from)
{
    double rate = 1 - (double)shape.bit_degree / shape.check_weight;
    size_t n = from + 1;
    while (rate * (double)n <= dimension_needed(n, m) + 1)
        n++;
    return regular_nearest_length(shape, n);
}

static char *too_small(const Discovery *discovery)
{
    const Source *source = discovery->source;
    const Latents *found = discovery->found;
    bool spanned = found->dimension + 10 < discovery->P; /* more examples would add nothing */
    size_t k = source->truth != NULL ? truth_k(source->truth) : found->dimension;
    double needed = dimension_needed(found->visible, found->rule.m);
    if ((source->truth == NULL && !spanned) || (double)k > needed)
        return NULL;
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    "The code is too small for discovery to be sound: with k = %zu, not above "
                    "%.0f, it has long checks by accident.",
                    k, ceil(needed));
    if (source->shape.bit_degree > 0) {
        g_string_append_printf(text, " Try n = %zu or more.",
                               sound_length(source->shape, found->rule.m, source->length));
    }
    return g_string_free(text, false);
}

/* Two checks of a hidden bit, plus a third that closes a 6-cycle with them, have 3m-6 bits: for
 * m = 4 as many as a long check. */
static char *too_loopy(const Discovery *discovery)
{
    Regular shape = discovery->source->shape;
    if (shape.check_weight != 4 || shape.girth >= 8)
        return NULL;
    return g_strdup("With checks of 4 bits, short cycles can pass for shadows: try girth 8.");
}

char *discovery_warning(const Discovery *discovery)
{
    unsigned weight = 2 * discovery->model.m - 2;
    double mean = fabs(theory_noisy_mean(weight, discovery->noise));
    if (discovery->found->learned && discovery->found->checks->count == 0 && discovery->noise == 0)
        return g_strdup_printf("It learned no check of up to %u bits, so m may be too low.",
                               discovery->model.m);
    if (!noise_cuts(discovery->model.a, weight, discovery->noise)) {
        char *small = too_small(discovery);
        return small != NULL ? small : too_loopy(discovery);
    }
    return g_strdup_printf("Noise leaves checks of %u bits near T = %.2f, so a = %g cuts them.",
                           weight, mean, fraction_value(discovery->model.a));
}

static char *why_unseen(const Discovery *discovery, Peeled peeled)
{
    ShadowRule rule = discovery->found->rule;
    if (peeled.checks == 0)
        return g_strdup("it lies in no check");
    if (peeled.checks < rule.p) {
        return g_strdup_printf("it lies in only %zu check%s, and a shadow takes %u", peeled.checks,
                               plural(peeled.checks), rule.p);
    }
    if (peeled.full < rule.p) {
        return g_strdup_printf("a shadow takes %u checks of exactly m = %u bits, and it has %zu",
                               rule.p, rule.m, peeled.full);
    }
    if (peeled.clear < rule.p) {
        return g_strdup_printf("other hidden bits, such as %u, lie in %zu of its %zu checks, which "
                               "leaves %zu where a shadow takes %u",
                               peeled.blocker + 1, peeled.full - peeled.clear, peeled.full,
                               peeled.clear, rule.p);
    }
    return g_strdup_printf("its checks share other bits, so that no %u of them are disjoint",
                           rule.p);
}

char *discovery_fate(const Discovery *discovery, size_t index)
{
    Bit number = discovery->source->hidden[index] + 1;
    size_t latent = discovery_finder_of(discovery, index);
    Peeled peeled = discovery->peeled[index];
    if (latent != SIZE_UNKNOWN) {
        return g_strdup_printf("Bit %u is found in round %u, as h%zu: the two are equal on every "
                               "codeword.",
                               number, discovery->found->latents[latent].pass + 1, latent + 1);
    }
    if (peeled.round == 0) {
        g_autofree char *why = why_unseen(discovery, peeled);
        return g_strdup_printf("Bit %u cannot be found: %s.", number, why);
    }
    Stop stop = discovery->found->stop;
    g_autofree char *reason =
        stop == STOP_EXPLAINED || stop == STOP_NO_SHADOW
            ? g_strdup("The learner lost its checks, or explained them in another way.")
            : discovery_reason(discovery);
    return g_strdup_printf("Bit %u casts a shadow in round %u, but was not found. %s", number,
                           peeled.round, reason);
}
