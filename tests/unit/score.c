#include "core/score.h"

#include "core/probes.h"
#include "core/subsets.h"
#include "core/theory.h"
#include "reference/reference.h"
#include "reference/trained.h"

#include <math.h>

/* Bit i equals bit i + k. */
static Code *repetition(size_t n, Bit k)
{
    Sets *checks = sets_new();
    for (Bit bit = 0; bit + k < n; bit++)
        sets_add(checks, (Set){(Bit[]){bit, bit + k}, 2}, NULL);
    return code_new(n, checks);
}

static void check_counts(Trained *run, size_t limit)
{
    size_t times[100];
    Learned learned[100];
    Count counts[100];
    for (size_t i = 0; i < limit; i++)
        times[i] = i + 1;
    size_t clean = 0;
    g_assert_true(learner_curve(run->learner, times, limit, learned, &run->job, NULL));
    g_assert_true(scorer_true_counts(run->scorer, times, limit, learned, counts, &run->job, NULL));
    g_assert_true(scorer_first_clean(run->scorer, limit, &clean, &run->job, NULL));
    size_t expected = limit;
    for (size_t P = limit; P > 0; P--) {
        g_autoptr(Sets) survivors = reference_survivors(run->patterns, run->problem->model, P);
        size_t true_ones = 0;
        for (size_t i = 0; i < survivors->count; i++)
            true_ones += truth_holds(run->truth, sets_at(survivors, i));
        g_assert_cmpuint((size_t)counts[P - 1], ==, true_ones);
        expected = true_ones == survivors->count ? P : expected;
    }
    g_assert_cmpuint(clean, ==, expected);
}

static void test_against_reference(void)
{
    const Fraction thresholds[] = {{1, 1}, {1, 2}, {1, 1}, {4, 5}, {0, 1}};
    for (uint64_t seed = 0; seed < 60; seed++) {
        Rng rng = reference_rng(seed);
        Model model = {16 - 2 * rng_below(&rng, 2), 3 + (unsigned)rng_below(&rng, 2),
                       thresholds[seed % 5], rng_below(&rng, 2) == 0};
        Code *code = seed % 7 == 0 ? repetition(16, seed % 2 ? 16 : 3) : trained_code(16, 4, seed);
        g_auto(Trained) run =
            trained_on(code, model, 70, seed, seed % 3 == 0 ? 0.02 : 0, seed % 4 == 0);
        check_counts(&run, seed % 2 ? 70 : 1 + rng_below(&rng, 20));
        g_autoptr(Patterns) many = truth_draw(run.truth, run.key, RNG_TEST, 80, NULL);
        model.a = (Fraction){1, 1};
        g_autoptr(Sets) all = reference_survivors(many, model, 80);
        const Sets *listed = scorer_true_sets(run.scorer, &run.job, NULL);
        g_assert_cmpuint(listed->count, ==, all->count);
        for (size_t i = 0; i < MIN(all->count, listed->count); i++)
            g_assert_cmpint(set_compare(sets_at(all, i), sets_at(listed, i)), ==, 0);
    }
}

/* With k=1 every even set is true, and noise on one bit kills those that hold it. */
static void test_billions_of_true_sets(void)
{
    enum { N = 1000 };
    g_auto(Trained) clean =
        trained_on(repetition(N, 1), (Model){N, 4, {1, 1}, false}, 9, 1, 0, true);
    bits_flip(patterns_column(clean.patterns, 5), 6); /* shared with the problem, not yet read */
    const size_t times[] = {1, 6, 7, 9};
    Learned learned[4];
    Count counts[4];
    g_assert_true(learner_curve(clean.learner, times, 4, learned, &clean.job, NULL));
    g_assert_true(scorer_true_counts(clean.scorer, times, 4, learned, counts, &clean.job, NULL));
    for (size_t i = 0; i < 4; i++) {
        size_t n = times[i] < 7 ? N : N - 1;
        g_assert_true(counts[i] == subsets_count(n, 4) + subsets_count(n, 2));
    }
    g_autoptr(GError) error = NULL;
    g_assert_null(scorer_true_sets(clean.scorer, &clean.job, &error));
    g_assert_error(error, GROK_ERROR, GROK_ERROR_REACH);
}

