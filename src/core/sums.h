/* Whether words are sums of other words. */
#pragma once

#include "core/examples.h"

/* Sets is_sum[μ] to whether word μ, cut or padded to the generators' length, is in their span. */
bool sums_of(const Patterns *generators, const Patterns *words, bool *is_sum, const Job *job,
             GError **error);

/* The same for the affine span of the examples at this depth and, if the model is symmetric, its
 * negative. At a→1 those words satisfy every survivor, so they are ground states. */
bool sums_of_examples(const Examples *examples, size_t depth, const Patterns *words, bool *is_sum,
                      const Job *job, GError **error);
