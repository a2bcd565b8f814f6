/* Curves too large for the literal reference, where buckets are many, threads run and lists
 * overflow. The expected values come from the lifetime of every set, one by one. */
#include "core/finder.h"
#include "core/learner.h"
#include "core/regular.h"
#include "core/subsets.h"
#include "core/truth.h"
#include "reference/reference.h"

enum { LONGEST = 260 };

static const RngKey KEY = {7, 1};

typedef struct {
    Count counts[LONGEST + 1]; /* by P */
    size_t k_hat[LONGEST + 1];
} Curve;

/* Keeps, for each pivot, the longest-lived sum of sets that has it. At most 128 bits. */
static void insert(Count *rows, size_t *lifetimes, Set set, size_t lifetime)
{
    Count row = 0;
    for (size_t i = 0; i < set.weight; i++)
        row |= (Count)1 << set.bits[i];
    while (row != 0 && lifetime > 0) {
        uint64_t low = (uint64_t)row;
        size_t pivot = low != 0 ? bits_lowest(low) : 64 + bits_lowest((uint64_t)(row >> 64));
        Count sum = row ^ rows[pivot];
        if (lifetime > lifetimes[pivot]) {
            size_t shorter = lifetimes[pivot];
            rows[pivot] = row;
            lifetimes[pivot] = lifetime;
            lifetime = shorter;
        }
        row = sum;
    }
}

static Curve enumerate(const Patterns *patterns, Model model)
{
    Curve curve = {0};
    Count rows[128] = {0};
    size_t lifetimes[128] = {0};
    for (size_t weight = 1; weight <= model.m; weight++) {
        Bit bits[MAX_ORDER];
        subsets_first(bits, weight);
        for (bool more = model_couples(model, weight); more;
             more = subsets_next(bits, weight, model.n) != SIZE_UNKNOWN) {
            size_t lifetime = patterns_lifetime(patterns, (Set){bits, weight});
            curve.counts[lifetime]++;
            insert(rows, lifetimes, (Set){bits, weight}, lifetime);
        }
    }
    for (size_t P = patterns->count; P > 0; P--) {
        curve.counts[P - 1] += curve.counts[P];
        for (size_t bit = 0; bit < model.n; bit++)
            curve.k_hat[P] += lifetimes[bit] < P;
    }
    return curve;
}

static size_t *every_time(size_t count)
{
    size_t *times = g_new(size_t, count);
    for (size_t i = 0; i < count; i++)
        times[i] = i + 1;
    return times;
}

static void check_learner(const Problem *problem, const Curve *expected, size_t first, size_t count,
                          const Job *job)
{
    g_autofree size_t *times = every_time(LONGEST);
    Learned out[LONGEST];
    g_autoptr(Learner) learner = learner_new(problem, KEY);
    g_assert_true(learner_curve(learner, times + first - 1, count, out, job, NULL));
    for (size_t i = 0; i < count; i++) {
        g_assert_true(out[i].exact && out[i].couplings == expected->counts[first + i]);
        g_assert_cmpuint(out[i].k_hat, ==, expected->k_hat[first + i]);
    }
}

static void check_finder(const Finder *finder, const Problem *problem, const Curve *expected,
                         size_t count, const Job *job)
{
    g_autofree size_t *times = every_time(count);
    Count counts[LONGEST];
    Query query = {.problem = problem, .times = times, .time_count = count, .counts = counts};
    g_assert_true(finder_run(finder, &query, (Sink){0}, job, NULL));
    for (size_t i = 0; i < count; i++)
        g_assert_true(counts[i] == expected->counts[i + 1]);
}

/* Makes each bit of the first `columns` a one with probability 2^-(rounds + 1). */
static void thin(Patterns *patterns, size_t columns, int rounds, Rng *rng)
{
    for (int round = 0; round < rounds; round++) {
        for (size_t w = 0; w < columns * patterns->words; w++)
            patterns->data[w] &= rng_next(rng);
    }
}

static void test_equal_majority(void)
{
    static const size_t lengths[] = {0, 0, 128, 100, 50, 30, 24, 20, 18};
    for (uint64_t seed = 0; seed < 28; seed++) {
        Rng rng = reference_rng(seed);
        unsigned m = 2 + (unsigned)(seed % 7);
        Model model = {lengths[m], m, {1, 1}, seed / 7 % 2 == 1};
        g_autoptr(Patterns) patterns = reference_patterns(&rng, DATA_RANDOM, model.n, 40);
        uint64_t shared = seed < 14 ? 0 : rng_next(&rng);
        for (size_t bit = 0; bit < model.n; bit++) {
            if (bit % 3 != 0)
                patterns->data[bit] = (shared ^ -(uint64_t)(bit % 2)) & bits_mask(40, 0);
        }
        g_autoptr(Problem) problem = problem_new(patterns, model, NULL);
        Curve expected = enumerate(patterns, model);
        Job job = job_default();
        check_finder(&finder_majority, problem, &expected, 40, &job);
        check_learner(problem, &expected, 1, 40, &job);
    }
}

