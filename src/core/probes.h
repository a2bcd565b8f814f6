/* Codewords that the memory has not been shown, for testing it. */
#pragma once

#include "core/truth.h"

/* `count` uniform codewords that are none of the first P patterns, nor their negatives if the model
 * is symmetric. They are the same words at every P, except that one which has been seen gives its
 * place to another. No two are alike, or negatives under the symmetry, so a tiny code gives fewer
 * as it runs out, and at last none. */
Patterns *probes_unseen(const Truth *truth, const Problem *problem, size_t P, RngKey key,
                        RngPurpose purpose, size_t count, GError **error);
