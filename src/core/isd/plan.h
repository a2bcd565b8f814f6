/* How hard a survivor is to find, and the settings that find it soonest.
 *
 * The search is a sequence of independent walks. A walk draws a whole basis and looks, then redraws
 * a part of it before each further look. */
#pragma once

#include "core/isd/tableau.h"

typedef struct {
    size_t rank, slots; /* both at least 1 */
    unsigned weight;    /* bits of the set sought, without the target; at most rank + 1 */
    double share;       /* the chance that one of its bits is in the basis */
} Sought;

typedef struct {
    unsigned window; /* rows on which a pair of slots must cancel */
    size_t redrawn;  /* rows drawn again between looks */
    size_t looks;    /* in a walk */
    double seconds;  /* of a walk, estimated */
} Plan;

Plan plan_choose(Sought sought);

/* Takes one walk, and returns what tableau_look found of at most `weight` bits. */
GArray *plan_walk(Plan plan, Tableau *tableau, Urn urn, unsigned weight, Rng *rng, const Job *job);

/* The chance that one walk finds the set. */
double plan_chance(Plan plan, Sought sought);

/* How many walks miss the set with ISD_MISS_PROBABILITY. */
double plan_patience(Plan plan, Sought sought);
