#include "core/histogram/methods.h"
#include "core/subsets.h"
#include "reference/reference.h"
#include "reference/threshold.h"

static Count *literal_histogram(const Patterns *patterns, Model model, size_t P)
{
    Count *bins = g_new0(Count, P + 1);
    for (size_t weight = 1; weight <= MIN(model.m, model.n); weight++) {
        if (!model.clamped && (model.m - weight) % 2 != 0)
            continue;
        Bit bits[MAX_ORDER];
        subsets_first(bits, weight);
        do
            bins[((int64_t)P - reference_sum(patterns, (Set){bits, weight}, P)) / 2]++;
        while (subsets_next(bits, weight, model.n) != SIZE_UNKNOWN);
    }
    return bins;
}

static void assert_same(const Count *bins, const Count *expected, size_t P)
{
    for (size_t odd = 0; odd <= P; odd++)
        g_assert_cmpstr(count_text(bins[odd]).text, ==, count_text(expected[odd]).text);
}

static void check(Rng *rng, Model model, DataKind kind, size_t P)
{
    g_autoptr(Patterns) patterns = reference_patterns(rng, kind, model.n, P + rng_below(rng, 3));
    g_autoptr(Problem) problem = problem_new(patterns, model, NULL);
    g_autofree Count *expected = literal_histogram(patterns, model, P);
    for (CpuPath path = CPU_PORTABLE; path <= cpu_best(); path++) {
        Job job = job_default();
        job.path = path;
        job.threads = 1 + (unsigned)rng_below(rng, 3);
        g_autofree Count *bins = histogram_of(problem, P, &job, NULL);
        assert_same(bins, expected, P);
        if (P > 16)
            continue;
        g_autofree Count *scanned = g_new0(Count, P + 1);
        g_autofree Count *transformed = g_new0(Count, P + 1);
        g_assert_true(histogram_scan(problem, P, scanned, &job, NULL));
        g_assert_true(histogram_transform(problem, P, transformed, &job, NULL));
        assert_same(scanned, transformed, P);
    }
}

static void test_against_reference(void)
{
    for (uint64_t seed = 0; seed < 100; seed++) {
        Rng rng = reference_rng(seed);
        Model model = threshold_model(&rng, 5000);
        check(&rng, model, seed % DATA_KINDS, threshold_time(&rng));
    }
}

/* Few patterns and many couplings, which is where the transform takes over from the scan. */
static void test_few_patterns(void)
{
    for (uint64_t seed = 0; seed < 36; seed++) {
        Rng rng = reference_rng(seed);
        Model model = threshold_model(&rng, 150000);
        check(&rng, model, seed % DATA_KINDS, 1 + seed / 2);
    }
}

/* Far beyond any scan, the bins still add up to the number of couplings. */
static void test_beyond_scanning(void)
{
    Rng rng = reference_rng(1);
    g_autoptr(Patterns) patterns = reference_patterns(&rng, DATA_RANDOM, 5000, 20);
    g_autoptr(Problem) problem = problem_new(patterns, (Model){5000, 7, {1, 2}, false}, NULL);
    Job job = job_default();
    g_autofree Count *bins = histogram_of(problem, 20, &job, NULL);
    Count missing = 0;
    for (size_t weight = 1; weight <= 7; weight += 2)
        missing += subsets_count(5000, weight);
    for (size_t odd = 0; odd <= 20; odd++) {
        g_assert_true(bins[odd] > 0 && bins[odd] <= missing);
        missing -= bins[odd];
    }
    g_assert_true(missing == 0);
}

static void test_refusal(void)
{
    g_autoptr(Patterns) patterns = patterns_new(5000, 100, NULL);
    g_autoptr(Problem) problem = problem_new(patterns, (Model){5000, 8, {1, 2}, false}, NULL);
    Job job = job_default();
    g_autoptr(GError) error = NULL;
    g_assert_null(histogram_of(problem, 100, &job, &error));
    g_assert_error(error, GROK_ERROR, GROK_ERROR_REACH);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/histogram/agrees-with-reference", test_against_reference);
    g_test_add_func("/histogram/few-patterns", test_few_patterns);
    g_test_add_func("/histogram/beyond-scanning", test_beyond_scanning);
    g_test_add_func("/histogram/refusal", test_refusal);
    return g_test_run();
}
