/* Shadows (Definition C.1): a bit h shows through p sets A, B, ... of m-1 other bits with
 * h + A = h + B = ... = 0, because then A + B is a check that does not mention h. */
#pragma once

#include "core/sets.h"

enum { MAX_SHADOW = 3 };

/* What counts as a shadow: p pairwise disjoint sets of m-1 bits. */
typedef struct {
    unsigned m, p;
} ShadowRule;

/* How many bits two sets have in common. */
size_t shadow_overlap(Set a, Set b);

/* Where the set stands in a list in set_compare order, or SIZE_UNKNOWN. */
size_t shadow_find(const Sets *sorted, Set set);

/* Whether two candidates, by their indices, can stand in one shadow. */
typedef bool (*ShadowFit)(const void *context, size_t a, size_t b);

/* Picks as many of `count` candidates as fit pairwise, up to p, earliest first. Writes their
 * indices to `picked` and returns how many there are. */
unsigned shadow_pick(size_t count, unsigned p, ShadowFit fit, const void *context,
                     size_t picked[MAX_SHADOW]);
