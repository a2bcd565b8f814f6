#include "core/finder.h"
#include "core/isd/bias.h"
#include "core/isd/plan.h"
#include "core/regular.h"
#include "core/truth.h"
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
    finder_run(&finder_information_sets, query, (Sink){collect, found, NULL}, job, &error);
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

/* Codewords of a random regular code, and its rows, sorted. */
typedef struct {
    size_t P;
    Problem *problem;
    Sets *rows;
} Planted;

static void planted_clear(Planted *planted)
{
    problem_free(planted->problem);
    sets_free(planted->rows);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Planted, planted_clear)

/* The code takes the first `length` of the model's bits, and the others are random. */
static Planted plant(Regular shape, size_t length, Model model, size_t P)
{
    Job job = job_default();
    RngKey key = {length, P};
    g_autoptr(Code) code = regular_draw(shape, length, key, &job, NULL);
    code->n = model.n;
    g_autoptr(Truth) truth = truth_new(code, &job, NULL);
    g_autoptr(Patterns) patterns = truth_draw(truth, key, RNG_SAMPLE, P, NULL);
    Planted planted = {P, problem_new(patterns, model, NULL), sets_copy(code->checks, NULL)};
    sets_sort(planted.rows, NULL);
    return planted;
}

static Planted plant_code(unsigned bit_degree, unsigned weight, size_t n, size_t P)
{
    return plant((Regular){bit_degree, weight, 6}, n, (Model){n, weight, {1, 1}, false}, P);
}

static Query query_for(const Planted *planted)
{
    return (Query){planted->problem, &planted->P, 1, .sets = SETS_EVERY, .key = {1, 1}};
}

static void test_planted(void)
{
    /* Bit degree, check weight, n and P: from barely enough patterns to far more than bits. */
    static const unsigned cases[][4] = {
        {3, 4, 1000, 48}, {3, 6, 504, 65},    {3, 6, 504, 130},    {4, 8, 1024, 600},
        {4, 5, 600, 100}, {3, 6, 300, 20000}, {3, 32, 1280, 1250},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Planted) planted = plant_code(cases[i][0], cases[i][1], cases[i][2], cases[i][3]);
        Query query = query_for(&planted);
        check_every(&query, planted.rows);
        check_spanning(query, planted.rows, planted.P);
    }
}

/* The random bits are always in the basis, so rank / n overstates the chances of the others. */
static void test_uneven_columns(void)
{
    g_auto(Planted) planted = plant((Regular){5, 8, 6}, 320, (Model){1200, 8, {1, 1}, true}, 1100);
    for (uint64_t seed = 0; seed < 4; seed++) {
        Query query = query_for(&planted);
        query.key.seed = seed;
        check_every(&query, planted.rows);
    }
}

/* At order 12, three disjoint rows of weight 4 survive together, which no single look shows. */
static void test_unions(void)
{
    enum { ROWS = 20 };
    size_t n = 4 * (size_t)ROWS;
    g_auto(Planted) planted = plant((Regular){1, 4, 4}, n, (Model){n, 12, {1, 1}, false}, 200);
    Query query = query_for(&planted);
    Job job = job_default();
    g_autoptr(Sets) all = search(&query, &job);
    g_assert_cmpuint(all->count, ==, ROWS + 190 + 1140);
    query.through = &(Bit){7};
    g_autoptr(Sets) through = search(&query, &job);
    g_assert_cmpuint(through->count, ==, 1 + 19 + 171);
}

static void test_through_and_priority(void)
{
    g_auto(Planted) planted = plant_code(4, 8, 800, 200);
    Query query = query_for(&planted);
    query.through = &(Bit){123};
    g_autoptr(Sets) expected = sets_new();
    double priority[800];
    for (size_t bit = 0; bit < G_N_ELEMENTS(priority); bit++)
        priority[bit] = 0.1;
    for (size_t i = 0; i < planted.rows->count; i++) {
        Set row = sets_at(planted.rows, i);
        if (!set_has(row, *query.through))
            continue;
        sets_add(expected, row, NULL);
        for (size_t j = 0; j < row.weight; j++)
            priority[row.bits[j]] = 3;
    }
    g_assert_cmpuint(expected->count, ==, 4);
    Job job = job_default();
    double unguided = finder_information_sets.cost(&query, &job);
    check_every(&query, expected);
    query.priority = priority;
    g_assert_cmpfloat(finder_information_sets.cost(&query, &job), <, unguided / 4);
    check_every(&query, expected);
}

static void test_same_everywhere(void)
{
    g_auto(Planted) planted = plant_code(3, 6, 504, 140);
    Query query = query_for(&planted);
    Job job = {.threads = 1, .memory = job_default().memory, .path = CPU_PORTABLE};
    g_autoptr(Sets) first = search(&query, &job);
    for (; job.path <= cpu_best(); job.path++) {
        job.threads = 2 + 3 * job.path;
        g_autoptr(Sets) again = search(&query, &job);
        g_assert_true(same_lists(first, again));
    }
}

/* The share of the rows that one walk finds. */
static double share_found(GArray *found, const Sets *rows)
{
    g_autoptr(Sets) sets = sets_new();
    for (size_t at = 0; at < found->len; at += 1 + g_array_index(found, Bit, at)) {
        Bit *entry = &g_array_index(found, Bit, at);
        sets_add(sets, set_of(entry + 1, entry[0]), NULL);
    }
    sets_sort(sets, NULL);
    g_array_unref(found);
    return (double)sets->count / (double)rows->count;
}

