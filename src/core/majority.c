/* Let z columns be equal, and keep one of them, c. A survivor then is a set without c and an even
 * number of the z, or a set through c with c replaced by an odd number of them. */
#include "core/majority.h"

#include "core/finder.h"
#include "core/subsets.h"

#include <math.h>

typedef struct {
    Bit bit;
    size_t size; /* 0 if no column is in the majority */
} Majority;

static bool equal(const Patterns *patterns, size_t P, Bit a, Bit b)
{
    return patterns_lifetime(patterns, (Set){(Bit[]){a, b}, 2}) >= P;
}

/* By Boyer and Moore's vote. */
static Majority find_majority(const Patterns *patterns, size_t P)
{
    Majority majority = {0, 0};
    for (Bit bit = 0, lead = 0; bit < patterns->n; bit++) {
        majority.bit = lead == 0 ? bit : majority.bit;
        lead = equal(patterns, P, majority.bit, bit) ? lead + 1 : lead - 1;
    }
    for (Bit bit = 0; bit < patterns->n; bit++)
        majority.size += equal(patterns, P, majority.bit, bit);
    return 2 * majority.size > patterns->n ? majority : (Majority){0, 0};
}

double majority_sets(const Problem *problem, size_t P)
{
    Majority majority = find_majority(problem->patterns, P);
    bool constant = patterns_lifetime(problem->patterns, (Set){&majority.bit, 1}) >= P;
    unsigned m = problem->model.m;
    return constant || m % 2 == 0 ? subsets_estimate(majority.size, m) : 0;
}

static Query smaller_query(const Query *query, const Problem *problem, const Bit *through,
                           Count *counts)
{
    return (Query){problem, query->times, query->time_count, counts, .through = through};
}

static double cost(const Query *query, const Job *job)
{
    Model model = query->problem->model;
    if (!model_strict(model) || query->sets != SETS_NONE || query->through != NULL ||
        query->counts == NULL || model_couplings(model) >= 0x1p120)
        return INFINITY;
    Patterns shape = *query->problem->patterns;
    size_t size = find_majority(&shape, query->times[query->time_count - 1]).size;
    if (size < 2)
        return INFINITY;
    shape.n -= size - 1;
    Problem problem = {{shape.n, model.m, model.a, false}, &shape};
    Query smaller = smaller_query(query, &problem, NULL, query->counts);
    return 1e-5 + 2 * finder_matching.cost(&smaller, job);
}

/* c, then the columns outside the majority. */
static Patterns *drop_majority(const Patterns *patterns, size_t P, Bit kept, GError **error)
{
    g_autofree Bit *columns = g_new(Bit, patterns->n + 1);
    size_t count = 1;
    columns[0] = kept;
    for (Bit bit = 0; bit < patterns->n; bit++) {
        if (!equal(patterns, P, kept, bit))
            columns[count++] = bit;
    }
    return patterns_columns(patterns, columns, count, error);
}

/* Up to each order the counts are cumulative, so those of order j stand for the sets that take
 * exactly m-j of the z, or m-j+1 in place of c. */
static bool run(const Query *query, Sink sink, const Job *job, GError **error)
{
    size_t times = query->time_count;
    unsigned m = query->problem->model.m;
    Majority majority = find_majority(query->problem->patterns, query->times[times - 1]);
    g_autoptr(Patterns) patterns =
        drop_majority(query->problem->patterns, query->times[times - 1], majority.bit, error);
    if (patterns == NULL)
        return false;
    Count alone = 0;
    for (unsigned taken = 2; m % 2 == 0 && taken <= m; taken += 2)
        alone += subsets_count(majority.size, taken);
    for (size_t t = 0; t < times; t++)
        query->counts[t] = alone;
    g_autofree Count *all = g_new0(Count, times);
    g_autofree Count *through = g_new0(Count, times);
    for (unsigned j = 2 - m % 2; j <= m; j += 2) {
        Problem problem = {{patterns->n, j, {1, 1}, false}, patterns};
        Query plain = smaller_query(query, &problem, NULL, all);
        Query pinned = smaller_query(query, &problem, &(Bit){0}, through);
        if (!finder_matching.run(&plain, sink, job, error) ||
            !finder_matching.run(&pinned, sink, job, error))
            return false;
        for (size_t t = 0; t < times; t++) {
            query->counts[t] += (all[t] - through[t]) * subsets_count(majority.size, m - j) +
                                through[t] * subsets_count(majority.size, m - j + 1);
        }
    }
    return true;
}

const Finder finder_majority = {"matching around equal columns", true, cost, run};
