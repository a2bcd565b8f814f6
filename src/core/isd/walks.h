/* Runs walks on all threads until so many in a row have brought nothing new that nothing is likely
 * to be left. A walk depends on its number alone, and the results are taken in that order. */
#pragma once

#include "core/isd/harvest.h"
#include "core/isd/tableau.h"

/* Estimated seconds, on one core, of walks_run if there are `sets` sets to find. If `enough` is
 * finite, the search is taken to end once it has that many. */
double walks_seconds(const Query *query, const Columns *columns, size_t rank, bool aimed,
                     double sets, double enough);

/* Feeds the harvest with survivors of at most `weight` bits. */
bool walks_run(const Query *query, const Columns *columns, const Tableau *start, unsigned weight,
               Harvest *harvest, const Job *job, GError **error);
