/* One question to the finders, as latent discovery puts it. */
#pragma once

#include "core/finder.h"

typedef struct {
    const Patterns *columns; /* all of their patterns count */
    Model model;             /* over the first model.n columns */
    const Bit *through;      /* these four are as in Query */
    unsigned weight;
    const Span *exclude;
    RngKey key;

    /* If not NULL, [model.n]: how many checks each bit seems to lack. Unless searching all bits
     * alike takes less than `thorough` seconds, those that lack none are left out. */
    const double *deficits;
    double thorough;

    double patience; /* seconds, past which it is out of reach */
    size_t most;     /* sets, past which it is a flood */

    /* If not NULL, sets in set_compare order that are not to be reported again. A random search
     * then hands back a batch at a time, since what is learned from one makes the next cheaper. */
    const Sets *had;
} Search;

typedef enum {
    SEARCH_EXACT,    /* these are all */
    SEARCH_PROBABLE, /* all, unless a random search was unlucky */
    SEARCH_GUIDED,   /* the same, among the bits with a deficit */
    SEARCH_BATCH,    /* there may be many more */
    SEARCH_FLOOD,
    SEARCH_REACH,
} SearchEnd;

/* Returns the sets found, in set_compare order; none after a flood or out of reach. */
Sets *search_run(const Search *search, SearchEnd *end, const Job *job, GError **error);

/* Estimated seconds on one core. */
double search_cost(const Search *search, const Job *job);

/* For a search that is out of reach: about the most bits on which it would take a few seconds. */
size_t search_fitting_length(const Search *search, const Job *job);
