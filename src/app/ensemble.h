/* PART_ENSEMBLE: trials 1, 2, ... of the scene's settings, as many as have finished, all at the
 * same values of P. The first is the run that the other views show. */
#pragma once

#include "app/run/trial.h"

enum { ENSEMBLE_MEASURES = MEASURE_COUNTS | MEASURE_DESCENTS };
