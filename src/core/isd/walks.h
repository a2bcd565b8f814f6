/* Runs walks on all threads until so many in a row have brought nothing new that nothing is likely
 * to be left. A walk depends on its number alone, and the results are taken in that order. */
#pragma once

#include "core/isd/harvest.h"
#include "core/isd/tableau.h"

/* What an estimate of the search's time assumes. */
typedef struct {
    size_t rank;
    unsigned weight;
    bool aimed;    /* the last column is the target */
    double sets;   /* how many there are to find */
    double enough; /* the search ends once it has this many; may be INFINITY */
} Outlook;

/* Estimated seconds of walks_run on one core. */
double walks_seconds(const Query *query, const Columns *columns, Outlook outlook);

/* Feeds the harvest with survivors of at most `weight` bits. */
bool walks_run(const Query *query, const Columns *columns, const Tableau *start, unsigned weight,
               Harvest *harvest, const Job *job, GError **error);
