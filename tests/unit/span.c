#include "core/span.h"

#include "core/echelon.h"

#include "reference/reference.h"

#include <string.h>

static Set random_set(Rng *rng, size_t n, Bit bits[8])
{
    size_t count = rng_below(rng, 8);
    for (size_t i = 0; i < count; i++)
        bits[i] = (Bit)rng_below(rng, n);
    return set_of(bits, count);
}

static void check_kernel(Span *span, const Sets *sets, size_t n, Rng *rng)
{
    g_autoptr(Patterns) drawn = patterns_new(n, 64, NULL);
    span_draw(span, rng, drawn->data);
    Job job = job_default();
    g_autoptr(Patterns) basis = span_kernel(span, &job, NULL);
    g_assert_cmpuint(basis->count, ==, n - reference_rank(sets, n));
    for (size_t i = 0; i < sets->count; i++) {
        g_assert_cmpint(reference_sum(drawn, sets_at(sets, i), 64), ==, 64);
        g_assert_cmpint(reference_sum(basis, sets_at(sets, i), basis->count), ==,
                        (int64_t)basis->count);
    }
    /* Exactly the sets in the span are even on the whole kernel. */
    for (int i = 0; i < 20; i++) {
        Bit bits[8];
        Set set = random_set(rng, n, bits);
        bool inside = reference_in_span(sets, n, set);
        g_assert_true(span_contains(span, set) == inside);
        g_assert_true((reference_sum(drawn, set, 64) == 64) == inside);
        g_assert_true((reference_sum(basis, set, basis->count) == (int64_t)basis->count) == inside);
    }
}

static void test_against_m4ri(void)
{
    for (uint64_t seed = 0; seed < 60; seed++) {
        Rng rng = reference_rng(seed);
        size_t n = 1 + rng_below(&rng, seed % 20 == 0 ? 3000 : 200);
        Job job = job_default();
        job.path = (CpuPath)rng_below(&rng, cpu_best() + 1);
        g_autoptr(Span) span = span_new(n, NULL);
        g_autoptr(Sets) all = sets_new();
        for (int round = 0; round < 4; round++) {
            g_autoptr(Sets) batch = sets_new();
            bool at_once = rng_below(&rng, 2) == 0;
            for (size_t left = rng_below(&rng, n / 2 + 2); left > 0; left--) {
                Bit bits[8];
                Set set = random_set(&rng, n, bits);
                sets_add(all, set, NULL);
                sets_add(batch, set, NULL);
                if (!at_once) {
                    bool inside = span_contains(span, set);
                    g_assert_true(span_add(span, set) != inside);
                }
            }
            if (at_once)
                g_assert_true(span_add_all(span, batch, &job, NULL));
            g_assert_cmpuint(span_rank(span), ==, reference_rank(all, n));
            check_kernel(span, all, n, &rng);
        }
    }
}

static void test_batches(void)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        Rng rng = reference_rng(seed);
        Job job = job_default();
        job.path = (CpuPath)(seed % (cpu_best() + 1));
        size_t n = 1 + rng_below(&rng, seed % 4 == 0 ? 9000 : 700);
        size_t count = 1 + rng_below(&rng, 1500);
        g_autoptr(Patterns) patterns =
            reference_patterns(&rng, (DataKind)(seed % DATA_KINDS), n, count);
        g_autoptr(Echelon) batched = echelon_of(patterns, &job, NULL);
        g_autoptr(Echelon) single = echelon_new(n, count, NULL);
        g_autoptr(Patterns) rows = patterns_transpose(patterns, count, NULL);
        for (size_t i = 0; i < count; i++)
            echelon_add(single, patterns_column(rows, i), rows->words);
        g_assert_cmpuint(batched->rank, ==, single->rank);
        size_t bytes = single->rank * single->words * sizeof(uint64_t);
        g_assert_true(memcmp(batched->rows, single->rows, bytes) == 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/span/agrees-with-m4ri", test_against_m4ri);
    g_test_add_func("/span/batches-match-single-additions", test_batches);
    return g_test_run();
}
