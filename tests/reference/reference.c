#include "reference/reference.h"

#include <m4ri/m4ri.h>

int64_t reference_sum(const Patterns *patterns, Set set, size_t P)
{
    int64_t sum = 0;
    for (size_t mu = 0; mu < P; mu++) {
        int product = 1;
        for (size_t i = 0; i < set.weight; i++) {
            if (set.bits[i] < patterns->n && patterns_get(patterns, mu, set.bits[i]))
                product = -product;
        }
        sum += product;
    }
    return sum;
}

/* φ_a(sum / P) of Eq. 4, in the units of reference_energy. */
static int64_t strength(Fraction a, size_t P, int64_t sum)
{
    int64_t sign = sum < 0 ? -1 : 1;
    if (a.num == a.den)
        return sign * sum == (int64_t)P ? sign : 0;
    return sign * MAX(0, sign * sum * a.den - (int64_t)P * a.num);
}

typedef struct {
    const Patterns *patterns;
    Model model;
    size_t P;
    Bit bits[2 * MAX_ORDER];
} Walk;

static void list_sets(Walk *walk, size_t chosen, size_t weight, Sets *out)
{
    if (chosen == weight) {
        Set set = {walk->bits, weight};
        if (strength(walk->model.a, walk->P, reference_sum(walk->patterns, set, walk->P)) != 0)
            g_assert_true(sets_add(out, set, NULL));
        return;
    }
    for (Bit bit = chosen == 0 ? 0 : walk->bits[chosen - 1] + 1; bit < walk->model.n; bit++) {
        walk->bits[chosen] = bit;
        list_sets(walk, chosen + 1, weight, out);
    }
}

Sets *reference_survivors(const Patterns *patterns, Model model, size_t P)
{
    Sets *out = sets_new();
    Walk walk = {patterns, model, P, {0}};
    for (size_t weight = 1; weight <= model.m; weight++) {
        if (model.clamped || weight % 2 == model.m % 2)
            list_sets(&walk, 0, weight, out);
    }
    return out;
}

static size_t rank_with(const Sets *sets, size_t n, Set extra)
{
    mzd_t *matrix = mzd_init((rci_t)sets->count + 1, (rci_t)n);
    for (size_t row = 0; row <= sets->count; row++) {
        Set set = row < sets->count ? sets_at(sets, row) : extra;
        for (size_t i = 0; i < set.weight; i++)
            mzd_write_bit(matrix, (rci_t)row, (rci_t)set.bits[i], 1);
    }
    size_t rank = (size_t)mzd_echelonize_naive(matrix, 0);
    mzd_free(matrix);
    return rank;
}

size_t reference_rank(const Sets *sets, size_t n)
{
    return rank_with(sets, n, (Set){NULL, 0});
}

bool reference_in_span(const Sets *sets, size_t n, Set set)
{
    return rank_with(sets, n, set) == reference_rank(sets, n);
}

/* With `--weights all`, index n is the extra spin, +1 in every pattern and in the state. */
static Wide sum_tuples(Walk *walk, size_t chosen, const uint8_t *state)
{
    Model model = walk->model;
    if (chosen == model.m) {
        Set tuple = {walk->bits, chosen};
        return strength(model.a, walk->P, reference_sum(walk->patterns, tuple, walk->P));
    }
    Wide total = 0;
    for (Bit bit = 0; bit < model.n + model.clamped; bit++) {
        walk->bits[chosen] = bit;
        total += (bit < model.n && state[bit] ? -1 : 1) * sum_tuples(walk, chosen + 1, state);
    }
    return total;
}

Wide reference_energy(const Patterns *patterns, Model model, size_t P, const uint8_t *state)
{
    Walk walk = {patterns, model, P, {0}};
    return -sum_tuples(&walk, 0, state);
}
