/* One pass of the matching finder: all the half-sets of one weight, bucket by bucket. */
#pragma once

#include "core/finder.h"

typedef struct {
    const Patterns *signatures; /* the differences, for the columns in play */
    const uint64_t *target;     /* if not NULL, what a set's signature must be in place of zero */
    unsigned weight;
    SetsWanted sets;   /* SETS_SPANNING may add lighter sets, and holds at every depth it covers */
    size_t sets_depth; /* sets that live this long are emitted */
    Sink sink;
} Pass;

/* Estimated seconds on one core, emitting aside, or INFINITY if it does not fit. Of
 * pass->signatures, reads only the sizes. Only `share` of the buckets are visited. */
double pass_cost(const Pass *pass, double share, const Job *job);

/* Unless NULL, pairs[d] receives, for each depth d, how many ordered pairs of distinct halves
 * agree that far. Sets pass->sets to SETS_NONE if the sink wants no more. */
bool pass_run(Pass *pass, Count *pairs, const Job *job, GError **error);
