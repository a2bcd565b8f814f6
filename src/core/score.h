/* Marks a learner's survivors against the true code. Nothing here reaches the learner. */
#pragma once

#include "core/truth.h"

typedef enum { PHASE_MEMORIZING, PHASE_GROKKING, PHASE_INCOMPLETE, PHASE_LEARNED } Phase;

/* "memorizing", "grokking", "incomplete" or "learned". */
const char *phase_name(Phase phase);

/* Without junk: learned if k̂ = k, else incomplete. Otherwise grokking if the test accuracy is above
 * 1/4 or k̂ is above what the examples alone account for, else memorizing. What is not known is
 * passed as COUNT_UNKNOWN, SIZE_UNKNOWN or NAN. */
Phase score_phase(const Learned *learned, Count junk, size_t k, double test_accuracy);

typedef struct Scorer Scorer;

/* Both must outlive the scorer, which is used by the learner's thread. */
Scorer *scorer_new(const Truth *truth, Learner *learner);
void scorer_free(Scorer *scorer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scorer, scorer_free)

/* Sets out[i] to the number of true survivors at P = times[i], or COUNT_UNKNOWN if that is out of
 * reach. `learned` is learner_curve's answer for the same times; out[i] never exceeds its count. */
bool scorer_true_counts(Scorer *scorer, const size_t *times, size_t count, const Learned *learned,
                        Count *out, const Job *job, GError **error);

/* Every true coupling, surviving or not, in set_compare order. The scorer owns the list. Fails
 * with GROK_ERROR_REACH if there are too many. */
const Sets *scorer_true_sets(Scorer *scorer, const Job *job, GError **error);

/* The end of learning: sets P to the first one up to `limit` without junk, or else to `limit`,
 * which is at most the number of patterns. Where junk is out of reach it is taken to be there. */
bool scorer_first_clean(Scorer *scorer, size_t limit, size_t *P, const Job *job, GError **error);