static void test_threshold_for_noise(void)
{
    const double rates[] = {0.002, 0.01, 0.03, 0.06, 0.1};
    for (uint64_t seed = 0; seed < 15; seed++) {
        double noise = rates[seed % G_N_ELEMENTS(rates)];
        Model model = {64, 4, theory_threshold_for_noise(64, 4, noise), false};
        size_t limit = theory_bound(model);
        g_auto(Trained) run =
            trained_on(trained_code(64, 4, seed), model, limit, seed, noise, false);
        size_t P = 0;
        g_assert_true(scorer_first_clean(run.scorer, limit, &P, &run.job, NULL));
        g_assert_cmpuint(P, <, limit);
        for (size_t i = 0; i < run.code->checks->count; i++)
            g_assert_true(problem_survives(run.problem, sets_at(run.code->checks, i), P));
    }
}

static void test_phases(void)
{
    Learned at_floor = {500, 20, 20, true};
    Learned above = {500, 30, 20, true};
    Learned unranked = {COUNT_UNKNOWN, SIZE_UNKNOWN, 20, true};
    g_assert_cmpstr(phase_name(score_phase(&above, 0, 30, 1)), ==, "learned");
    g_assert_cmpstr(phase_name(score_phase(&above, 0, 25, 1)), ==, "incomplete");
    g_assert_cmpstr(phase_name(score_phase(&above, 1, 30, 0)), ==, "grokking");
    g_assert_cmpstr(phase_name(score_phase(&at_floor, 9, 30, 0.25)), ==, "memorizing");
    g_assert_cmpint(score_phase(&at_floor, 9, 30, 0.26), ==, PHASE_GROKKING);
    g_assert_cmpint(score_phase(&above, COUNT_UNKNOWN, SIZE_UNKNOWN, NAN), ==, PHASE_GROKKING);
    g_assert_cmpint(score_phase(&unranked, COUNT_UNKNOWN, 30, NAN), ==, PHASE_MEMORIZING);
}

/* A word of a repetition code as a number; the same as its negative's under the symmetry. */
static unsigned message(const Patterns *words, size_t mu, size_t k, Model model)
{
    unsigned value = 0;
    for (size_t bit = 0; bit < k; bit++)
        value |= (unsigned)patterns_get(words, mu, bit) << bit;
    return model_symmetric(model) ? MIN(value, (1U << k) - 1 - value) : value;
}

static void check_probes(const Trained *run, size_t k)
{
    enum { COUNT = 8 };
    Model model = run->problem->model;
    size_t left = (size_t)1 << (k - model_symmetric(model));
    bool seen[256] = {false};
    bool offered[256] = {false};
    for (size_t P = 1; P <= run->patterns->count; P++) {
        left -= !seen[message(run->patterns, P - 1, k, model)];
        seen[message(run->patterns, P - 1, k, model)] = true;
        g_autoptr(Patterns) probes =
            probes_unseen(run->truth, run->problem, P, run->key, RNG_TEST, COUNT, NULL);
        g_assert_cmpuint(probes->count, ==, MIN(left, COUNT));
        bool now[256] = {false};
        for (size_t i = 0; i < probes->count; i++) {
            unsigned word = message(probes, i, k, model);
            g_assert_false(seen[word] || now[word]);
            now[word] = true;
        }
        for (size_t word = 0; word < 256; word++) {
            g_assert_true(!offered[word] || seen[word] || now[word]);
            offered[word] = now[word];
        }
        for (size_t i = 0; i < run->code->checks->count; i++) {
            g_assert_cmpint(reference_sum(probes, sets_at(run->code->checks, i), probes->count), ==,
                            (int64_t)probes->count);
        }
    }
    g_assert_cmpuint(left, <, COUNT);
}

static void test_probes(void)
{
    for (Bit k = 1; k <= 8; k++) {
        Model model = {k % 3 == 0 ? k : 70, 4, {1, 1}, k % 2 == 1};
        g_auto(Trained) run =
            trained_on(repetition(model.n, k), model, (size_t)6 << k, k, 0, false);
        check_probes(&run, k);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/score/counts-and-first-clean", test_against_reference);
    g_test_add_func("/score/billions-of-true-sets", test_billions_of_true_sets);
    g_test_add_func("/score/threshold-for-noise-learns", test_threshold_for_noise);
    g_test_add_func("/score/phases", test_phases);
    g_test_add_func("/score/unseen-probes", test_probes);
    return g_test_run();
}
