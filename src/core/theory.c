#include "core/theory.h"

#include <math.h>

/* ln x!, by Stirling's series. lgamma writes a global, so threads cannot share it. */
static double log_factorial(size_t x)
{
    double shifted = 1; /* the series is exact to rounding from 32 up */
    while (x < 32)
        shifted *= (double)++x;
    double y = (double)x;
    double series = (1.0 / 12 - (1.0 / 360 - 1.0 / 1260 / (y * y)) / (y * y)) / y;
    return y * log(y) - y + log(2 * G_PI * y) / 2 + series - log(shifted);
}

/* The chance of exactly j successes in P trials of chance p. */
static double binomial(size_t P, size_t j, double p)
{
    return exp(log_factorial(P) - log_factorial(j) - log_factorial(P - j) + (double)j * log(p) +
               (double)(P - j) * log1p(-p));
}

/* The chance of at most j; quick for j below the mean, where the terms only fall. */
static double binomial_tail(size_t P, size_t j, double p)
{
    double term = binomial(P, j, p);
    double sum = term;
    for (; j > 0 && term > 1e-17 * sum; j--) {
        term *= (double)j / (double)(P - j + 1) * (1 - p) / p;
        sum += term;
    }
    return sum;
}

/* The most patterns that may disagree with the rest in a survivor. */
static size_t forgiven(Model model, size_t P)
{
    return (P - (size_t)model_cut(model, P)) / 2;
}

double theory_binomial(size_t P, size_t j)
{
    return j > P ? 0 : binomial(P, j, 0.5);
}

double theory_survival(Model model, size_t P)
{
    if (forgiven(model, P) == 0)
        return exp2(1 - (double)P);
    if (model.a.num == 0)
        return P % 2 == 1 ? 1 : 1 - theory_binomial(P, P / 2);
    return fmin(1, 2 * binomial_tail(P, forgiven(model, P), 0.5));
}

double theory_junk(Model model, size_t P)
{
    return model_couplings(model) * theory_survival(model, P);
}

double theory_memorized(Model model, size_t P)
{
    if (forgiven(model, P) > 0)
        return model_symmetric(model);
    double differences = model.m == 2 ? exp2((double)P - 1) - 1 : (double)P - 1;
    return fmin((double)model.n, differences + model_symmetric(model));
}

double theory_k_hat(Model model, size_t k, size_t P)
{
    return fmin((double)k, fmax(theory_memorized(model, P), (double)k - theory_junk(model, P)));
}

double theory_asymptotic_transition(Model model)
{
    return (model.m - 1) * log2((double)model.n);
}

/* Every P up to a thousand, then steps of a thousandth. */
static size_t next_time(size_t P)
{
    return P + 1 + P / 1024;
}

size_t theory_transition(Model model, size_t k)
{
    for (size_t P = 1; model.a.num > 0 && P <= theory_bound(model); P = next_time(P)) {
        double memorized = model_strict(model) ? (double)P : theory_memorized(model, P);
        if (theory_junk(model, P) < (double)k - memorized)
            return P;
    }
    return 0;
}

static double over_a_squared(Model model, double value)
{
    return model.a.num == 0 ? INFINITY : value / pow(fraction_value(model.a), 2);
}

static size_t least_above(double bound)
{
    return (size_t)fmin(floor(bound) + 1, MAX_PATTERNS);
}

size_t theory_bound(Model model)
{
    const double epsilon = 0.01;
    double n = (double)model.n;
    if (model.a.num == 0)
        return (size_t)fmin(round(pow(n, model.m - 1)), MAX_PATTERNS);
    return least_above(over_a_squared(model, 2 * (model.m * log(n) + log(2 / epsilon))));
}

size_t theory_latent_bound(Model model)
{
    return least_above(over_a_squared(model, 4 * (model.m - 1) * log2((double)model.n)));
}

double theory_noisy_mean(unsigned weight, double noise)
{
    return pow(1 - 2 * noise, weight);
}

/* The expected number of n true checks, of mean T = `mean`, that are below the threshold at the
 * earliest P where the junk has a fair chance of being gone. */
static double expected_losses(Model model, double mean)
{
    const double few = 3;
    size_t P = 1;
    while (P < MAX_PATTERNS && theory_junk(model, P) > few)
        P = next_time(P);
    size_t too_few_even = P - forgiven(model, P) - 1;
    return (double)model.n * binomial_tail(P, too_few_even, (1 + mean) / 2);
}

static Fraction thousandths(uint32_t count)
{
    Fraction a = {count, 1000};
    for (uint32_t prime = 2; prime <= 5; prime += 3) {
        while (a.num % prime == 0 && a.den % prime == 0)
            a = (Fraction){a.num / prime, a.den / prime};
    }
    return a;
}

Fraction theory_threshold_for_noise(size_t n, unsigned m, double noise)
{
    double mean = fabs(theory_noisy_mean(m, noise));
    if (mean == 1)
        return (Fraction){1, 1};
    uint32_t a = 950;
    for (; a > 1; a -= a > 300 ? 50 : a > 30 ? 10 : 1) {
        Model model = {n, m, thousandths(a), false};
        if (fraction_value(model.a) < mean && expected_losses(model, mean) < 0.01)
            break;
    }
    return thousandths(a);
}
