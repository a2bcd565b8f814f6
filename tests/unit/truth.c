#include "core/truth.h"

#include "reference/reference.h"

static Set random_set(Rng *rng, size_t n, size_t most, Bit *bits)
{
    size_t count = 1 + rng_below(rng, most);
    for (size_t i = 0; i < count; i++)
        bits[i] = (Bit)rng_below(rng, n);
    return set_of(bits, count);
}

static Sets *random_sets(Rng *rng, size_t n, size_t count, size_t most)
{
    Sets *sets = sets_new();
    Bit bits[4];
    while (sets->count < count)
        sets_add(sets, random_set(rng, n, most, bits), NULL);
    return sets;
}

static size_t rank_of_words(const Patterns *words)
{
    g_autoptr(Sets) rows = sets_new();
    g_autofree Bit *bits = g_new(Bit, words->n);
    for (size_t mu = 0; mu < words->count; mu++) {
        size_t weight = 0;
        for (Bit bit = 0; bit < words->n; bit++) {
            if (patterns_get(words, mu, bit))
                bits[weight++] = bit;
        }
        sets_add(rows, (Set){bits, weight}, NULL);
    }
    return reference_rank(rows, words->n);
}

/* The draws, the basis and truth_holds all describe one code. */
static void check_consistent(const Truth *truth, Rng *rng)
{
    RngKey key = {rng_next(rng), 1};
    g_autoptr(Patterns) many = truth_draw(truth, key, RNG_SAMPLE, 200, NULL);
    g_autoptr(Patterns) few = truth_draw(truth, key, RNG_SAMPLE, 70, NULL);
    g_autoptr(Patterns) first = patterns_slice(many, 0, 70, many->n, NULL);
    g_assert_cmpint(memcmp(few->data, first->data, few->n * few->words * sizeof(uint64_t)), ==, 0);
    g_assert_cmpuint(rank_of_words(many), ==, truth_k(truth));
    const Patterns *basis = truth_basis(truth);
    g_assert_cmpuint(basis != NULL ? basis->count : many->n, ==, truth_k(truth));
    g_assert_cmpuint(basis != NULL ? rank_of_words(basis) : many->n, ==, truth_k(truth));
    for (int i = 0; i < 200; i++) {
        Bit bits[4];
        Set set = random_set(rng, many->n, 4, bits);
        g_assert_true(truth_holds(truth, set) == (reference_sum(many, set, 200) == 200));
    }
}

static void test_random_codes(void)
{
    Job job = job_default();
    for (uint64_t seed = 0; seed < 80; seed++) {
        Rng rng = reference_rng(seed);
        size_t n = 1 + rng_below(&rng, 120);
        size_t rows = seed % 5 == 0 ? 0 : rng_below(&rng, 3 * n / 2);
        g_autoptr(Code) code = code_new(n, random_sets(&rng, n, rows, 4));
        g_autoptr(Truth) truth = truth_new(code, &job, NULL);
        g_assert_cmpuint(truth_k(truth), ==, n - reference_rank(code->checks, n));
        for (size_t i = 0; i < rows; i++)
            g_assert_true(truth_holds(truth, sets_at(code->checks, i)));
        check_consistent(truth, &rng);
        g_autoptr(Sets) columns = random_sets(&rng, n, 1 + rng_below(&rng, n), 1 + seed % 3);
        g_autoptr(Truth) derived = truth_derive(truth, columns, &job, NULL);
        check_consistent(derived, &rng);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/truth/whole-and-derived-codes", test_random_codes);
    return g_test_run();
}
