#include "core/finder.h"
#include "core/subsets.h"
#include "reference/reference.h"
#include "reference/threshold.h"

enum { MAX_TIMES = 6 };

typedef struct {
    Sets *sets;
    size_t most;
} Collector;

static bool collect(void *context, Set set)
{
    Collector *collector = context;
    sets_add(collector->sets, set, NULL);
    return collector->sets->count < collector->most;
}

static Sets *scan(const Query *query, size_t most, const Job *job)
{
    Collector collector = {sets_new(), most};
    g_assert_true(finder_run(&finder_scan, query, (Sink){collect, &collector, NULL}, job, NULL));
    return collector.sets;
}

static void assert_same(Sets *found, const Sets *expected)
{
    sets_sort(found, NULL);
    g_assert_cmpuint(found->count, ==, expected->count);
    for (size_t i = 0; i < MIN(found->count, expected->count); i++)
        g_assert_cmpint(set_compare(sets_at(found, i), sets_at(expected, i)), ==, 0);
}

/* What `query` should list, and in `counts` what it should count. */
static Sets *expect(const Patterns *patterns, const Query *query, Count *counts)
{
    Sets *expected = sets_new();
    for (size_t t = 0; t < query->time_count; t++) {
        g_autoptr(Sets) all = reference_survivors(patterns, query->problem->model, query->times[t]);
        counts[t] = 0;
        for (size_t i = 0; i < all->count; i++) {
            Set set = sets_at(all, i);
            if ((query->through != NULL && !set_has(set, *query->through)) ||
                (query->weight != 0 && set.weight != query->weight))
                continue;
            counts[t]++;
            if (t >= query->sets_from)
                sets_add(expected, set, NULL);
        }
    }
    sets_sort(expected, NULL);
    return expected;
}

static void check_query(const Patterns *patterns, Query query, Rng *rng)
{
    Count expected_counts[MAX_TIMES] = {0};
    g_autoptr(Sets) expected = expect(patterns, &query, expected_counts);
    for (CpuPath path = CPU_PORTABLE; path <= cpu_best(); path++) {
        Job job = threshold_job(rng, path);
        Count counts[MAX_TIMES] = {0};
        query.counts = query.weight == 0 && rng_below(rng, 4) > 0 ? counts : NULL;
        bool stops = rng_below(rng, 5) == 0;
        g_autoptr(Sets) found = scan(&query, stops ? 1 : SIZE_MAX, &job);
        for (size_t t = 0; query.counts != NULL && t < query.time_count; t++)
            g_assert_cmpstr(count_text(counts[t]).text, ==, count_text(expected_counts[t]).text);
        if (stops) {
            g_assert_cmpuint(found->count, ==, MIN(1, expected->count));
            continue;
        }
        if (query.sets == SETS_EVERY)
            g_assert_cmpuint(found->count, ==, expected->count);
        assert_same(found, expected);
    }
}

static void test_against_reference(void)
{
    for (uint64_t seed = 0; seed < 240; seed++) {
        Rng rng = reference_rng(seed);
        Model model = threshold_model(&rng, 4000);
        size_t times[MAX_TIMES] = {threshold_time(&rng)};
        size_t count = 1 + rng_below(&rng, MAX_TIMES);
        for (size_t t = 1; t < count; t++)
            times[t] = times[t - 1] + 1 + rng_below(&rng, t % 2 == 0 ? 150 : 3);
        g_autoptr(Patterns) patterns =
            reference_patterns(&rng, seed % DATA_KINDS, model.n, times[count - 1] + seed % 3);
        g_autoptr(Problem) problem = problem_new(patterns, model, NULL);
        Query query = {problem, times, count, .sets = SETS_EVERY};
        if (count == 1 || seed % 5 == 0) {
            query.time_count = 1;
            query.sets = seed % 3 == 0 ? SETS_EVERY : SETS_SPANNING;
        }
        query.sets_from = rng_below(&rng, query.time_count);
        Bit bit = (Bit)rng_below(&rng, model.n);
        query.through = rng_below(&rng, 3) == 0 ? &bit : NULL;
        query.weight = rng_below(&rng, 5) == 0 ? 1 + (unsigned)rng_below(&rng, model.m) : 0;
        check_query(patterns, query, &rng);
    }
}