/* The miss probability rests on plan_chance. */
static void test_chance_is_as_planned(void)
{
    enum { WALKS = 100 };
    static const unsigned cases[][4] = {{3, 4, 600, 50}, {3, 6, 504, 96}, {4, 8, 512, 400}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Planted) planted = plant_code(cases[i][0], cases[i][1], cases[i][2], cases[i][3]);
        Query query = query_for(&planted);
        Job job = job_default();
        g_autoptr(Columns) columns = columns_new(&query, planted.P, NULL);
        g_autoptr(Tableau) tableau = tableau_new(columns, &job, NULL);
        g_autoptr(Bias) bias = bias_new(columns, columns->count, NULL);
        Sought sought = {tableau->rank, tableau->slots, cases[i][1],
                         bias_expected_share(bias, tableau->rank)};
        Plan plan = plan_choose(sought);
        Rng rng = reference_rng(i);
        double measured = 0;
        for (int walk = 0; walk < WALKS; walk++) {
            GArray *found = plan_walk(plan, tableau, bias->urn, sought.weight, &rng, &job);
            measured += share_found(found, planted.rows) / WALKS;
        }
        g_assert_cmpfloat_with_epsilon(measured / plan_chance(plan, sought), 1.02, 0.07);
    }
}

static void test_junk(void)
{
    g_auto(Planted) planted = plant_code(4, 8, 1000, 30);
    Query query = query_for(&planted);
    Job job = job_default();
    g_assert_true(isinf(finder_information_sets.cost(&query, &job)));

    /* Listing is hopeless, but spanning is easy, and gives k̂ = P (Theorem B.5). */
    query.sets = SETS_SPANNING;
    g_assert_cmpfloat(finder_information_sets.cost(&query, &job), <, 10);
    g_autoptr(Sets) found = search(&query, &job);
    g_assert_cmpuint(reference_rank(found, 1000), ==, 1000 - 30);

    for (unsigned m = 31; m <= 32; m++) {
        g_auto(Planted) high = plant((Regular){3, 4, 6}, 600, (Model){600, m, {1, 1}, false}, 25);
        Query spanning = query_for(&high);
        spanning.sets = SETS_SPANNING;
        g_autoptr(Sets) sets = search(&spanning, &job);
        g_assert_cmpuint(600 - reference_rank(sets, 600), ==, m % 2 == 0 ? 25 : 24);
    }

    /* So too where no given set could ever be found, and most columns are twins. */
    g_auto(Planted) crowded = plant((Regular){3, 4, 6}, 3000, (Model){3000, 7, {1, 1}, false}, 12);
    query.problem = crowded.problem;
    query.times = &crowded.P;
    g_autoptr(Sets) basis = search(&query, &job);
    g_assert_cmpuint(basis->count, ==, 3000 - 11);
    query.sets = SETS_EVERY;
    g_assert_true(isinf(finder_information_sets.cost(&query, &job)));

    query.sets = SETS_SPANNING;
    query.counts = &(Count){0};
    g_assert_true(isinf(finder_information_sets.cost(&query, &job)));
}

static void test_out_of_reach(void)
{
    Rng rng = reference_rng(1);
    size_t P = 300;
    g_autoptr(Patterns) patterns = reference_patterns(&rng, DATA_RANDOM, 2000, P);
    g_autoptr(Problem) problem = problem_new(patterns, (Model){2000, 24, {1, 1}, false}, NULL);
    Query query = {problem, &P, 1, .sets = SETS_EVERY};
    Job job = job_default();
    g_assert_null(finder_choose(&query, &job, NULL, NULL));
    g_autoptr(Sets) found = sets_new();
    g_autoptr(GError) error = NULL;
    finder_run(&finder_information_sets, &query, (Sink){collect, found, NULL}, &job, &error);
    g_assert_error(error, GROK_ERROR, GROK_ERROR_REACH);
}

static bool take_one(void *context, Set set)
{
    return !collect(context, set);
}

static bool cancel(void *context, Set set)
{
    ((JobWatch *)context)->cancelled = set.weight > 0;
    return true;
}

static void test_ending_early(void)
{
    g_auto(Planted) planted = plant_code(4, 8, 1000, 30);
    Query query = query_for(&planted);
    Job job = job_default();
    g_autoptr(Sets) found = sets_new();
    g_assert_true(
        finder_run(&finder_information_sets, &query, (Sink){take_one, found, NULL}, &job, NULL));
    g_assert_cmpuint(found->count, ==, 1);

    JobWatch watch = {0};
    job.watch = &watch;
    g_autoptr(GError) error = NULL;
    finder_run(&finder_information_sets, &query, (Sink){cancel, &watch, NULL}, &job, &error);
    g_assert_error(error, GROK_ERROR, GROK_ERROR_CANCELLED);
    g_clear_error(&error);

    job.watch = NULL;
    job.memory = 2 << 20;
    finder_run(&finder_information_sets, &query, (Sink){collect, found, NULL}, &job, &error);
    g_assert_error(error, GROK_ERROR, GROK_ERROR_REACH);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/isd/against-reference", test_against_reference);
    g_test_add_func("/isd/planted", test_planted);
    g_test_add_func("/isd/uneven-columns", test_uneven_columns);
    g_test_add_func("/isd/unions", test_unions);
    g_test_add_func("/isd/through-and-priority", test_through_and_priority);
    g_test_add_func("/isd/same-everywhere", test_same_everywhere);
    g_test_add_func("/isd/chance-is-as-planned", test_chance_is_as_planned);
    g_test_add_func("/isd/junk", test_junk);
    g_test_add_func("/isd/out-of-reach", test_out_of_reach);
    g_test_add_func("/isd/ending-early", test_ending_early);
    return g_test_run();
}
