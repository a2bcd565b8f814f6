/* The definitions, implemented literally and slowly. Shares no logic with src/core: it borrows
 * only the containers, takes ranks from M4RI, and sums the energy over ordered tuples. */
#pragma once

#include "core/problem.h"
#include "core/rng.h"

/* `patterns` have model.n columns throughout. */

/* P·T of Eq. 2. */
int64_t reference_sum(const Patterns *patterns, Set set, size_t P);

/* Every coupling with |T| > a (|T| = 1 at a→1): lightest first, then lexicographically. */
Sets *reference_survivors(const Patterns *patterns, Model model, size_t P);

size_t reference_rank(const Sets *sets, size_t n);
bool reference_in_span(const Sets *sets, size_t n, Set set);

/* Eq. 5 over all n^m ordered tuples, times P·(den - num), or times 1 at a→1. */
Wide reference_energy(const Patterns *patterns, Model model, size_t P, const uint8_t *state);

/* Test data from a seeded stream. */
typedef enum {
    DATA_RANDOM,     /* uniform bits */
    DATA_CHECKS,     /* some columns are sums of a few others */
    DATA_COSET,      /* the same, some of them negated */
    DATA_DEGENERATE, /* constant, equal and opposite columns, and repeated patterns */
    DATA_KINDS,
} DataKind;

Rng reference_rng(uint64_t seed);
Patterns *reference_patterns(Rng *rng, DataKind kind, size_t n, size_t count);
