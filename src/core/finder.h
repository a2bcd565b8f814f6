/* Ways of finding the surviving couplings without storing the tensor. Callers describe what they
 * want in a Query; finder_run picks the cheapest method that can answer it. */
#pragma once

#include "core/job.h"
#include "core/problem.h"
#include "core/span.h"

typedef enum {
    SETS_NONE,
    SETS_SPANNING, /* enough survivors to span them all, repeats allowed; one time only */
    SETS_EVERY,    /* once each, every set that survives at any of times[sets_from ..] */
} SetsWanted;

typedef struct {
    const Problem *problem;
    const size_t
        *times; /* values of P: strictly ascending, from 1, at most problem->patterns->count */
    size_t time_count;
    Count *counts; /* if not NULL, receives the number of survivors at each time */
    SetsWanted sets;
    size_t sets_from;

    const Bit *through; /* if not NULL, only sets that hold this bit count or are emitted */

    /* For latent discovery; never together with counts. finder_run filters by the first two, and
     * a finder may use them to skip work. */
    unsigned weight;        /* if not 0, only sets of exactly this many bits */
    const Span *exclude;    /* if not NULL, only sets outside this span */
    const double *priority; /* if not NULL, [model.n]: how likely each bit is in a wanted set */

    RngKey key;       /* for a random search */
    bool needs_exact; /* rules out a random search */
    bool hurried;     /* one of many queries: takes a random search wherever that is cheaper */
} Query;

/* Whether a set, with or without the clamp, passes the query's weight and exclusion. */
bool query_wants(const Query *query, Set set);

/* Takes one survivor, in no particular order. Never called concurrently. Returning false asks for
 * no more sets; counts are still completed. */
typedef struct {
    bool (*take)(void *context, Set set);
    void *context;
    GError **failure; /* unless NULL, where `take` says why it failed; finder_run passes that on */
} Sink;

typedef struct {
    const char *name;
    bool exact; /* false if it may miss sets; those that it does report are certain */

    /* Estimated seconds on one core, whatever job->threads and job->path are, so that the choice
     * is the same everywhere. INFINITY if it cannot answer the query within job->memory. */
    double (*cost)(const Query *query, const Job *job);

    /* Works on all of problem->patterns' columns, with sets of m, m-2, ... of them: the clamp is a
     * column like any other, and may be in the counts and in emitted sets. Here, and only here,
     * the sink may be called from several threads at once. */
    bool (*run)(const Query *query, Sink sink, const Job *job, GError **error);
} Finder;

extern const Finder finder_matching, finder_majority, finder_macwilliams, finder_scan,
    finder_information_sets;

/* The cheapest finder for the query and, unless NULL, its cost; or NULL and GROK_ERROR_REACH. */
const Finder *finder_choose(const Query *query, const Job *job, double *seconds, GError **error);

/* Runs `finder` with the clamp taken out of counts and sets, the query's filters applied and the
 * sink serialised. */
bool finder_run(const Finder *finder, const Query *query, Sink sink, const Job *job,
                GError **error);
