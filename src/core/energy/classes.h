/* The bits, grouped by signature, for the landscapes in which only |T| = 1 survives: at a→1, and
 * for the first few P at any a.
 *
 * Measure each spin against the first example: τ_i = σ_i·ξ_i^1. A tuple survives if its bits'
 * signatures s_i over the r independent differences sum to zero, and then adds -Πτ_i to Eq. 5. So
 * the energy sees the state only through the sum f_c of τ over each class c of equal signature. */
#pragma once

#include "core/learner.h"

/* Up to this depth a class's key is its signature. Beyond, it is a hash, and on rare occasions
 * equal bits are left in separate classes. */
enum { CLASSES_KEY_BITS = 32 };

typedef struct {
    size_t depth; /* r */
    size_t n, count;
    size_t largest; /* the most bits in one class */
    double twins;   /* pairs of bits that share a class */
    Wide unit;      /* model_unit, the strength of every survivor */
    uint32_t *keys; /* [count], ascending */
    Bit *member;    /* [count], one bit of each */
    Bit *class_of;  /* [n] */
    uint8_t *first; /* [n], the first example */
    int8_t *spins;  /* [n], τ in the current state */
} Classes;

/* r after P patterns; SIZE_UNKNOWN if a set with |T| < 1 could survive, or if r cannot be had. */
size_t classes_depth(Learner *learner, size_t P, const Job *job);

/* Whether 2^spare times any energy, or any change in it, fits a Wide. */
bool classes_energy_fits(const Problem *problem, size_t P, size_t spare);

Classes *classes_new(Learner *learner, size_t P, const Job *job, GError **error);
void classes_free(Classes *classes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Classes, classes_free)

/* Sets the spins from `word`, and writes their sums f to sums[count]. */
void classes_place(Classes *classes, const uint8_t *word, int32_t *sums);
