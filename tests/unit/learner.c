#include "core/learner.h"

#include "core/finder.h"
#include "reference/reference.h"

enum { MOST_TIMES = 24 };

/* A small problem, some values of P, and the literal answer at each. */
typedef struct {
    Rng rng;
    Patterns *patterns;
    Model model;
    Problem *problem;
    Job job;
    size_t count;
    size_t times[MOST_TIMES];
    Sets *survivors[MOST_TIMES];
} Case;

static void case_clear(Case *c)
{
    for (size_t t = 0; t < c->count; t++)
        sets_free(c->survivors[t]);
    problem_free(c->problem);
    patterns_unref(c->patterns);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Case, case_clear)

static Case case_draw(uint64_t seed, Fraction a)
{
    static const size_t longest[] = {0, 90, 90, 34, 22, 16, 14, 13, 12};
    Case c = {.rng = reference_rng(seed), .job = job_default()};
    unsigned m = (unsigned)(seed % 16 == 15 ? 9 + rng_below(&c.rng, 24) : 2 + seed % 7);
    size_t n = 1 + rng_below(&c.rng, m > 8 ? 11 : longest[m]);
    c.model = (Model){n, m, a, rng_below(&c.rng, 3) == 0};
    size_t P = 1 + rng_below(&c.rng, seed % 5 == 0 ? 150 : 24);
    c.patterns = reference_patterns(&c.rng, (DataKind)rng_below(&c.rng, DATA_KINDS), n, P);
    c.problem = problem_new(c.patterns, c.model, NULL);
    size_t stride = 1 + rng_below(&c.rng, 3);
    for (size_t t = seed % 3 == 0 ? 1 + rng_below(&c.rng, P) : 1; t <= P && c.count < MOST_TIMES;
         t += 1 + rng_below(&c.rng, stride) + (t > 16 ? P / 4 : 0)) {
        c.survivors[c.count] = reference_survivors(c.patterns, c.model, t);
        c.times[c.count++] = t;
    }
    c.job.threads = 1 + (unsigned)rng_below(&c.rng, 3);
    c.job.path = (CpuPath)rng_below(&c.rng, cpu_best() + 1);
    return c;
}

static void assert_same(const Sets *found, const Sets *expected)
{
    bool same = found != NULL && found->count == expected->count;
    for (size_t i = 0; same && i < found->count; i++)
        same = set_compare(sets_at(found, i), sets_at(expected, i)) == 0;
    g_assert_true(same);
}

static bool contains(const Sets *sets, Set set)
{
    for (size_t i = 0; i < sets->count; i++) {
        if (set_compare(sets_at(sets, i), set) == 0)
            return true;
    }
    return false;
}

/* The sets that hold `bit` (any, for BIT_NONE) and have at most `weight` bits. */
static Sets *only(const Sets *sets, Bit bit, size_t weight)
{
    Sets *out = sets_new();
    for (size_t i = 0; i < sets->count; i++) {
        Set set = sets_at(sets, i);
        if ((bit == BIT_NONE || set_has(set, bit)) && set.weight <= weight)
            sets_add(out, set, NULL);
    }
    return out;
}

static bool collect(void *sets, Set set)
{
    return sets_add(sets, set, NULL);
}

static void check_counts_and_sets(const Finder *finder, Case *c, Bit bit)
{
    Count counts[MOST_TIMES];
    Query query = {.problem = c->problem,
                   .times = c->times,
                   .time_count = c->count,
                   .counts = counts,
                   .sets = finder == &finder_matching ? SETS_EVERY : SETS_NONE,
                   .sets_from = rng_below(&c->rng, c->count),
                   .through = bit == BIT_NONE ? NULL : &bit};
    if (finder == &finder_macwilliams && c->times[c->count - 1] > 19)
        return;
    g_autoptr(Sets) found = sets_new();
    g_assert_true(finder_run(finder, &query, (Sink){collect, found, NULL}, &c->job, NULL));
    for (size_t t = 0; t < c->count; t++) {
        g_autoptr(Sets) expected = only(c->survivors[t], bit, MAX_ORDER);
        g_assert_true(counts[t] == expected->count);
        if (t == query.sets_from && query.sets == SETS_EVERY) {
            g_assert_cmpuint(found->count, ==, expected->count);
            sets_sort(found, NULL);
            assert_same(found, expected);
        }
    }
}

