/* Exact sums of the m-th powers of many small integers. */
#pragma once

#include "core/job.h"

typedef struct {
    unsigned m;
    bool narrow; /* half the power fits 32 bits, so vectors can do the work */
    Wide *table; /* x^m at [x], for |x| up to `largest` */
    size_t largest;
} Powers;

bool powers_are_narrow(size_t largest, unsigned m);

Powers powers_of(size_t largest, unsigned m);
void powers_clear(Powers *powers);

/* A change by step·(-1)^(u·signature) to each value u. */
typedef struct {
    int32_t step;
    uint32_t signature;
} Ripple;

/* The sum of the powers of values[first .. first+count-1], as changed by the ripple. `count` is a
 * power of two that divides `first`, and at most 2^30. */
Wide powers_sum(const Powers *powers, const int32_t *values, size_t first, size_t count,
                Ripple ripple, CpuPath path);

/* Makes the change. */
void ripple_apply(Ripple ripple, int32_t *values, size_t first, size_t count, CpuPath path);
