/* Codewords that the memory has not been shown, for testing it. */
#pragma once

#include "core/truth.h"

/* `count` uniform codewords that are none of the first P patterns, nor their negatives if the model
 * is symmetric. They are the same words at every P, except that one which has been seen gives its
 * place to another. Only a tiny code, with fewer than `count` unseen words left, gives fewer. */
Patterns *probes_unseen(const Truth *truth, const Problem *problem, size_t P, RngKey key,
                        RngPurpose purpose, size_t count, GError **error);
