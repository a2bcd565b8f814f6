/* Which words are local minima of the learned energy: the train and test accuracy.
 *
 * The answers are those of landscape_minima, but at a→1 most need no landscape. A sum of examples
 * is a ground state, and while junk is dense the couplings of a few bits show that any other word
 * is unstable. Their verdicts are kept, so it is cheapest to go through P in ascending order. */
#pragma once

#include "core/learner.h"

typedef struct Stability Stability;

/* `learner` must outlive the result, which is used by the learner's thread. */
Stability *stability_new(Learner *learner);
void stability_free(Stability *stability);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stability, stability_free)

/* Sets is_minimum[μ] to whether no single flip lowers the energy of word μ after P patterns.
 * Fails with GROK_ERROR_REACH if that cannot be settled for every word. */
bool stability_test(Stability *stability, size_t P, const Patterns *words, bool *is_minimum,
                    const Job *job, GError **error);