/* Two bits that agree on six patterns of ten have T = 1/5 exactly. */
static void test_ties(void)
{
    g_autoptr(Patterns) patterns = patterns_new(2, 10, NULL);
    *patterns_column(patterns, 1) = 0xf;
    Fraction thresholds[] = {{1, 5}, {199999, 1000000}};
    for (size_t i = 0; i < 2; i++) {
        g_autoptr(Problem) problem =
            problem_new(patterns, (Model){2, 2, thresholds[i], false}, NULL);
        Job job = job_default();
        g_autoptr(Sets) found =
            scan(&(Query){problem, &(size_t){10}, 1, .sets = SETS_EVERY}, 9, &job);
        g_assert_cmpuint(found->count, ==, i);
    }
}

typedef struct {
    Span *span;
    size_t taken, goal;
} Climb;

static bool climb(void *context, Set set)
{
    Climb *state = context;
    state->taken++;
    span_add(state->span, set);
    return span_rank(state->span) < state->goal;
}

static void test_spans_early(void)
{
    size_t n = 200;
    Rng rng = reference_rng(1);
    g_autoptr(Patterns) patterns = reference_patterns(&rng, DATA_RANDOM, n, 400);
    g_autoptr(Problem) problem = problem_new(patterns, (Model){n, 4, {1, 5}, false}, NULL);
    for (size_t P = 3; P <= 400; P *= 3) {
        g_autoptr(Span) span = span_new(n, NULL);
        Climb state = {span, 0, n - 1};
        Job job = job_default();
        job.threads = 1;
        Query query = {problem, &P, 1, .sets = SETS_SPANNING, .weight = 4};
        g_assert_true(finder_run(&finder_scan, &query, (Sink){climb, &state, NULL}, &job, NULL));
        g_assert_cmpuint(span_rank(span), ==, n - 1);
        g_assert_cmpuint(state.taken, <, 20 * n);
    }
}

/* Enough work for several threads; with an odd P at a = 0, every coupling survives. */
static void test_threads(void)
{
    Rng rng = reference_rng(2);
    g_autoptr(Patterns) patterns = reference_patterns(&rng, DATA_CHECKS, 101, 300);
    g_autoptr(Problem) problem = problem_new(patterns, (Model){101, 4, {0, 1}, false}, NULL);
    size_t times[] = {63, 64, 299, 300};
    Count counts[2][4];
    for (unsigned i = 0; i < 2; i++) {
        Job job = job_default();
        job.threads = 1 + 4 * i;
        sets_free(scan(&(Query){problem, times, 4, .counts = counts[i]}, 0, &job));
    }
    for (size_t t = 0; t < 4; t++)
        g_assert_true(counts[0][t] == counts[1][t]);
    g_assert_true(counts[1][0] == subsets_count(101, 4) + subsets_count(101, 2));
    g_assert_true(counts[1][2] == counts[1][0] && counts[1][3] < counts[1][0]);
}

static void test_refusals(void)
{
    g_autoptr(Patterns) patterns = patterns_new(500, 64, NULL);
    g_autoptr(Problem) problem = problem_new(patterns, (Model){500, 6, {1, 2}, false}, NULL);
    Count count = 0;
    Query query = {problem, &(size_t){64}, 1, .counts = &count};
    JobWatch watch = {.cancelled = true};
    Job job = job_default();
    job.watch = &watch;
    g_autoptr(GError) error = NULL;
    g_assert_false(finder_run(&finder_scan, &query, (Sink){0}, &job, &error));
    g_assert_error(error, GROK_ERROR, GROK_ERROR_CANCELLED);
    job.memory = 1000;
    g_assert_cmpfloat(finder_scan.cost(&query, &job), >, G_MAXDOUBLE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/scan/agrees-with-reference", test_against_reference);
    g_test_add_func("/scan/a-tie-does-not-survive", test_ties);
    g_test_add_func("/scan/spans-early", test_spans_early);
    g_test_add_func("/scan/threads", test_threads);
    g_test_add_func("/scan/refusals", test_refusals);
    return g_test_run();
}
