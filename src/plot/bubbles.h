/* Charts of many trials against P, for the Ensemble view and the figures alike. `trials` holds
 * Trial pointers, at least one, all measured at the same values of P. */
#pragma once

#include "app/run/trial.h"
#include "plot/chart.h"

/* One number of a trial at its i-th P, or NAN. */
typedef double (*Reading)(const Trial *trial, size_t i);
double reading_k_hat(const Trial *trial, size_t i);
double reading_f_flip(const Trial *trial, size_t i);
double reading_f_new(const Trial *trial, size_t i);

/* An empty chart over the trials' values of P. */
Chart *bubbles_chart(const GPtrArray *trials, Axis y);

/* k̂ in bubbles over its theory; with a `k` that is not SIZE_UNKNOWN, that too. `levels` is how
 * many values the height can tell apart. */
Chart *bubbles_of_dimension(const GPtrArray *trials, size_t k, size_t levels, bool labelled);

/* f_flip or f_new in bubbles. */
Chart *bubbles_of_fraction(const GPtrArray *trials, Reading reading, const char *name, size_t k,
                           size_t levels, bool labelled);

/* The share of each verdict that occurs. Only one who `knows` the code can tell another codeword
 * from a trap. */
Chart *bubbles_of_verdicts(const GPtrArray *trials, bool knows);

/* Rules where theory puts the transition, as far as they are on the axis. */
void bubbles_add_transition(Chart *chart, const GPtrArray *trials, size_t k, bool labelled);

/* The mean over the trials, as a line. */
Series *bubbles_add_mean(Chart *chart, const GPtrArray *trials, Reading reading, Role role,
                         const char *label);
