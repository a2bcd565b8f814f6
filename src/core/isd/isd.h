/* Information-set decoding: finder_information_sets.
 *
 * At a→1 a set survives if its columns of the pattern differences sum to zero. The search writes
 * all columns in a random basis of r of them, where a survivor with at most two bits outside the
 * basis shows at once, and keeps changing the basis. What it reports is certain. It is not told how
 * much there is to find: it stops after a run of tries so long, and so fruitless, that one more
 * survivor would have shown but for a chance of ISD_MISS_PROBABILITY.
 *
 * That chance is worked out for the heaviest set allowed, placed on the bits that were least often
 * in the basis, taking bits to enter it independently. With Query.priority it is for a typical
 * set, whose bits are drawn in proportion to their priority; a bit of priority 0 is left out.
 *
 * Sets reach the sink one at a time, soon after they are found, in an order that depends on the
 * query alone. */
#pragma once

#define ISD_MISS_PROBABILITY 1e-6
