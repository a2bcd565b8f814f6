/* The paper's quantitative claims, on seeded ensembles. docs/paper.md has the larger runs. */
#include "app/run/study.h"
#include "app/scenario.h"
#include "core/theory.h"

#include <math.h>

static GPtrArray *study(const char *text, size_t trials, size_t first, size_t last,
                        unsigned measures)
{
    Settings settings = settings_default();
    g_assert_true(scenario_apply(&settings, text, NULL));
    Job job = job_default();
    g_autoptr(Source) source = source_new(&settings, 1, NULL, &job, NULL);
    g_autoptr(GArray) times = g_array_new(false, false, sizeof(size_t));
    for (size_t P = first; P <= last; P++)
        g_array_append_val(times, P);
    return study_collect(source, &settings, trials, times, measures, &job, NULL);
}

static const Trial *trial_at(const GPtrArray *trials, guint index)
{
    return trials->pdata[index];
}

/* Eq. 12: k = (1 - ΔB/ΔC)·n, and one more for even ΔB. */
static void test_dimension(void)
{
    g_autoptr(GPtrArray) odd = study("code=3,6 n=600", 1, 1, 1, 0);
    g_autoptr(GPtrArray) even = study("code=4,6 n=600", 1, 1, 1, 0);
    g_assert_cmpuint(trial_at(odd, 0)->k, ==, 300);
    g_assert_cmpuint(trial_at(even, 0)->k, ==, 201);
}

/* Lemma B.4 and Eq. B.97, within four standard errors. Eq. 20's 2^-P would be off by half. */
static void test_mean_junk(void)
{
    g_autoptr(GPtrArray) trials = study("code=random n=100", 300, 12, 22, MEASURE_COUNTS);
    double couplings = 100.0 * 99 * 98 * 97 / 24 + 100.0 * 99 / 2;
    for (size_t i = 0; i < trial_at(trials, 0)->count; i++) {
        double sum = 0;
        for (guint t = 0; t < trials->len; t++)
            sum += (double)trial_at(trials, t)->rows[i].junk;
        double expected = ldexp(couplings, 1 - (int)trial_at(trials, 0)->rows[i].P);
        g_assert_cmpfloat_with_epsilon(sum / trials->len, expected,
                                       4 * sqrt(expected / trials->len));
    }
}

static void assert_dimension_always(const char *settings, size_t last, size_t (*k_hat)(size_t P))
{
    g_autoptr(GPtrArray) trials = study(settings, 20, 1, last, MEASURE_COUNTS);
    for (guint t = 0; t < trials->len; t++) {
        for (size_t P = 1; P <= last; P++)
            g_assert_cmpuint(trial_at(trials, t)->rows[P - 1].learned.k_hat, ==, k_hat(P));
    }
}

static size_t same(size_t P)
{
    return P;
}

static size_t one_fewer(size_t P)
{
    return P - 1;
}

static size_t doubling(size_t P)
{
    return (size_t)1 << (P - 1);
}

/* Eq. B.102 up to the P of Eq. B.101, and Eq. B.88 while every class of bits is well filled. */
static void test_memorizing(void)
{
    assert_dimension_always("n=512", 15, same);
    assert_dimension_always("code=2,3 n=513", 10, one_fewer);
    assert_dimension_always("code=1,2 n=1024", 6, doubling);
}

/* Eq. B.93: past the transition, each junk check costs one dimension. */
static void test_late_dimension(void)
{
    g_autoptr(GPtrArray) trials = study("n=512", 40, 28, 28, MEASURE_COUNTS);
    double lost = 0;
    for (guint t = 0; t < trials->len; t++)
        lost += (double)(128 - trial_at(trials, t)->rows[0].learned.k_hat) / trials->len;
    double expected = 2 * pow(512, 4) / 24 / 0x1p28;
    g_assert_cmpfloat_with_epsilon(lost, expected, 4 * sqrt(expected / trials->len));
}

/* Eq. 19: half-way comes at 3·log₂n, at two lengths a factor of four apart. */
static void test_transition(void)
{
    g_autoptr(GPtrArray) shorter = study("n=512", 10, 1, 1, MEASURE_MILESTONES);
    g_autoptr(GPtrArray) longer = study("n=2048", 4, 1, 1, MEASURE_MILESTONES);
    for (guint t = 0; t < shorter->len; t++)
        g_assert_cmpuint(trial_at(shorter, t)->half_way, ==, 27);
    for (guint t = 0; t < longer->len; t++)
        g_assert_cmpuint(trial_at(longer, t)->half_way, ==, 33);
}

/* Eq. B.79, and so Eq. 22 above it, is enough; a quarter of it is not. */
static void test_bound(void)
{
    size_t bound = (size_t)(2 / 0.25 * (4 * log(80) + log(200))) + 1;
    g_autoptr(GPtrArray) enough = study("n=80 a=0.5", 20, bound, bound, MEASURE_COUNTS);
    g_autoptr(GPtrArray) few = study("n=80 a=0.5", 20, bound / 4, bound / 4, MEASURE_COUNTS);
    g_assert_cmpuint(theory_bound(trial_at(enough, 0)->model), ==, bound);
    for (guint t = 0; t < enough->len; t++) {
        g_assert_cmpint(trial_at(enough, t)->rows[0].phase, ==, PHASE_LEARNED);
        g_assert_true(trial_at(few, t)->rows[0].junk > 0);
    }
}

/* At a=0, n^(m-2) examples leave unseen codewords unstable, and n^(m-1) do not. */
static void test_classical_crossover(void)
{
    g_autoptr(GPtrArray) few = study("n=80 a=0", 2, 6400, 6400, MEASURE_ACCURACIES);
    g_autoptr(GPtrArray) many = study("n=80 a=0 probes=8", 2, 512000, 512000, MEASURE_ACCURACIES);
    for (guint t = 0; t < few->len; t++) {
        g_assert_cmpfloat(trial_at(few, t)->rows[0].test_accuracy, ==, 0);
        g_assert_cmpfloat(trial_at(many, t)->rows[0].test_accuracy, ==, 1);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/claims/dimension", test_dimension);
    g_test_add_func("/claims/mean-junk", test_mean_junk);
    g_test_add_func("/claims/memorizing", test_memorizing);
    g_test_add_func("/claims/late-dimension", test_late_dimension);
    g_test_add_func("/claims/transition", test_transition);
    g_test_add_func("/claims/bound", test_bound);
    g_test_add_func("/claims/classical-crossover", test_classical_crossover);
    return g_test_run();
}
