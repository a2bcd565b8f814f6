/* The distribution of T over all couplings, surviving or not. */
#pragma once

#include "core/job.h"
#include "core/problem.h"

/* Estimated seconds on one core; INFINITY if out of reach. */
double histogram_cost(const Problem *problem, size_t P, const Job *job);

/* Returns [P + 1] counts, for g_free: entry j is the number of couplings that are odd on exactly j
 * of the first P patterns, so that T = 1 - 2j/P. */
Count *histogram_of(const Problem *problem, size_t P, const Job *job, GError **error);
