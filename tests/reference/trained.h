/* A memory trained on a known code, assembled from the core's own parts. */
#pragma once

#include "core/score.h"

typedef struct {
    Job job;
    RngKey key;
    Code *code;
    Truth *whole, *hidden;
    const Truth *truth;
    Patterns *patterns;
    Problem *problem;
    Learner *learner;
    Scorer *scorer;
} Trained;

/* A random (3, weight) code. */
Code *trained_code(size_t n, unsigned weight, uint64_t seed);

/* Takes the code, and hides its bits from model.n on. `coset` negates every third bit. */
Trained trained_on(Code *code, Model model, size_t count, uint64_t seed, double noise, bool coset);
void trained_clear(Trained *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trained, trained_clear)
