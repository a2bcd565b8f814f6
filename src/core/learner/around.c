/* A stable few of the survivors through one bit.
 *
 * Sets are put in an order that depends on no pattern, and the first survivors are shown. The
 * order begins with a fixed random walk, which finds survivors at once while they are dense; every
 * other set follows by its hash, and that part needs a list, which by then is short. */
#include "core/learner/state.h"
#include "core/subsets.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_STEPS = 1 << 20, MAX_LISTED = 1 << 21 };

/* What one search may cost, in seconds on one core. */
static const double BUDGET = 5;

typedef struct {
    Learner *learner;
    size_t P;
    Bit bit;
    size_t few;
    Sets *shown;
} View;

static uint64_t set_hash(Set set)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < set.weight; i++)
        hash = rng_mix(hash + set.bits[i] + 1);
    return hash;
}

static bool show(const View *view, Set set, GError **error)
{
    set = model_without_clamp(view->learner->problem->model, set);
    for (size_t i = 0; i < view->shown->count; i++) {
        if (set_compare(sets_at(view->shown, i), set) == 0)
            return true;
    }
    return sets_add(view->shown, set, error);
}

/* The columns by how their signatures begin, each chain in descending order. */
typedef struct {
    uint64_t *begins; /* [columns] */
    Bit *next;        /* [columns] */
    Bit *chains;      /* [2^bits] */
    unsigned bits;
} Index;

static size_t chain_of(const Index *index, uint64_t begin)
{
    return rng_mix(begin) >> (64 - index->bits);
}

static Index index_columns(const View *view)
{
    const Examples *examples = view->learner->examples;
    const Patterns *patterns = examples->reduced.patterns;
    uint64_t mask = bits_mask(examples_depth(examples, view->P) + 1, 0);
    unsigned bits = g_bit_storage(patterns->n) + 3;
    Index index = {g_new(uint64_t, patterns->n), g_new(Bit, patterns->n),
                   g_new(Bit, (size_t)1 << bits), bits};
    memset(index.chains, 0xff, sizeof(Bit) << bits);
    for (Bit bit = 0; bit < patterns->n; bit++) {
        uint64_t word = patterns_column(patterns, bit)[0];
        index.begins[bit] = (word ^ -(word & 1)) & mask;
        Bit *chain = &index.chains[chain_of(&index, index.begins[bit])];
        index.next[bit] = *chain;
        *chain = bit;
    }
    return index;
}

/* At a strict time a step draws all of a set but its highest other bit, and looks that one up. Of
 * several it takes one, so that the sets shown have little in common. */
static bool complete(const View *view, const Index *index, Bit *stem, size_t count, GError **error)
{
    uint64_t begin = index->begins[view->bit];
    for (size_t i = 0; i < count; i++)
        begin ^= index->begins[stem[i]];
    Bit last = index->chains[chain_of(index, begin)];
    while (last != BIT_NONE && index->begins[last] != begin)
        last = index->next[last];
    if (last == BIT_NONE)
        return true;
    Set others = set_of(stem, count);
    Bit room[3][MAX_ORDER];
    Set rest = set_sum(others, (Set){&view->bit, 1}, room[0]);
    Set best = {NULL, 0};
    for (; last != BIT_NONE && (others.weight == 0 || last > others.bits[others.weight - 1]);
         last = index->next[last]) {
        Set set = set_sum(rest, (Set){&last, 1}, room[best.bits == room[1] ? 2 : 1]);
        if (last != view->bit && (best.bits == NULL || set_hash(set) < set_hash(best)) &&
            problem_survives(view->learner->problem, set, view->P))
            best = set;
    }
    return best.bits == NULL || show(view, best, error);
}

static bool walk(const View *view, const Job *job, GError **error)
{
    const Problem *problem = view->learner->problem;
    size_t columns = problem->patterns->n;
    bool strict = model_strict(problem->model);
    size_t drawn = problem->model.m - 1 - strict;
    if (columns < 2)
        return true;
    double steps = MIN(MAX_STEPS, 8 * sqrt(subsets_estimate(columns, problem->model.m - 2)));
    Index index = strict ? index_columns(view) : (Index){0};
    Rng rng = rng_stream(view->learner->key, RNG_SHOWN, view->bit);
    bool sound = true;
    for (size_t step = 0; sound && step < (size_t)steps && view->shown->count < view->few; step++) {
        Bit bits[MAX_ORDER];
        for (size_t i = 0; i < drawn; i++) {
            bits[i] = (Bit)rng_below(&rng, columns - 1);
            bits[i] += bits[i] >= view->bit;
        }
        bits[drawn] = view->bit;
        if (strict)
            sound = complete(view, &index, bits, drawn, error);
        else if (problem_survives(problem, (Set){bits, drawn + 1}, view->P))
            sound = show(view, set_of(bits, drawn + 1), error);
        sound = sound && job_continues(job, error);
    }
    g_free(index.begins);
    g_free(index.next);
    g_free(index.chains);
    return sound;
}

