/* The inner loops of landscape_pairs: walks over all ordered tuples of classes, repeats allowed.
 * A tuple weighs the product of its classes' sums f, and sits at the sum of their signatures.
 *
 * A table is cut into regions by the top bits of its index, and one walk touches one region. So a
 * region can be read and then written while it is in cache, and threads can take one each. */
#pragma once

#include "core/job.h"

enum { TUPLES_MAX_REGIONS = 32 };

typedef struct {
    size_t count;
    const uint32_t *signatures; /* ascending */
    const int32_t *sums;
    size_t regions, shift;                        /* index x lies in region x >> shift */
    size_t starts[TUPLES_MAX_REGIONS + 1];        /* the first class whose signature lies in each */
    int64_t choose[MAX_ORDER + 1][MAX_ORDER + 1]; /* binomial coefficients */
} Tuples;

/* For signatures of `depth` bits. Borrows both arrays. */
void tuples_init(Tuples *tuples, const uint32_t *signatures, const int32_t *sums, size_t count,
                 size_t depth, size_t region_bits);

typedef struct {
    const Tuples *tuples;
    int32_t *table;
    size_t region;
    const Job *job;
} TupleWalk;

/* For every tuple of this length, adds `factor` times its weight to table[x + its place]. */
void tuples_deposit(const TupleWalk *walk, unsigned length, uint32_t x, int64_t factor);

/* Takes the sum over tuples of this length of their weight times table[x + their place], and adds
 * its derivative by each f_c to slopes[c]. */
void tuples_differentiate(const TupleWalk *walk, unsigned length, uint32_t x, int64_t *slopes);
