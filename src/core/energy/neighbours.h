/* The survivors at a→1 through each of several bits, for about the price of one bit's. */
#pragma once

#include "core/examples.h"

enum { NEIGHBOURS_BATCH = 16 };

/* Estimated seconds for neighbours_find if `sets` survive through each bit; INFINITY if it does
 * not fit. */
double neighbours_cost(const Examples *examples, size_t depth, double sets, const Job *job);

/* Adds to found[i] the survivors at this depth that hold bits[i], without the clamp. Fails with
 * GROK_ERROR_REACH if a bit has more than `most`. */
bool neighbours_find(const Examples *examples, size_t depth, const Bit bits[NEIGHBOURS_BATCH],
                     size_t most, Sets *const found[NEIGHBOURS_BATCH], const Job *job,
                     GError **error);
