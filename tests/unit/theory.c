#include "core/theory.h"

#include "reference/reference.h"

#include <math.h>

static const Fraction STRICT = {1, 1};

static void assert_close(double value, double expected)
{
    g_assert_cmpfloat_with_epsilon(value / expected, 1, 1e-7);
}

/* Pascal's triangle, with the threshold applied as it is defined. */
static void test_survival(void)
{
    const Fraction thresholds[] = {{0, 1}, {1, 5}, {1, 2}, {17, 20}, {1, 1}};
    double chance[302] = {1};
    for (size_t P = 1; P <= 300; P++) {
        for (size_t j = P + 1; j-- > 0;) {
            chance[j] = (chance[j] + (j > 0 ? chance[j - 1] : 0)) / 2;
            assert_close(theory_binomial(P, j), chance[j]);
        }
        for (size_t i = 0; i < G_N_ELEMENTS(thresholds); i++) {
            Fraction a = thresholds[i];
            double sum = 0;
            for (size_t j = 0; j <= P; j++) {
                size_t size = MAX(j, P - j) - MIN(j, P - j);
                sum += size == P || size * a.den > P * a.num ? chance[j] : 0;
            }
            assert_close(theory_survival((Model){80, 4, a, false}, P), sum);
        }
    }
    /* Two standard deviations of a nearly normal T. */
    double tails = theory_survival((Model){80, 4, {1, 500}, false}, 1000000);
    g_assert_cmpfloat_with_epsilon(tails, erfc(2.001 / G_SQRT2), 1e-6);
}

static void test_memorized(void)
{
    for (unsigned m = 2; m <= 4; m++) {
        for (int variant = 0; variant < 4; variant++) {
            Model model = {28, m, variant < 2 ? STRICT : (Fraction){1, 4}, variant % 2 == 1};
            Rng rng = reference_rng(m);
            g_autoptr(Patterns) patterns = reference_patterns(&rng, DATA_RANDOM, model.n, 3);
            for (size_t P = 1; P <= 3; P++) {
                g_autoptr(Sets) survivors = reference_survivors(patterns, model, P);
                size_t k_hat = model.n - reference_rank(survivors, model.n);
                g_assert_cmpfloat(theory_memorized(model, P), ==, (double)k_hat);
            }
        }
    }
}

static void test_transition(void)
{
    Model model = {504, 6, STRICT, false};
    g_assert_cmpfloat(round(theory_asymptotic_transition(model)), ==, 45);
    g_assert_cmpuint(theory_transition(model, 252), ==, 38);
    g_assert_cmpfloat(theory_k_hat(model, 252, 37), ==, 37);
    g_assert_cmpfloat(theory_k_hat(model, 252, 38), >, 38);
    assert_close(theory_k_hat(model, 252, 400), 252);
    g_assert_cmpuint(theory_transition((Model){80, 4, STRICT, false}, 20), ==, 0);
    g_assert_cmpuint(theory_transition((Model){80, 4, {0, 1}, false}, 20), ==, 0);
    Model soft = {80, 4, {1, 5}, false};
    size_t P = theory_transition(soft, 20);
    g_assert_cmpfloat(theory_junk(soft, P), <, 19);
    g_assert_cmpfloat(theory_junk(soft, P - 1), >=, 19);
}

static void test_bounds(void)
{
    g_assert_cmpuint(theory_bound((Model){512, 4, STRICT, false}), ==, 61);
    g_assert_cmpuint(theory_bound((Model){80, 4, {1, 5}, false}), ==, 1142);
    g_assert_cmpuint(theory_bound((Model){80, 4, {0, 1}, false}), ==, 512000);
    g_assert_cmpuint(theory_bound((Model){512, 4, {0, 1}, false}), ==, MAX_PATTERNS);
    g_assert_cmpuint(theory_bound((Model){512, 4, {1, 1000000}, false}), ==, MAX_PATTERNS);
    g_assert_cmpuint(theory_latent_bound((Model){300, 5, STRICT, false}), ==, 132);
    g_assert_cmpuint(theory_latent_bound((Model){300, 5, {0, 1}, false}), ==, MAX_PATTERNS);
    assert_close(theory_noisy_mean(4, 0.05), 0.6561);
}

static void test_threshold_for_noise(void)
{
    const double rates[] = {0, 1e-9, 0.001, 0.01, 0.05, 0.1, 0.2, 0.3};
    double before = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        double a = fraction_value(theory_threshold_for_noise(80, 4, rates[i]));
        double mean = theory_noisy_mean(4, rates[i]);
        g_assert_true(a <= before && a > mean / 3 && (a < mean) == (i > 0));
        before = a;
    }
    g_assert_cmpuint(theory_threshold_for_noise(80, 4, 0.5).num, >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/theory/survival-is-the-binomial-tail", test_survival);
    g_test_add_func("/theory/memorized-dimension", test_memorized);
    g_test_add_func("/theory/transition", test_transition);
    g_test_add_func("/theory/bounds", test_bounds);
    g_test_add_func("/theory/threshold-for-noise", test_threshold_for_noise);
    return g_test_run();
}
