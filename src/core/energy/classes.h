/* The bits, grouped by signature, for the landscapes at a→1.
 *
 * Measure each spin against the first example: τ_i = σ_i·ξ_i^1. A tuple survives if its bits'
 * signatures s_i over the r independent differences sum to zero, and then adds -Πτ_i to Eq. 5. So
 * the energy sees the state only through the sum f_c of τ over each class c of equal signature. */
#pragma once

#include "core/learner.h"

enum { CLASSES_MAX_DEPTH = 30 };

typedef struct {
    unsigned depth; /* r */
    size_t n, count;
    size_t largest;       /* the most bits in one class */
    uint32_t *signatures; /* [count], ascending */
    Bit *class_of;        /* [n] */
    uint8_t *first;       /* [n], the first example */
    int8_t *spins;        /* [n], τ in the current state */
} Classes;

/* r after P patterns; SIZE_UNKNOWN if a<1, or if it cannot be had. */
size_t classes_depth(Learner *learner, size_t P, const Job *job);

/* The depth is at most CLASSES_MAX_DEPTH. */
Classes *classes_new(Learner *learner, size_t P, const Job *job, GError **error);
void classes_free(Classes *classes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Classes, classes_free)

/* Sets the spins from `word`, and writes their sums f to sums[count]. */
void classes_place(Classes *classes, const uint8_t *word, int32_t *sums);
