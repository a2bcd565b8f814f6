/* Each multiset of classes is visited once, in ascending order, with its multinomial weight. */
#include "core/energy/tuples.h"

/* The entries for a tuple's last class are fetched into cache this many tuples early. */
enum { AHEAD = 4 };

/* A region with fewer index bits than this is in cache anyway. */
enum { CACHED_BITS = 17 };

void tuples_init(Tuples *tuples, const uint32_t *signatures, const int32_t *sums, size_t count,
                 size_t depth, size_t region_bits)
{
    *tuples = (Tuples){count, signatures, sums, .regions = (size_t)1 << region_bits,
                       .shift = depth - region_bits};
    for (size_t region = 0, c = 0; region < tuples->regions; region++) {
        while (c < count && signatures[c] >> tuples->shift == region)
            c++;
        tuples->starts[region + 1] = c;
    }
    for (size_t j = 0; j <= MAX_ORDER; j++) {
        tuples->choose[j][0] = 1;
        for (size_t t = 1; t <= j; t++)
            tuples->choose[j][t] = tuples->choose[j - 1][t - 1] + tuples->choose[j - 1][t];
    }
}

/* Where a last class's signature has to lie, to take x into the walk's region; 0 if x is in it. */
static size_t last_region(const TupleWalk *walk, uint32_t x)
{
    return x >> walk->tuples->shift ^ walk->region;
}

static void deposit_from(const TupleWalk *walk, size_t start, unsigned length, uint32_t x,
                         int64_t factor)
{
    const Tuples *tuples = walk->tuples;
    const uint32_t *signatures = tuples->signatures;
    const int32_t *sums = tuples->sums;
    int32_t *restrict table = walk->table;
    if (length == 0) {
        if (last_region(walk, x) == 0)
            table[x] += (int32_t)factor;
    } else if (length == 1) {
        const size_t *range = tuples->starts + last_region(walk, x);
        size_t end = range[1];
#pragma GCC unroll 4
        for (size_t c = MAX(start, range[0]); c < end; c++)
            table[x ^ signatures[c]] += (int32_t)factor * sums[c];
    } else if (!job_cancelled(walk->job)) {
        for (size_t c = start; c < tuples->count; c++) {
            int64_t power = factor;
            for (unsigned times = 1; times <= length && sums[c] != 0; times++) {
                power *= sums[c];
                deposit_from(walk, c + 1, length - times, times % 2 ? x ^ signatures[c] : x,
                             tuples->choose[length][times] * power);
            }
        }
    }
}

void tuples_deposit(const TupleWalk *walk, unsigned length, uint32_t x, int64_t factor)
{
    deposit_from(walk, 0, length, x, factor);
}

/* Asks for the entries that differentiate_last will read. */
CPU_INLINE void fetch_last(const TupleWalk *walk, size_t start, uint32_t x)
{
    const size_t *range = walk->tuples->starts + last_region(walk, x);
    for (size_t c = MAX(start, range[0]); c < range[1]; c++)
        __builtin_prefetch(&walk->table[x ^ walk->tuples->signatures[c]], 1, 2);
}

CPU_INLINE int64_t differentiate_last(const TupleWalk *walk, size_t start, uint32_t x,
                                      int64_t factor, int64_t *restrict slopes)
{
    const uint32_t *signatures = walk->tuples->signatures;
    const int32_t *sums = walk->tuples->sums;
    const int32_t *table = walk->table;
    const size_t *range = walk->tuples->starts + last_region(walk, x);
    size_t end = range[1];
    int64_t total = 0;
#pragma GCC unroll 4
    for (size_t c = MAX(start, range[0]); c < end; c++) {
        int64_t entry = table[x ^ signatures[c]];
        slopes[c] += factor * entry;
        total += sums[c] * entry;
    }
    return total;
}

/* Returns the sum over the tuples from class `start` on, and adds `factor` times its derivatives.
 */
static int64_t differentiate_from(const TupleWalk *walk, size_t start, unsigned length, uint32_t x,
                                  int64_t factor, int64_t *restrict slopes)
{
    const Tuples *tuples = walk->tuples;
    const uint32_t *signatures = tuples->signatures;
    const int32_t *sums = tuples->sums;
    int64_t total = 0;
    if (length == 0) {
        total = last_region(walk, x) == 0 ? walk->table[x] : 0;
    } else if (length == 1) {
        total = differentiate_last(walk, start, x, factor, slopes);
    } else if (!job_cancelled(walk->job)) {
        for (size_t c = start; c < tuples->count; c++) {
            if (length == 2 && tuples->shift >= CACHED_BITS && c + AHEAD < tuples->count)
                fetch_last(walk, c + AHEAD, x ^ signatures[c + AHEAD]);
            int64_t lower = 1; /* f^(times - 1) */
            for (unsigned times = 1; times <= length && lower != 0; times++) {
                int64_t ways = tuples->choose[length][times] * lower;
                int64_t rest = differentiate_from(walk, c + 1, length - times,
                                                  times % 2 ? x ^ signatures[c] : x,
                                                  factor * ways * sums[c], slopes);
                slopes[c] += factor * ways * times * rest;
                total += ways * sums[c] * rest;
                lower *= sums[c];
            }
        }
    }
    return total;
}

void tuples_differentiate(const TupleWalk *walk, unsigned length, uint32_t x, int64_t *slopes)
{
    if (length > 1) {
        differentiate_from(walk, 0, length, x, 1, slopes);
        return;
    }
    if (walk->tuples->shift >= CACHED_BITS)
        fetch_last(walk, 0, x);
    differentiate_last(walk, 0, x, 1, slopes); /* inlined, it drops the factor and the sum */
}