static void test_against_enumeration(void)
{
    static const size_t lengths[] = {0, 0, 128, 128, 64, 40, 30, 24, 22};
    for (uint64_t seed = 0; seed < 56; seed++) {
        Rng rng = reference_rng(seed);
        unsigned m = 2 + (unsigned)(seed % 7);
        Model model = {lengths[m], m, {1, 1}, rng_below(&rng, 3) == 0};
        size_t P = seed % 3 == 0 ? LONGEST : 40;
        g_autoptr(Patterns) patterns =
            reference_patterns(&rng, (DataKind)(seed / 7 % DATA_KINDS), model.n, P);
        if (seed >= 28)
            thin(patterns, model.n / (1 + seed % 2), 1 + (int)rng_below(&rng, 6), &rng);
        Curve expected = enumerate(patterns, model);
        g_autoptr(Problem) problem = problem_new(patterns, model, NULL);
        Job job = job_default();
        job.path = (CpuPath)rng_below(&rng, cpu_best() + 1);
        job.threads = 1 + (unsigned)rng_below(&rng, 4);
        job.memory = seed % 2 == 0 ? job.memory : 1 << 20;
        check_finder(&finder_matching, problem, &expected, P, &job);
        check_finder(&finder_macwilliams, problem, &expected, 19, &job);
        check_learner(problem, &expected, 1, P, &job);
        check_learner(problem, &expected, 1 + rng_below(&rng, 40), 1, &job);
    }
}

static Patterns *codewords(unsigned check_weight, size_t n, size_t P)
{
    Job job = job_default();
    g_autoptr(Code) code = regular_draw((Regular){3, check_weight, 4}, n, KEY, &job, NULL);
    g_autoptr(Truth) truth = truth_new(code, &job, NULL);
    return truth_draw(truth, KEY, RNG_SAMPLE, P, NULL);
}

static bool curve_of(const Patterns *patterns, unsigned m, Learned *out, const Job *job,
                     GError **error)
{
    g_autoptr(Problem) problem =
        problem_new(patterns, (Model){patterns->n, m, {1, 1}, false}, NULL);
    g_autoptr(Learner) learner = learner_new(problem, KEY);
    g_autofree size_t *times = every_time(patterns->count);
    return learner_curve(learner, times, patterns->count, out, job, error);
}

/* Constant bits crowd one bucket, which then fits the budget only once the others are done. */
static void test_threads_and_memory_change_nothing(void)
{
    enum { N = 600, P = 60, CONSTANT = 200 };
    g_autoptr(Patterns) patterns = codewords(4, N, P);
    for (size_t bit = 0; bit < CONSTANT; bit++)
        patterns->data[bit] = 0;
    Learned plain[P];
    Learned tight[P];
    Job job = job_default();
    job.threads = 1;
    g_assert_true(curve_of(patterns, 4, plain, &job, NULL));
    job.threads = 8;
    job.memory = 2 << 20;
    g_assert_true(curve_of(patterns, 4, tight, &job, NULL));
    for (size_t i = 0; i < P; i++) {
        g_assert_true(plain[i].couplings >= subsets_count(CONSTANT, 4));
        g_assert_true(tight[i].couplings == plain[i].couplings);
        g_assert_cmpuint(tight[i].k_hat, ==, plain[i].k_hat);
    }
    /* With less still, what cannot be found is left unknown. */
    job.memory = 400000;
    g_assert_true(curve_of(patterns, 4, tight, &job, NULL));
    for (size_t i = 0; i < P; i++) {
        g_assert_true(tight[i].couplings == plain[i].couplings ||
                      (i > 10 && tight[i].couplings == COUNT_UNKNOWN));
        g_assert_true(tight[i].k_hat == plain[i].k_hat || tight[i].k_hat == SIZE_UNKNOWN);
    }
}

/* A set of the two bits that differ survives with neither or both of them. */
static void test_wide_counts(void)
{
    Job job = job_default();
    Learned out[2];
    g_autoptr(Patterns) patterns = patterns_new(180, 2, NULL);
    patterns->data[0] = patterns->data[1] = 2;
    Count all = 0;
    Count even = 0;
    for (size_t weight = 2; weight <= 32; weight += 2) {
        all += subsets_count(180, weight);
        even += subsets_count(178, weight) + subsets_count(178, weight - 2);
    }
    g_assert_true(curve_of(patterns, 32, out, &job, NULL));
    g_assert_true(all >> 110 != 0 && out[0].couplings == all && out[1].couplings == even);

    g_autoptr(Patterns) longer = patterns_slice(patterns, 0, 2, 300, NULL);
    g_assert_true(curve_of(longer, 32, out, &job, NULL));
    g_assert_true(out[0].couplings == COUNT_UNKNOWN && out[1].couplings == COUNT_UNKNOWN);
    g_assert_cmpuint(out[1].k_hat, ==, 2);
}

