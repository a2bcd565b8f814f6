/* What the memory has learned after P patterns. A Learner answers from one Problem, choosing the
 * method and remembering what makes later questions cheap. One thread uses it at a time. */
#pragma once

#include "core/examples.h"
#include "core/rng.h"

typedef struct Learner Learner;

typedef struct {
    Count couplings; /* survivors, or COUNT_UNKNOWN if out of reach */
    size_t k_hat;    /* Eq. 18, or SIZE_UNKNOWN */
    size_t k_floor;  /* the dimension that the examples alone account for */
    bool exact;      /* false if a random search may have missed sets */
} Learned;

/* `problem` must outlive the learner. `key` seeds any random search. */
Learner *learner_new(const Problem *problem, RngKey key);
void learner_free(Learner *learner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Learner, learner_free)

const Problem *learner_problem(const Learner *learner);

/* The span of all the problem's patterns. The learner owns it. */
const Examples *learner_examples(Learner *learner, const Job *job, GError **error);

/* Estimated seconds on one core for learner_curve; INFINITY if nothing is in reach. */
double learner_cost(const Learner *learner, const size_t *times, size_t count, const Job *job);

/* Fills out[i] for P = times[i], ascending. Values out of reach are left unknown; it fails with
 * GROK_ERROR_REACH, before any work, only if all of them are. Within a range, a P that would take
 * minutes, and far longer than the ends do, is also left unknown: ask for it alone. */
bool learner_curve(Learner *learner, const size_t *times, size_t count, Learned *out,
                   const Job *job, GError **error);

/* Every survivor at P, in set_compare order. Fails with GROK_ERROR_REACH, soon, if there are more
 * than `most` or than the memory budget holds. `exact` may be NULL. */
Sets *learner_list(Learner *learner, size_t P, size_t most, bool *exact, const Job *job,
                   GError **error);

/* The same for a computation: in no order, and by an exact search unless that takes seconds. */
Sets *learner_gather(Learner *learner, size_t P, size_t most, const Job *job, GError **error);

/* Estimated seconds on one core that learner_gather would search: 0 if it need not, INFINITY if it
 * cannot. `sets` receives the number of survivors if that is known, else the expected junk. */
double learner_list_cost(const Learner *learner, size_t P, double *sets, const Job *job);

/* At a→1, the survivors that lie among `columns`, where the clamp is a column like any other. They
 * come in no order, as sets of places in `columns`. */
Sets *learner_among(Learner *learner, size_t P, Set columns, const Job *job, GError **error);
double learner_among_cost(Learner *learner, size_t P, Set columns, const Job *job);

/* The learned code at P: a basis of the survivors' span, lightest sets first. */
Sets *learner_basis(Learner *learner, size_t P, const Job *job, GError **error);

/* Up to `few` survivors that hold `bit`, and in `total` (unless NULL) how many there are in all,
 * or COUNT_UNKNOWN. If there are no more than `few`, all are returned. Otherwise the choice looks
 * random and is stable: no later pattern has a say, and a set once shown stays while it survives
 * (below a=1, unless one that had died returns). A search that would take more than seconds is
 * left out; the total is then unknown, and sets may be missing. */
Sets *learner_around(Learner *learner, size_t P, Bit bit, size_t few, Count *total, const Job *job,
                     GError **error);