static void check_spanning(Case *c)
{
    Query query = {.problem = c->problem, .times = c->times, .sets = SETS_SPANNING};
    query.time_count = 1 + rng_below(&c->rng, c->count);
    query.sets_from = rng_below(&c->rng, query.time_count);
    g_autoptr(Sets) found = sets_new();
    g_assert_true(
        finder_run(&finder_matching, &query, (Sink){collect, found, NULL}, &c->job, NULL));
    for (size_t t = query.sets_from; t < query.time_count; t++) {
        g_autoptr(Sets) living = sets_new();
        for (size_t i = 0; i < found->count; i++) {
            Set set = sets_at(found, i);
            g_assert_true(model_couples(c->model, set.weight));
            if (patterns_lifetime(c->patterns, set) >= c->times[t])
                sets_add(living, set, NULL);
        }
        g_assert_true(t > query.sets_from || living->count == found->count);
        g_assert_cmpuint(reference_rank(living, c->model.n), ==,
                         reference_rank(c->survivors[t], c->model.n));
    }
}

static void check_one_weight(Case *c)
{
    size_t t = rng_below(&c->rng, c->count);
    Query query = {
        .problem = c->problem, .times = c->times + t, .time_count = 1, .sets = SETS_EVERY};
    query.weight = 1 + (unsigned)rng_below(&c->rng, c->model.m);
    g_autoptr(Sets) found = sets_new();
    g_assert_true(
        finder_run(&finder_matching, &query, (Sink){collect, found, NULL}, &c->job, NULL));
    g_autoptr(Sets) up_to = only(c->survivors[t], BIT_NONE, query.weight);
    g_autoptr(Sets) lighter = only(up_to, BIT_NONE, query.weight - 1);
    g_assert_cmpuint(found->count, ==, up_to->count - lighter->count);
}

static void test_finders(void)
{
    for (uint64_t seed = 0; seed < 400; seed++) {
        g_auto(Case) c = case_draw(seed, (Fraction){1, 1});
        Bit bit = (Bit)rng_below(&c.rng, c.model.n);
        check_counts_and_sets(&finder_macwilliams, &c, BIT_NONE);
        check_counts_and_sets(&finder_macwilliams, &c, bit);
        if (seed % 2 == 0 && c.model.m <= 4)
            c.job.memory = 100000; /* makes the buckets small and many */
        check_counts_and_sets(&finder_matching, &c, BIT_NONE);
        check_counts_and_sets(&finder_matching, &c, bit);
        check_spanning(&c);
        check_one_weight(&c);
    }
}

static void check_curve(Learner *learner, const Case *c, size_t first, size_t count)
{
    Learned out[MOST_TIMES];
    g_assert_cmpfloat(learner_cost(learner, c->times + first, count, &c->job), <, 1);
    g_assert_true(learner_curve(learner, c->times + first, count, out, &c->job, NULL));
    for (size_t i = 0; i < count; i++) {
        const Sets *expected = c->survivors[first + i];
        g_assert_true(out[i].exact && out[i].couplings == expected->count);
        g_assert_cmpuint(out[i].k_hat, ==, c->model.n - reference_rank(expected, c->model.n));
        g_assert_true(!model_strict(c->model) || out[i].k_floor <= out[i].k_hat);
    }
}

static void check_list(Learner *learner, const Case *c, size_t t)
{
    const Sets *expected = c->survivors[t];
    g_autoptr(GError) error = NULL;
    if (expected->count > 0) {
        g_assert_null(
            learner_list(learner, c->times[t], expected->count - 1, NULL, &c->job, &error));
        g_assert_error(error, GROK_ERROR, GROK_ERROR_REACH);
    }
    bool exact = false;
    g_autoptr(Sets) list =
        learner_list(learner, c->times[t], expected->count, &exact, &c->job, NULL);
    g_assert_true(exact);
    assert_same(list, expected);
    double sets = -1;
    g_assert_cmpfloat(learner_list_cost(learner, c->times[t], &sets, &c->job), <, 1);
    g_assert_true(!model_strict(c->model) || sets == (double)expected->count);
    g_autoptr(Sets) gathered = learner_gather(learner, c->times[t], SIZE_MAX, &c->job, NULL);
    sets_sort(gathered, NULL);
    assert_same(gathered, expected);
}

