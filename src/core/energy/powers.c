#include "core/energy/powers.h"

#include "core/bits.h"

#include <math.h>

enum { BLOCK = 256 };

bool powers_are_narrow(size_t largest, unsigned m)
{
    return m >= 3 && m <= 8 && pow((double)largest, ceil(m / 2.0)) < 0x1p31;
}

Powers powers_of(size_t largest, unsigned m)
{
    Wide *table = g_new(Wide, 2 * largest + 1);
    for (size_t i = 0; i <= 2 * largest; i++) {
        table[i] = 1;
        for (unsigned j = 0; j < m; j++)
            table[i] *= (Wide)i - (Wide)largest;
    }
    return (Powers){m, powers_are_narrow(largest, m), table + largest, largest};
}

void powers_clear(Powers *powers)
{
    g_free(powers->table - powers->largest);
}

/* A ripple over a stretch of values, a block at a time. */
typedef struct {
    const int32_t *values;
    size_t first, end, block;
    uint32_t signature;
    int32_t steps[2][BLOCK]; /* within a block, and their negatives */
} Stretch;

static void stretch_init(Stretch *stretch, Ripple ripple, const int32_t *values, size_t first,
                         size_t count)
{
    stretch->values = values;
    stretch->first = first;
    stretch->end = first + count;
    stretch->block = MIN(BLOCK, count);
    stretch->signature = ripple.signature;
    int32_t *within = stretch->steps[0];
    within[0] = ripple.step;
    for (size_t half = 1; half < stretch->block; half *= 2) {
        for (size_t u = 0; u < half; u++)
            within[half + u] = ripple.signature & half ? -within[u] : within[u];
    }
    for (size_t u = 0; u < stretch->block; u++)
        stretch->steps[1][u] = -within[u];
}

CPU_INLINE const int32_t *steps_at(const Stretch *stretch, size_t first)
{
    return stretch->steps[bits_count(first & stretch->signature) % 2];
}

/* The sum modulo 2^64 and the sum of the upper halves together give the whole. */
CPU_INLINE Wide sum_narrow(const Stretch *stretch, unsigned m)
{
    uint64_t wrapped = 0;
    int64_t upper = 0;
    for (size_t first = stretch->first; first < stretch->end; first += BLOCK) {
        const int32_t *values = stretch->values + first;
        const int32_t *steps = steps_at(stretch, first);
        for (size_t u = 0; u < BLOCK; u++) {
            int32_t x = values[u] + steps[u];
            int32_t half = x;
            for (unsigned j = 1; j < m / 2; j++)
                half *= x;
            int64_t power = (int64_t)half * (m % 2 == 0 ? half : half * x);
            wrapped += (uint64_t)power;
            upper += power >> 32;
        }
    }
    return (Wide)upper * ((Wide)1 << 32) + (wrapped - ((uint64_t)upper << 32));
}

/* A constant order lets the loop be vectorised. */
CPU_INLINE Wide sum_by_order(const Stretch *stretch, unsigned m)
{
    if (m <= 4)
        return m == 3 ? sum_narrow(stretch, 3) : sum_narrow(stretch, 4);
    if (m <= 6)
        return m == 5 ? sum_narrow(stretch, 5) : sum_narrow(stretch, 6);
    return m == 7 ? sum_narrow(stretch, 7) : sum_narrow(stretch, 8);
}

CPU_INLINE Wide sum_from_table(const Stretch *stretch, const Wide *table)
{
    Wide total = 0;
    for (size_t first = stretch->first; first < stretch->end; first += stretch->block) {
        const int32_t *steps = steps_at(stretch, first);
        for (size_t u = 0; u < stretch->block; u++)
            total += table[stretch->values[first + u] + steps[u]];
    }
    return total;
}

CPU_INLINE void sum_body(const Powers *powers, const Stretch *stretch, Wide *total)
{
    *total = powers->narrow && stretch->block == BLOCK ? sum_by_order(stretch, powers->m)
                                                       : sum_from_table(stretch, powers->table);
}
CPU_VARIANTS(sum, (const Powers *powers, const Stretch *stretch, Wide *total),
             (powers, stretch, total))

Wide powers_sum(const Powers *powers, const int32_t *values, size_t first, size_t count,
                Ripple ripple, CpuPath path)
{
    Stretch stretch;
    stretch_init(&stretch, ripple, values, first, count);
    Wide total = 0;
    sum[path](powers, &stretch, &total);
    return total;
}

CPU_INLINE void apply_body(const Stretch *stretch, int32_t *restrict values)
{
    for (size_t first = stretch->first; first < stretch->end; first += stretch->block) {
        const int32_t *steps = steps_at(stretch, first);
        for (size_t u = 0; u < stretch->block; u++)
            values[first + u] += steps[u];
    }
}
CPU_VARIANTS(apply, (const Stretch *stretch, int32_t *values), (stretch, values))

void ripple_apply(Ripple ripple, int32_t *values, size_t first, size_t count, CpuPath path)
{
    Stretch stretch;
    stretch_init(&stretch, ripple, values, first, count);
    apply[path](&stretch, values);
}