static void test_large_order_leaves_the_middle_unknown(void)
{
    Job job = job_default();
    g_autoptr(Patterns) patterns = codewords(12, 600, 400);
    g_autoptr(Problem) problem = problem_new(patterns, (Model){600, 12, {1, 1}, false}, NULL);
    g_autoptr(Learner) learner = learner_new(problem, KEY);
    Learned out[3];
    g_assert_true(learner_curve(learner, (size_t[]){10, 85, 400}, 3, out, &job, NULL));
    g_assert_true(out[0].exact && out[0].couplings != COUNT_UNKNOWN && out[0].k_hat == 10);
    g_assert_true(out[1].couplings == COUNT_UNKNOWN && out[1].k_hat == SIZE_UNKNOWN);
    g_assert_true(!out[2].exact && out[2].couplings == 150 && out[2].k_hat == 450);

    g_autoptr(GError) error = NULL;
    g_assert_false(learner_curve(learner, (size_t[]){68}, 1, out, &job, &error));
    g_assert_error(error, GROK_ERROR, GROK_ERROR_REACH);
}

static void test_curve_is_exact_after_a_random_search(void)
{
    Job job = job_default();
    g_autoptr(Patterns) patterns = codewords(6, 400, 180);
    g_autoptr(Problem) problem = problem_new(patterns, (Model){400, 6, {1, 1}, false}, NULL);
    g_autoptr(Learner) learner = learner_new(problem, KEY);
    bool exact = true;
    g_autoptr(Sets) list = learner_list(learner, 180, SIZE_MAX, &exact, &job, NULL);
    g_assert_false(exact);
    Learned out;
    g_assert_true(learner_curve(learner, &patterns->count, 1, &out, &job, NULL));
    g_assert_true(out.exact && out.couplings == list->count && out.k_hat == 200);
}

static void test_cancelling_spoils_nothing(void)
{
    g_autoptr(Patterns) patterns = codewords(4, 64, 30);
    Model model = {64, 4, {1, 1}, false};
    Curve expected = enumerate(patterns, model);
    g_autoptr(Problem) problem = problem_new(patterns, model, NULL);
    g_autoptr(Learner) learner = learner_new(problem, KEY);
    JobWatch watch = {0};
    Job job = job_default();
    job.watch = &watch;
    Learned out;
    for (size_t P = 5; P <= 25; P += 10) {
        g_autoptr(GError) error = NULL;
        watch.cancelled = true;
        g_assert_false(learner_curve(learner, &P, 1, &out, &job, &error));
        g_assert_error(error, GROK_ERROR, GROK_ERROR_CANCELLED);
        watch.cancelled = false;
        g_assert_true(learner_curve(learner, &P, 1, &out, &job, NULL));
        g_assert_true(out.couplings == expected.counts[P] && out.k_hat == expected.k_hat[P]);
    }
}

/* Patterns 0000, 1100, 1100, 0011, 1111, 1000: the fourth brings the all-ones word. */
static void test_examples(void)
{
    g_autoptr(Patterns) patterns = patterns_new(4, 6, NULL);
    patterns->data[0] = 0x36;
    patterns->data[1] = 0x16;
    patterns->data[2] = patterns->data[3] = 0x18;
    static const size_t depths[] = {0, 1, 1, 2, 2, 3};
    static const size_t floors[] = {1, 2, 2, 2, 2, 3};
    Job job = job_default();
    for (int clamped = 0; clamped <= 1; clamped++) {
        g_autoptr(Problem) problem = problem_new(patterns, (Model){4, 4, {1, 1}, clamped}, NULL);
        g_autoptr(Examples) examples = examples_new(problem, &job, NULL);
        for (size_t i = 0; i < 6; i++) {
            g_assert_cmpuint(examples_depth(examples, i + 1), ==, depths[i]);
            g_assert_cmpuint(examples_floor(examples, depths[i]), ==,
                             clamped ? depths[i] : floors[i]);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/curve/agrees-with-enumeration", test_against_enumeration);
    g_test_add_func("/curve/threads-and-memory", test_threads_and_memory_change_nothing);
    g_test_add_func("/curve/wide-counts", test_wide_counts);
    g_test_add_func("/curve/large-order", test_large_order_leaves_the_middle_unknown);
    g_test_add_func("/curve/exact-after-random", test_curve_is_exact_after_a_random_search);
    g_test_add_func("/curve/cancelling", test_cancelling_spoils_nothing);
    g_test_add_func("/curve/examples", test_examples);
    g_test_add_func("/curve/equal-majority", test_equal_majority);
    return g_test_run();
}
