/* Two ways to the histogram. Each adds to bins[P + 1] every non-empty set of m, m-2, ... columns,
 * the clamp being a column like any other. Costs are as for histogram_cost. */
#pragma once

#include "core/histogram.h"

double histogram_scan_cost(const Problem *problem, size_t P, const Job *job);
bool histogram_scan(const Problem *problem, size_t P, Count *bins, const Job *job, GError **error);

double histogram_transform_cost(const Problem *problem, size_t P, const Job *job);
bool histogram_transform(const Problem *problem, size_t P, Count *bins, const Job *job,
                         GError **error);
