/* The Krawtchouk sums behind finder_macwilliams. */
#pragma once

#include "core/base.h"

/* [n + 1] values modulo 2^128, for g_free. Entry j is the sum, over the sets of order, order-2, ...
 * of n bits, the empty one included, of their sign on a word of weight j: the sum over those
 * weights w of [x^w] (1+x)^(n-j) (1-x)^j. */
Count *macwilliams_sums(size_t n, unsigned order);
