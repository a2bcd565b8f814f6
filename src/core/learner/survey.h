/* What is known at a→1 of the survivors, or of those through one bit. Survivors only ever die, so
 * a search at one depth answers for every later one: a survey is counts for the first depths and a
 * list for the last. */
#pragma once

#include "core/learner/gather.h"

typedef struct {
    Problem problem; /* at a→1, and reduced: depth d is its first d + 1 patterns */
    RngKey key;
    Bit through; /* or BIT_NONE */
    size_t depths;
    size_t *times; /* [depths]: 1, 2, ... */

    size_t counted; /* the depths below this have been counted */
    Count *counts;  /* [depths] */

    size_t listed;  /* the depths from this on are in the list; `depths` if none are */
    Listing list;   /* the survivors at that depth, longest-lived first */
    size_t *living; /* [depths]: how many of them reach each depth */
    size_t crowded; /* the depths below this have too many survivors to keep */
} Survey;

/* Shares the problem's patterns, of which the first `depths` are used. */
Survey *survey_new(Problem problem, size_t depths, Bit through, RngKey key);
void survey_free(Survey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)

/* The number of survivors at a depth, or COUNT_UNKNOWN, and whether none can be missing. */
Count survey_count(const Survey *survey, size_t depth);
bool survey_is_exact(const Survey *survey, size_t depth);

/* How many survivors uniformly random patterns would leave. */
double survey_expected(const Survey *survey, size_t depth);

/* The most sets that a survey keeps, and the depth from which it expects to keep them all: about
 * the last at which junk still spans everything that the examples allow. */
size_t survey_capacity(const Survey *survey, const Job *job);
size_t survey_sparse_depth(const Survey *survey);

/* Up to this depth, counting costs next to nothing and needs little memory. */
enum { SHALLOW_DEPTH = 20 };

/* One search: counts for the depths below `counted`, and a list from `listed`. */
typedef struct {
    size_t counted; /* 0 for none */
    size_t listed;  /* SIZE_UNKNOWN for none */
} Search;

/* A search is exact if that costs at most CERTAINTY_SECONDS. */
bool survey_would_guess(const Survey *survey, Search search, const Job *job);
double survey_cost(const Survey *survey, Search search, const Job *job);
/* With `finder`, or the cheapest if that is NULL. */
bool survey_search(Survey *survey, Search search, const Finder *finder, const Job *job,
                   GError **error);

/* The survivors at a depth, as gather_list gives them. Searches only if it must, and exactly if
 * that costs at most `patience` seconds. */
bool survey_list(Survey *survey, size_t depth, size_t most, double patience, Listing *listing,
                 const Job *job, GError **error);
double survey_list_cost(const Survey *survey, size_t depth, double patience, const Job *job);

void survey_forget_list(Survey *survey);

/* Reorders sets longest-lived first, and writes to living[d] how many reach depth d. */
Sets *survey_by_lifetime(const Survey *survey, const Sets *sets, size_t *living, const Job *job,
                         GError **error);
