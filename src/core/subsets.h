/* Counting and walking the subsets of n bits. */
#pragma once

#include "core/base.h"

/* C(n, w), or COUNT_UNKNOWN from 2^127 up. */
Count subsets_count(size_t n, size_t w);

/* C(n, w) in floating point, for estimates. */
double subsets_estimate(size_t n, size_t w);

/* Sets `bits` to 0 .. w-1, the first w-subset in lexicographic order. */
void subsets_first(Bit *bits, size_t w);

/* Advances to the next w-subset of n bits. Returns the first position that changed, so that a
 * caller can keep partial sums, or SIZE_UNKNOWN after the last subset. */
size_t subsets_next(Bit *bits, size_t w, size_t n);

/* M(n, m, w): how many ordered m-tuples of n bits, repeats allowed, hold exactly a given w bits an
 * odd number of times. A set counts this often in Eq. 5. COUNT_UNKNOWN from 2^127 up. */
Count subsets_multiplicity(size_t n, unsigned m, unsigned w);
