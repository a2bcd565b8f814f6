/* Choosing which of a code's bits the learner does not get to see. */
#pragma once

#include "core/code.h"

/* If `depth` is 0, draws `count` of the bits uniformly. Otherwise draws a tree of that many levels
 * which 3-shadows reveal one level a round, leaves first: every inner node shares all but two of
 * its checks with one neighbour each. That needs bits in four checks or more.
 * Returns the *hidden_count bits, ascending, for g_free. */
Bit *hide_choose(const Code *code, size_t depth, size_t count, RngKey key, size_t *hidden_count,
                 GError **error);
