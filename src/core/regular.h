/* Random codes in which every bit has the same degree ΔB and every check the same weight ΔC. */
#pragma once

#include "core/code.h"

typedef struct {
    unsigned bit_degree, check_weight; /* 1 <= ΔB < ΔC */
    unsigned girth;                    /* at least this: 4, 6 or 8 */
} Regular;

/* The length closest to `n` that the degrees allow. */
size_t regular_nearest_length(Regular shape, size_t n);

/* Draws a code in near-linear time. An impossible request fails after bounded effort, with a
 * message that names a length which works. */
Code *regular_draw(Regular shape, size_t n, RngKey key, const Job *job, GError **error);