typedef struct {
    uint64_t hash;
    Set set;
} Ranked;

static int compare_ranked(const void *a, const void *b)
{
    const Ranked *first = a;
    const Ranked *second = b;
    if (first->hash == second->hash)
        return set_compare(first->set, second->set);
    return first->hash < second->hash ? -1 : 1;
}

static bool fill(const View *view, const Sets *all, GError **error)
{
    g_autofree Ranked *ranked = alloc_large(all->count, sizeof *ranked, error);
    if (ranked == NULL)
        return false;
    for (size_t i = 0; i < all->count; i++)
        ranked[i] = (Ranked){set_hash(sets_at(all, i)), sets_at(all, i)};
    qsort(ranked, all->count, sizeof *ranked, compare_ranked);
    for (size_t i = 0; i < all->count && view->shown->count < view->few; i++) {
        if (!show(view, ranked[i].set, error))
            return false;
    }
    return true;
}

/* What a search found: either may be missing. */
typedef struct {
    Count total;
    Sets *all;
} Found;

static bool search_listed(const View *view, size_t depth, Found *found, GError **error)
{
    const Survey *survey = view->learner->survey;
    found->all = sets_new();
    for (size_t i = 0; i < survey->living[depth]; i++) {
        Set set = sets_at(survey->list.sets, i);
        if (set_has(set, view->bit) && !sets_add(found->all, set, error))
            return false;
    }
    return true;
}

static bool search_strict(const View *view, bool wants_total, Found *found, const Job *job,
                          GError **error)
{
    Learner *learner = view->learner;
    size_t depth = examples_depth(learner->examples, view->P);
    if (depth >= learner->survey->listed)
        return search_listed(view, depth, found, error);
    if (learner->around == NULL || learner->around->through != view->bit) {
        survey_free(learner->around);
        learner->around = survey_new(learner->examples->reduced, learner->survey->depths, view->bit,
                                     learner->key);
    }
    Survey *around = learner->around;
    if (view->shown->count < view->few && survey_list_cost(around, depth, BUDGET, job) <= BUDGET) {
        Listing listing;
        bool done = survey_list(around, depth, MAX_LISTED, BUDGET, &listing, job, error);
        if (!done || (found->all = listing.sets) != NULL)
            return done;
    }
    if (wants_total && survey_count(around, depth) == COUNT_UNKNOWN) {
        /* Later depths often come at no extra cost, and then stepping needs no search. */
        Search now = {depth + 1, SIZE_UNKNOWN};
        Search ever = {learner->survey->listed, SIZE_UNKNOWN};
        double seconds = survey_cost(around, now, job);
        Search search = survey_cost(around, ever, job) <= 4 * seconds ? ever : now;
        if (seconds <= BUDGET && !survey_search(around, search, NULL, job, error))
            return false;
    }
    found->total = survey_count(around, depth);
    return true;
}

static bool search_scanning(const View *view, bool wants_total, Found *found, const Job *job,
                            GError **error)
{
    Count total = COUNT_UNKNOWN;
    Query query = {.problem = view->learner->problem,
                   .times = &view->P,
                   .time_count = 1,
                   .counts = wants_total ? &total : NULL,
                   .sets = view->shown->count < view->few ? SETS_EVERY : SETS_NONE,
                   .through = &view->bit,
                   .key = view->learner->key};
    if (gather_cost(&query, job) > BUDGET)
        return true;
    Listing listing;
    if (!gather_list(NULL, &query, MAX_LISTED, &listing, job, error))
        return false;
    *found = (Found){total, listing.sets};
    return true;
}

Sets *learner_around(Learner *learner, size_t P, Bit bit, size_t few, Count *total, const Job *job,
                     GError **error)
{
    g_autoptr(Sets) shown = sets_new();
    View view = {learner, P, bit, few, shown};
    bool strict = learner_is_strict(learner, P);
    if ((strict && learner_examples(learner, job, error) == NULL) || !walk(&view, job, error))
        return NULL;
    Found found = {COUNT_UNKNOWN, NULL};
    GError *failure = NULL;
    if (total != NULL || shown->count < few)
        (strict ? search_strict : search_scanning)(&view, total != NULL, &found, job, &failure);
    g_autoptr(Sets) all = found.all;
    if (!forgive_reach(failure, error) || (all != NULL && !fill(&view, all, error)))
        return NULL;
    if (total != NULL)
        *total = all != NULL ? all->count : found.total;
    return sets_sort(shown, error) ? g_steal_pointer(&shown) : NULL;
}
