/* The inner loops of landscape_pairs: walks over all ordered tuples of classes, repeats allowed.
 * A tuple weighs the product of its classes' sums f, and sits at the sum of their signatures. */
#pragma once

#include "core/job.h"

typedef struct {
    size_t count;
    size_t active; /* the sums are zero from this class on */
    const uint32_t *signatures;
    const int32_t *sums;
    int64_t choose[MAX_ORDER + 1][MAX_ORDER + 1]; /* binomial coefficients */
} Tuples;

/* For every tuple of this length, adds `factor` times its weight to table[x + its place]. */
void tuples_deposit(const Tuples *tuples, unsigned length, uint32_t x, int64_t factor,
                    int32_t *table, const Job *job);

/* For every class c, sets out[c] to the sum over tuples of this length of their weight times
 * table[x + s_c + their place]. */
void tuples_collect(const Tuples *tuples, unsigned length, uint32_t x, const int32_t *table,
                    int64_t *out, const Job *job);
