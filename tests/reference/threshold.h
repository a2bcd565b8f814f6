/* Random cases for the tests of thresholded memories, crowded around the edges of the kernels. */
#pragma once

#include "core/job.h"
#include "core/problem.h"
#include "core/rng.h"

/* Any order to 8 and any threshold, with at most about `couplings` couplings. */
Model threshold_model(Rng *rng, double couplings);

/* A value of P: often next to a multiple of 8 or 64, or to the most that a byte counts. */
size_t threshold_time(Rng *rng);

/* A few threads, and sometimes so little memory that nothing optional is tabulated. */
Job threshold_job(Rng *rng, CpuPath path);
