/* How far exact energies go. */
#pragma once

#include "core/problem.h"

#include <math.h>

/* Whether the energy fits in a Wide even if every tuple of Eq. 5 has full strength. */
static inline bool reach_covers_all_tuples(const Problem *problem, size_t P)
{
    double tuples = pow((double)problem->patterns->n, problem->model.m);
    return tuples * (double)model_unit(problem->model, P) < 0x1p127;
}
