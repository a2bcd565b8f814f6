#include "core/finder.h"
#include "core/regular.h"
#include "reference/reference.h"

#include <math.h>

static bool collect(void *context, Set set)
{
    return sets_add(context, set, NULL);
}

/* In the order in which they were emitted. */
static Sets *search(const Query *query, const Job *job)
{
    Sets *found = sets_new();
    g_autoptr(GError) error = NULL;
    finder_run(&finder_information_sets, query, (Sink){collect, found}, job, &error);
    g_assert_no_error(error);
    return found;
}

static bool same_lists(const Sets *a, const Sets *b)
{
    for (size_t i = 0; i < MIN(a->count, b->count); i++) {
        if (set_compare(sets_at(a, i), sets_at(b, i)) != 0)
            return false;
    }
    return a->count == b->count;
}

/* Each of the expected sets, which are sorted, comes exactly once. */
static void check_every(const Query *query, const Sets *expected)
{
    Job job = job_default();
    job.threads = 1;
    g_autoptr(Sets) found = search(query, &job);
    g_assert_cmpuint(found->count, ==, expected->count);
    sets_sort(found, NULL);
    g_assert_true(same_lists(found, expected));
}

static void check_spanning(Query query, const Sets *expected, size_t P)
{
    query.sets = SETS_SPANNING;
    Job job = job_default();
    job.threads = 1;
    g_autoptr(Sets) found = search(&query, &job);
    Model model = query.problem->model;
    for (size_t i = 0; i < found->count; i++) {
        g_assert_true(model_couples(model, sets_at(found, i).weight));
        g_assert_true(problem_survives(query.problem, sets_at(found, i), P));
    }
    g_assert_cmpuint(reference_rank(found, model.n), ==, reference_rank(expected, model.n));
}

static bool passes_filters(const Query *query, Set set)
{
    for (size_t i = 0; query->priority != NULL && i < set.weight; i++) {
        bool forced = query->through != NULL && set.bits[i] == *query->through;
        if (query->priority[set.bits[i]] == 0 && !forced)
            return false;
    }
    return (query->through == NULL || set_has(set, *query->through)) &&
           (query->weight == 0 || set.weight == query->weight) &&
           (query->exclude == NULL || !span_contains(query->exclude, set));
}

static void check_filters(Query query, const Sets *survivors, Rng *rng)
{
    Model model = query.problem->model;
    Bit through = (Bit)rng_below(rng, model.n);
    g_autoptr(Span) exclude = span_new(model.n, NULL);
    for (size_t i = 0; i < MIN(3, survivors->count); i++)
        span_add(exclude, sets_at(survivors, rng_below(rng, survivors->count)));
    g_autofree double *priority = g_new(double, model.n);
    for (size_t bit = 0; bit < model.n; bit++)
        priority[bit] = rng_below(rng, 8) > 0;
    query.through = rng_below(rng, 2) == 0 ? &through : NULL;
    query.weight = rng_below(rng, 2) == 0 ? model.m - (unsigned)rng_below(rng, 2) : 0;
    query.exclude = rng_below(rng, 2) == 0 ? exclude : NULL;
    query.priority = rng_below(rng, 4) == 0 ? priority : NULL;
    g_autoptr(Sets) expected = sets_new();
    for (size_t i = 0; i < survivors->count; i++) {
        if (passes_filters(&query, sets_at(survivors, i)))
            sets_add(expected, sets_at(survivors, i), NULL);
    }
    check_every(&query, expected);
    check_spanning(query, expected, query.times[0]);
}

static void test_against_reference(void)
{
    for (uint64_t seed = 0; seed < 600; seed++) {
        Rng rng = reference_rng(seed);
        unsigned m = 2 + (unsigned)rng_below(&rng, 11);
        Model model = {1 + rng_below(&rng, m <= 4 ? 36 : 15), m, {1, 1}, seed % 3 == 0};
        size_t P = 1 + rng_below(&rng, seed % 5 == 0 ? 150 : 16);
        g_autoptr(Patterns) patterns = reference_patterns(&rng, seed % DATA_KINDS, model.n, P + 3);
        g_autoptr(Problem) problem = problem_new(patterns, model, NULL);
        g_autoptr(Sets) survivors = reference_survivors(patterns, model, P);
        Query query = {problem, &P, 1, .sets = SETS_EVERY, .key = {seed, 1}};
        check_every(&query, survivors);
        check_spanning(query, survivors, P);
        check_filters(query, survivors, &rng);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/isd/against-reference", test_against_reference);
    return g_test_run();
}