/* A basis is lightest if its sets up to each weight span the survivors up to that weight. */
static void check_basis(Learner *learner, const Case *c, size_t t)
{
    g_autoptr(Sets) basis = learner_basis(learner, c->times[t], &c->job, NULL);
    g_assert_cmpuint(reference_rank(basis, c->model.n), ==, basis->count);
    for (size_t i = 0; i < basis->count; i++)
        g_assert_true(contains(c->survivors[t], sets_at(basis, i)));
    for (size_t weight = 1; weight <= MIN(c->model.m, c->model.n); weight++) {
        g_autoptr(Sets) light = only(basis, BIT_NONE, weight);
        g_autoptr(Sets) expected = only(c->survivors[t], BIT_NONE, weight);
        g_assert_cmpuint(light->count, ==, reference_rank(expected, c->model.n));
    }
}

static void check_around(Learner *learner, const Case *c, Bit bit, size_t few)
{
    g_autoptr(Sets) before = sets_new();
    for (size_t t = 0; t < c->count; t++) {
        g_autoptr(Sets) expected = only(c->survivors[t], bit, MAX_ORDER);
        Count total = 0;
        Sets *shown = learner_around(learner, c->times[t], bit, few, &total, &c->job, NULL);
        g_assert_true(total == expected->count);
        g_assert_cmpuint(shown->count, ==, MIN(few, expected->count));
        for (size_t i = 0; i < shown->count; i++)
            g_assert_true(contains(expected, sets_at(shown, i)));
        for (size_t i = 0; model_strict(c->model) && i < before->count; i++) {
            Set set = sets_at(before, i);
            g_assert_true(contains(shown, set) == contains(expected, set));
        }
        /* A learner that has seen no later pattern, and no earlier question, shows the same. */
        g_autoptr(Patterns) prefix = patterns_slice(c->patterns, 0, c->times[t], c->model.n, NULL);
        g_autoptr(Problem) problem = problem_new(prefix, c->model, NULL);
        g_autoptr(Learner) fresh = learner_new(problem, (RngKey){1, 1});
        g_autoptr(Sets) same = learner_around(fresh, c->times[t], bit, few, NULL, &c->job, NULL);
        assert_same(same, shown);
        sets_free(before);
        before = shown;
    }
}

/* Questions come in a random order, since each leaves something behind for the next. */
static void question(Case *c)
{
    g_autoptr(Learner) learner = learner_new(c->problem, (RngKey){1, 1});
    for (int round = 0; round < 5; round++) {
        size_t t = rng_below(&c->rng, c->count);
        switch (rng_below(&c->rng, 6)) {
        case 0:
            check_list(learner, c, t);
            break;
        case 1:
            check_basis(learner, c, t);
            break;
        case 2:
            check_around(learner, c, (Bit)rng_below(&c->rng, c->model.n), rng_below(&c->rng, 9));
            break;
        case 3:
            check_curve(learner, c, t, 1);
            break;
        default:
            check_curve(learner, c, 0, c->count);
        }
    }
}

static void test_strict(void)
{
    for (uint64_t seed = 1000; seed < 1400; seed++) {
        g_auto(Case) c = case_draw(seed, (Fraction){1, 1});
        question(&c);
    }
}

static void test_thresholds(void)
{
    static const Fraction thresholds[] = {{0, 1}, {1, 5}, {1, 2}, {9, 10}};
    for (uint64_t seed = 2000; seed < 2120; seed++) {
        g_auto(Case) c = case_draw(seed, thresholds[seed % 4]);
        question(&c);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/learner/finders-agree-with-reference", test_finders);
    g_test_add_func("/learner/strict-agrees-with-reference", test_strict);
    g_test_add_func("/learner/thresholds-agree-with-reference", test_thresholds);
    return g_test_run();
}
