/* Each multiset of classes is visited once, in ascending order, with its multinomial weight. */
#include "core/energy/tuples.h"

#include <string.h>

static void deposit_from(const Tuples *tuples, size_t start, unsigned length, uint32_t x,
                         int64_t factor, int32_t *restrict table, const Job *job)
{
    const uint32_t *signatures = tuples->signatures;
    const int32_t *sums = tuples->sums;
    if (length == 0) {
        table[x] += (int32_t)factor;
    } else if (length == 1) {
#pragma GCC unroll 4
        for (size_t c = start; c < tuples->active; c++)
            table[x ^ signatures[c]] += (int32_t)factor * sums[c];
    } else if (!job_cancelled(job)) {
        for (size_t c = start; c < tuples->active; c++) {
            int64_t power = factor;
            for (unsigned times = 1; times <= length && sums[c] != 0; times++) {
                power *= sums[c];
                deposit_from(tuples, c + 1, length - times, times % 2 ? x ^ signatures[c] : x,
                             tuples->choose[length][times] * power, table, job);
            }
        }
    }
}

void tuples_deposit(const Tuples *tuples, unsigned length, uint32_t x, int64_t factor,
                    int32_t *table, const Job *job)
{
    deposit_from(tuples, 0, length, x, factor, table, job);
}

/* Returns Σ weight·table[x + place] over the tuples from class `start` on, and adds `factor` times
 * its derivative by each f_c to slopes[c]. */
static int64_t differentiate(const Tuples *tuples, size_t start, unsigned length, uint32_t x,
                             int64_t factor, const int32_t *table, int64_t *restrict slopes,
                             const Job *job)
{
    const uint32_t *signatures = tuples->signatures;
    const int32_t *sums = tuples->sums;
    int64_t total = 0;
    if (length == 0) {
        total = table[x];
    } else if (length == 1) {
#pragma GCC unroll 4
        for (size_t c = start; c < tuples->count; c++) {
            int64_t entry = table[x ^ signatures[c]];
            slopes[c] += factor * entry;
            total += sums[c] * entry;
        }
    } else if (!job_cancelled(job)) {
        for (size_t c = start; c < tuples->active; c++) {
            int64_t lower = 1; /* f^(times - 1) */
            for (unsigned times = 1; times <= length && lower != 0; times++) {
                int64_t ways = tuples->choose[length][times] * lower;
                int64_t rest =
                    differentiate(tuples, c + 1, length - times, times % 2 ? x ^ signatures[c] : x,
                                  factor * ways * sums[c], table, slopes, job);
                slopes[c] += factor * ways * times * rest;
                total += ways * sums[c] * rest;
                lower *= sums[c];
            }
        }
    }
    return total;
}

/* What is wanted is the derivative of the sum over tuples that are one longer, which reads each
 * entry once for all the classes in it. */
void tuples_collect(const Tuples *tuples, unsigned length, uint32_t x, const int32_t *table,
                    int64_t *restrict out, const Job *job)
{
    if (length == 0) {
#pragma GCC unroll 4
        for (size_t c = 0; c < tuples->count; c++)
            out[c] = table[x ^ tuples->signatures[c]];
        return;
    }
    memset(out, 0, tuples->count * sizeof *out);
    differentiate(tuples, 0, length + 1, x, 1, table, out, job);
    for (size_t c = 0; c < tuples->count; c++)
        out[c] /= (int64_t)length + 1;
}
