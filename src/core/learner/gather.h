/* Running a finder for the learner: into a list, or into a span. */
#pragma once

#include "core/finder.h"

/* The cheapest finder's estimate in seconds, or INFINITY. */
double gather_cost(const Query *query, const Job *job);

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

/* Grows `span` to hold the survivors at P, stopping if its rank reaches `ceiling`, which it cannot
 * pass. Clears `exact` if some may be missing. Unless NULL, `basis` receives each set that raised
 * the rank; those do not depend on the number of threads. */
typedef struct {
    Span *span;
    size_t ceiling;
    bool exact;
    Sets *basis;
} Spanning;
Query gather_span_query(const Problem *problem, const size_t *P, RngKey key);
bool gather_span(const Query *query, Spanning *spanning, const Job *job, GError **error);

/* Adds one set, as gather_span does when a basis is wanted. */
bool gather_basis_set(Spanning *spanning, Set set, GError **error);
