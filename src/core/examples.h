/* What the examples alone account for. At a→1 a set survives while it is even on every difference
 * ξ^μ + ξ^1, so only the differences that are independent of earlier ones matter. Their number
 * among the first P patterns is the depth of P. */
#pragma once

#include "core/job.h"
#include "core/problem.h"

typedef struct {
    /* The first pattern and each later one whose difference is independent, in order. At a→1 its
     * first depth + 1 patterns teach exactly what the first P of the original do. */
    Problem reduced;
    size_t rank;      /* the greatest depth */
    size_t *arrivals; /* [rank + 1], the least P of each depth */
    size_t
        ones_depth; /* the least depth whose differences span the all-ones word, or SIZE_UNKNOWN */
} Examples;

Examples *examples_new(const Problem *problem, const Job *job, GError **error);
void examples_free(Examples *examples);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Examples, examples_free)

size_t examples_depth(const Examples *examples, size_t P);

/* The dimension of the differences, with the all-ones word if the model is symmetric. At a→1 it
 * is a floor under k̂. */
size_t examples_floor(const Examples *examples, size_t depth);

/* The P - 1 differences of the first P patterns. At a→1 a set survives if its columns here sum to
 * zero. They are independent if `patterns` are those of a reduced problem. */
Patterns *examples_differences(const Patterns *patterns, size_t P, GError **error);
