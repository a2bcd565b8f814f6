/* Data in which most columns are the same, up to sign. Half-sets of those would crowd one bucket of
 * the matching finder, so finder_majority counts around them. */
#pragma once

#include "core/problem.h"

/* How many survivors at a→1 are made of such columns alone, at least, after P patterns. */
double majority_sets(const Problem *problem, size_t P);
