/* The survivors at a→1, at every P at once, by matching the signatures of half-sets.
 *
 * SETS_SPANNING may come with several times here: the sets then hold a spanning set for each of
 * times[sets_from ..]. */
#include "core/matching/lineup.h"
#include "core/matching/pass.h"
#include "core/subsets.h"

#include <math.h>

static const double SECONDS_PER_SET = 1e-7;

/* Random sets span all that they can once there are about this many for each bit. */
static const double SPANNING_SETS_PER_BIT = 8;

/* The heaviest set to search for, without the `through` bit. */
static unsigned top_weight(const Query *query)
{
    return query->problem->model.m - (query->through != NULL);
}

/* Whether the query wants anything of the sets of this many searched columns. */
static bool wants_weight(const Query *query, unsigned weight)
{
    unsigned whole = weight + (query->through != NULL);
    return whole > 0 && (query->weight == 0 || whole == query->weight ||
                         (query->problem->model.clamped && whole == query->weight + 1));
}

static Pass first_pass(const Query *query)
{
    Pass pass = {.weight = top_weight(query) % 2, .sets = query->sets};
    /* Links between halves need not have the one weight, nor does the bit survive their sums. */
    if (pass.sets == SETS_SPANNING && (query->weight != 0 || query->through != NULL))
        pass.sets = SETS_EVERY;
    if (pass.sets != SETS_NONE)
        pass.sets_depth = query->times[query->sets_from] - 1;
    return pass;
}

static bool drops_twins(const Query *query, const Pass *pass)
{
    return pass->sets == SETS_SPANNING && query->counts == NULL &&
           (pass->weight == 0 || query->sets_from == query->time_count - 1);
}

static double cost(const Query *query, const Job *job)
{
    if (!model_strict(query->problem->model))
        return INFINITY;
    Patterns shape = {.n = query->problem->patterns->n - (query->through != NULL),
                      .count = query->times[query->time_count - 1] - 1};
    Pass pass = first_pass(query);
    pass.signatures = &shape;
    pass.target = query->through == NULL ? NULL : &(uint64_t){0};
    double enough = SPANNING_SETS_PER_BIT * (double)shape.n;
    bool stops_early = pass.sets == SETS_SPANNING && query->counts == NULL;
    if (drops_twins(query, &pass) && shape.count < g_bit_storage(shape.n))
        shape.n = (size_t)1 << shape.count;
    double seconds = 1e-8 * (double)query->problem->patterns->n;
    for (; pass.weight <= MIN(top_weight(query), shape.n); pass.weight += 2) {
        if (!wants_weight(query, pass.weight))
            continue;
        double sets = ldexp(subsets_estimate(shape.n, pass.weight), -(int)pass.sets_depth);
        if (stops_early && sets > enough)
            return seconds + pass_cost(&pass, enough / sets, job) + SECONDS_PER_SET * enough;
        seconds += pass_cost(&pass, 1, job) + (pass.sets == SETS_NONE ? 0 : SECONDS_PER_SET * sets);
    }
    return seconds;
}

/* Turns pairs of halves into survivors of `weight`, given those of each lighter weight. A survivor
 * of weight w-2j is the sum of C(w-2j, ⌊w/2⌋-j)·C(n-w+2j, j) pairs, which share j other bits. */
static void pairs_to_survivors(Count *by_weight, size_t depths, size_t n, unsigned weight)
{
    Count *survivors = by_weight + weight / 2 * depths;
    for (unsigned shared = 1; shared <= weight / 2; shared++) {
        unsigned lighter = weight - 2 * shared;
        Count ways = subsets_count(lighter, lighter / 2) * subsets_count(n - lighter, shared);
        for (size_t depth = 0; depth < depths; depth++)
            survivors[depth] -= ways * by_weight[lighter / 2 * depths + depth];
    }
    Count ways = subsets_count(weight, weight / 2);
    for (size_t depth = 0; depth < depths; depth++)
        survivors[depth] /= ways;
}

static bool run(const Query *query, Sink sink, const Job *job, GError **error)
{
    Pass pass = first_pass(query);
    bool drop_twins = drops_twins(query, &pass);
    g_autoptr(Lineup) lineup = lineup_new(query, drop_twins, sink, error);
    if (lineup == NULL)
        return false;
    pass.signatures = lineup_signatures(lineup);
    pass.target = lineup_target(lineup);
    pass.sink = (Sink){.take = lineup_take, .context = lineup};
    if (drop_twins && pass.weight == 0 && !lineup_take(lineup, (Set){NULL, 0}))
        return true;

    size_t depths = pass.signatures->count + 1;
    size_t rows = top_weight(query) / 2 + 1;
    bool counting = query->counts != NULL;
    g_autofree Count *by_weight =
        counting ? alloc_large(rows * depths, sizeof(Count), error) : NULL;
    if (counting && by_weight == NULL)
        return false;
    job_stage(job, "matching half-sets");
    for (; pass.weight <= MIN(top_weight(query), pass.signatures->n); pass.weight += 2) {
        if (!wants_weight(query, pass.weight) || (!counting && pass.sets == SETS_NONE))
            continue;
        if (!pass_run(&pass, counting ? by_weight + pass.weight / 2 * depths : NULL, job, error))
            return false;
        if (counting)
            pairs_to_survivors(by_weight, depths, pass.signatures->n, pass.weight);
    }
    for (size_t t = 0; counting && t < query->time_count; t++) {
        query->counts[t] = 0;
        for (size_t row = 0; row < rows; row++)
            query->counts[t] += by_weight[row * depths + query->times[t] - 1];
    }
    return true;
}

const Finder finder_matching = {"matching", true, cost, run};
