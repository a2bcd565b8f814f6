/* The Hamming distance from a moving word to each of the first P patterns, for Eq. 23. */
#pragma once

#include "core/job.h"
#include "core/problem.h"

typedef struct {
    const Problem *problem;
    size_t P;
    int32_t *to;    /* [P] */
    size_t nearest; /* the least of distances_at */
} Distances;

Distances *distances_new(const Problem *problem, size_t P, const uint8_t *word, const Job *job,
                         GError **error);
void distances_free(Distances *distances);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Distances, distances_free)

/* The word's `bit` has just been flipped to `value`. */
void distances_flip(Distances *distances, Bit bit, uint8_t value, const Job *job);

/* Whether the model is symmetric and the negative of pattern μ is nearer than the pattern. */
static inline bool distances_negated(const Distances *distances, size_t mu)
{
    Model model = distances->problem->model;
    return model_symmetric(model) && 2 * (size_t)distances->to[mu] > model.n;
}

/* The distance to the nearer of those two. */
static inline size_t distances_at(const Distances *distances, size_t mu)
{
    size_t plain = (size_t)distances->to[mu];
    return distances_negated(distances, mu) ? distances->problem->model.n - plain : plain;
}
