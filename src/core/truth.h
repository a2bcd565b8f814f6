/* The true code, as the teacher and the scorer know it. Nothing here reaches the learner. */
#pragma once

#include "core/code.h"
#include "core/learner.h"

typedef struct Truth Truth;

/* A code without checks stands for uniformly random bits. The result never changes, and `code`
 * must outlive it. */
Truth *truth_new(const Code *code, const Job *job, GError **error);

/* The same source seen through other columns, as in patterns_derive: with bits hidden, or with
 * latents appended. `truth` must outlive the result. */
Truth *truth_derive(const Truth *truth, const Sets *columns, const Job *job, GError **error);
void truth_free(Truth *truth);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Truth, truth_free)

size_t truth_k(const Truth *truth);

/* Whether the set is even on every codeword: it lies in the row space of H. */
bool truth_holds(const Truth *truth, Set set);

/* Sets `obeyed` to whether each true set has one parity on all the patterns: they are codewords,
 * or lie in one coset. Columns past the code's length are ignored. */
bool truth_obeyed(const Truth *truth, const Patterns *patterns, bool *obeyed, const Job *job,
                  GError **error);

/* `count` uniform codewords. Drawing more of them leaves the earlier ones as they were. */
Patterns *truth_draw(const Truth *truth, RngKey key, RngPurpose purpose, size_t count,
                     GError **error);

/* A basis of the code, as k patterns; NULL for random bits. */
const Patterns *truth_basis(const Truth *truth);
