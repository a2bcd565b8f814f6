/* What the paper predicts, for drawing beside what a run measures. P is at least 1. */
#pragma once

#include "core/problem.h"

/* The chance that a junk coupling is odd on exactly j of P patterns: C(P, j) / 2^P. */
double theory_binomial(size_t P, size_t j);

/* The chance that one junk coupling survives: 2^-(P-1) at a→1 (Lemma B.4), else both tails of
 * the binomial. */
double theory_survival(Model model, size_t P);

/* The expected number of junk couplings that survive (Eq. B.97). */
double theory_junk(Model model, size_t P);

/* k̂ while memorizing: P for even m and P-1 for odd (Theorem B.5), or 2^(P-1) for m=2 (Eq. B.88).
 * A clamp takes away the all-ones word. Once a is low enough to forgive an odd pattern, dense junk
 * leaves nothing but that word. At most n. */
double theory_memorized(Model model, size_t P);

/* The larger of that and k less the expected junk (Eq. B.93); at most k. */
double theory_k_hat(Model model, size_t k, size_t P);

/* P* = (m-1)·log₂n, Eq. 19. */
double theory_asymptotic_transition(Model model);

/* Where Eq. B.93 overtakes Theorem B.5 at this size: the first P whose expected junk is below
 * k - P, or for a<1 below k - theory_memorized. Zero if there is none: too small to grok. */
size_t theory_transition(Model model, size_t k);

/* The least P that meets Eq. B.79 with ε=0.01, or n^(m-1) at a=0; at most MAX_PATTERNS. */
size_t theory_bound(Model model);

/* The least P that meets Eq. 28, for discovering latents; at most MAX_PATTERNS. */
size_t theory_latent_bound(Model model);

/* The mean T of a true check when each bit is flipped with probability ε: (1-2ε)^weight. */
double theory_noisy_mean(unsigned weight, double noise);

/* The highest short decimal a at which n true checks of weight m all outlast the junk in about 99
 * runs of 100. Higher would be faster, but would lose checks. 1 without noise. */
Fraction theory_threshold_for_noise(size_t n, unsigned m, double noise);
