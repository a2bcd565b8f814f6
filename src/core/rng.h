/* Random streams keyed by (seed, purpose, trial, index): a counter through SplitMix64's mixer.
 * A draw depends on its key alone, never on thread count or on what was drawn before. The mixer
 * is not linear over GF(2), which matters to a program that hunts linear relations. */
#pragma once

#include "core/base.h"

/* Users' seeds depend on these numbers: only ever append. */
typedef enum {
    RNG_CODE,
    RNG_SAMPLE,
    RNG_NOISE,
    RNG_TEST,
    RNG_PROBE,
    RNG_DAMAGE,
    RNG_VISIT,
    RNG_HIDE,
    RNG_SEARCH,
    RNG_SHOWN,
    RNG_RANDOM_START,
} RngPurpose;

/* Which experiment a draw belongs to. A single run is trial 1. */
typedef struct {
    uint64_t seed, trial;
} RngKey;

typedef struct {
    uint64_t counter;
} Rng;

static inline uint64_t rng_mix(uint64_t x)
{
    x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
    return x ^ x >> 31;
}

static inline uint64_t rng_next(Rng *rng)
{
    rng->counter += UINT64_C(0x9e3779b97f4a7c15);
    return rng_mix(rng->counter);
}

Rng rng_stream(RngKey key, RngPurpose purpose, uint64_t index);

/* Uniform in 0 .. limit-1, with a bias below limit / 2^64. */
static inline size_t rng_below(Rng *rng, size_t limit)
{
    return (size_t)((Count)rng_next(rng) * limit >> 64);
}

/* Uniform in (0, 1). */
static inline double rng_unit(Rng *rng)
{
    return ((double)(rng_next(rng) >> 12) + 0.5) * 0x1p-52;
}

/* Fills `order` with a uniform permutation of 0 .. count-1. */
void rng_permutation(Rng *rng, Bit *order, size_t count);
