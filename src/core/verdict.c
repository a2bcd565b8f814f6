#include "core/verdict.h"

#include "core/sums.h"

#include <string.h>

/* A mixture agrees with each of its three on about 3/4 of the bits, so they are among the few
 * nearest examples. */
enum { NEAR = 16 };

/* "A sum of examples" says something only while few words are sums: at most 1 in 2^4. */
enum { SUM_MARGIN = 4 };

const char *verdict_name(Verdict verdict)
{
    static const char *const names[VERDICT_KINDS] = {"returned", "example",  "sum",
                                                     "mixture",  "codeword", "stuck"};
    return names[verdict];
}

static size_t count_violated(const Sets *checks, const uint8_t *word)
{
    size_t violated = 0;
    for (size_t index = 0; index < checks->count; index++) {
        Set check = sets_at(checks, index);
        size_t ones = 0;
        for (size_t i = 0; i < check.weight; i++)
            ones += word[check.bits[i]];
        violated += ones % 2;
    }
    return violated;
}

/* Lists up to NEAR examples, nearest first and then earliest, and returns how many. */
static size_t list_near(const Distances *distances, size_t near[NEAR + 1])
{
    size_t count = 0;
    for (size_t mu = 0; mu < distances->P; mu++) {
        size_t distance = distances_at(distances, mu);
        size_t place = count;
        for (; place > 0 && distance < distances_at(distances, near[place - 1]); place--)
            near[place] = near[place - 1];
        near[place] = mu;
        count = MIN(count + 1, NEAR);
    }
    return count;
}

/* The end is the majority of three examples if no bit finds two of them against it. */
static bool find_mixture(Descent *descent, const Distances *distances, const size_t *near,
                         size_t count)
{
    uint32_t clashes[NEAR] = {0}; /* bit j of clashes[i]: both are against the end somewhere */
    for (size_t bit = 0; bit < descent->n; bit++) {
        uint32_t against = 0;
        for (size_t i = 0; i < count; i++) {
            bool value = patterns_get(distances->problem->patterns, near[i], bit) !=
                         distances_negated(distances, near[i]);
            against |= (uint32_t)(value != descent->end[bit]) << i;
        }
        for (size_t i = 0; i < count; i++)
            clashes[i] |= against * (against >> i & 1);
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t j = i + 1; j < count; j++) {
            for (size_t k = j + 1; k < count && (clashes[i] >> j & 1) == 0; k++) {
                if (((clashes[i] | clashes[j]) >> k & 1) == 0) {
                    memcpy(descent->examples, (size_t[]){near[i], near[j], near[k]},
                           sizeof descent->examples);
                    return true;
                }
            }
        }
    }
    return false;
}

/* `room` is the dimension of the words that the end could as well have been. */
static bool find_sum(const Descent *descent, LandscapeSource source, size_t room, bool *is_sum,
                     GError **error)
{
    const Examples *examples = learner_examples(source.learner, source.job, error);
    if (examples == NULL)
        return false;
    size_t depth = examples_depth(examples, source.P);
    if (examples_floor(examples, depth) + SUM_MARGIN > room)
        return true;
    g_autoptr(Patterns) end = patterns_new(descent->n, 1, error);
    if (end == NULL)
        return false;
    patterns_write(end, 0, descent->end);
    return sums_of_examples(examples, depth, end, is_sum, source.job, error);
}

bool verdict_reach(Descent *descent, LandscapeSource source, const Distances *distances,
                   const Sets *checks, GError **error)
{
    size_t near[NEAR + 1] = {0};
    size_t near_count = list_near(distances, near);
    descent->examples[0] = near[0];
    descent->violated = checks == NULL ? SIZE_UNKNOWN : count_violated(checks, descent->end);
    DescentStep last = descent->steps[descent->flips];
    if (last.from_probe == 0 || last.from_example == 0) {
        descent->verdict = last.from_probe == 0 ? VERDICT_RETURNED : VERDICT_EXAMPLE;
    } else {
        bool is_codeword = checks != NULL && checks->count > 0 && descent->violated == 0;
        size_t room = descent->n - (is_codeword ? MIN(checks->count, descent->n) : 0); /* Eq. 12 */
        bool is_sum = false;
        if (!find_sum(descent, source, room, &is_sum, error))
            return false;
        descent->verdict = is_sum                                               ? VERDICT_SUM
                           : find_mixture(descent, distances, near, near_count) ? VERDICT_MIXTURE
                           : is_codeword                                        ? VERDICT_CODEWORD
                                                                                : VERDICT_STUCK;
    }
    descent->negated = distances_negated(distances, descent->examples[0]);
    return true;
}
