/* Running a finder for the learner: into a list, or into a span. */
#pragma once

#include "core/finder.h"

/* The cheapest finder's estimate in seconds, or INFINITY. */
double gather_cost(const Query *query, const Job *job);

/* A wait, in seconds on one core, that is always worth making for an exact answer. */
#define CERTAINTY_SECONDS 2.0

/* Rules out a random search if an exact one costs at most `seconds`. */
void gather_prefer_exact(Query *query, double seconds, const Job *job);

/* How many sets of this model a list can hold and still be worked on within the budget. */
size_t gather_capacity(Model model, const Job *job);

typedef struct {
    Sets *sets; /* in no particular order; NULL if none were asked for or there were too many */
    bool exact;
} Listing;

/* Answers the query with `finder`, or with the cheapest if that is NULL, keeping up to `most`
 * sets. The caller frees listing->sets. */
bool gather_list(const Finder *finder, const Query *query, size_t most, Listing *listing,
                 const Job *job, GError **error);

/* A span that grows to hold the survivors at one P. */
typedef struct {
    Span *span;
    size_t n;
    size_t ceiling; /* a rank that it cannot pass, so that the search may stop there */
    bool exact;     /* cleared if some survivors may be missing */
    Sets *basis;    /* unless NULL, receives the sets that raise the rank, alike on any machine */
} Spanning;

Query gather_span_query(const Problem *problem, const size_t *P, RngKey key);
bool gather_span(const Query *query, Spanning *spanning, const Job *job, GError **error);

/* The same from a list, of which it reads the sets from `first` up to `end`. Leaves `exact`. */
bool gather_span_listed(const Sets *sets, size_t first, size_t end, Spanning *spanning,
                        const Job *job, GError **error);
