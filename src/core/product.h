/* Adding sums of a few rows to many vectors over GF(2), by the method of the four Russians. */
#pragma once

#include "core/job.h"

/* `count` vectors, each `stride` words after the one before. */
typedef struct {
    uint64_t *data;
    size_t count, stride;
} Vectors;

static inline uint64_t *vectors_at(Vectors vectors, size_t index)
{
    return vectors.data + index * vectors.stride;
}

/* Adds to targets[i] each row j for which bit j of choices[i] is set. There are at most 64 rows,
 * and only their first `words` words are added. Stops halfway if the job is cancelled. */
void product_add(Vectors targets, const uint64_t *choices, Vectors rows, size_t words,
                 const Job *job);
