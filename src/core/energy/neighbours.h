/* The fields at a→1 on a few bits of 64 words, at every depth from one on, for about the price of
 * finding the survivors through one bit. No set is stored. */
#pragma once

#include "core/examples.h"

enum { NEIGHBOURS_BATCH = 16, NEIGHBOURS_MAX_DEPTH = 64 - NEIGHBOURS_BATCH };

typedef struct {
    Bit bits[NEIGHBOURS_BATCH];
    size_t depth;
    /* From `depth` on: the words whose energy falls if one of the bits is flipped. */
    uint64_t unstable[NEIGHBOURS_MAX_DEPTH + 1];
} Neighbours;

/* Estimated seconds for neighbours_test if `sets` survive through each bit; INFINITY if it does
 * not fit. */
double neighbours_cost(const Examples *examples, size_t depth, double sets, const Job *job);

/* Fills in `unstable`; bit μ of words[i] is bit i of word μ. Gives up, returning false, if the bits
 * lie in more than `most` survivors each on average, if memory runs out, or if cancelled. */
bool neighbours_test(Neighbours *neighbours, const Examples *examples, const uint64_t *words,
                     size_t most, const Job *job);
