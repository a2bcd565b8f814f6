#include "core/regular.h"

#include "reference/reference.h"

#include <stdlib.h>
#include <string.h>

static Code *draw(Regular shape, size_t n, RngKey key, GError **error)
{
    Job job = job_default();
    return regular_draw(shape, n, key, &job, error);
}

static size_t girth_of(const Code *code)
{
    Job job = job_default();
    size_t girth = 1;
    g_assert_true(code_girth(code, &job, &girth, NULL));
    return girth;
}

/* The shortest way from `bit` to `check` that avoids the edge between them, by relaxation. */
static size_t detour(const Code *code, Bit bit, size_t check)
{
    size_t nodes = code->n + code->checks->count;
    g_autofree size_t *distance = g_new0(size_t, nodes);
    for (size_t node = 0; node < nodes; node++)
        distance[node] = node == bit ? 0 : nodes;
    for (size_t round = 0; round < code->checks->count; round++) {
        for (size_t c = 0; c < code->checks->count; c++) {
            Set set = sets_at(code->checks, c);
            for (size_t i = 0; i < set.weight; i++) {
                size_t *here = &distance[set.bits[i]];
                size_t *there = &distance[code->n + c];
                if (c != check || set.bits[i] != bit) {
                    *there = MIN(*there, *here + 1);
                    *here = MIN(*here, *there + 1);
                }
            }
        }
    }
    return distance[code->n + check];
}

static size_t literal_girth(const Code *code)
{
    size_t girth = 0;
    for (size_t c = 0; c < code->checks->count; c++) {
        Set set = sets_at(code->checks, c);
        for (size_t i = 0; i < set.weight; i++) {
            size_t way = detour(code, set.bits[i], c);
            if (way < code->n + code->checks->count && (girth == 0 || way + 1 < girth))
                girth = way + 1;
        }
    }
    return girth;
}

static void check_draw(Regular shape, size_t n, uint64_t seed)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Code) code = draw(shape, n, (RngKey){seed, 1}, &error);
    g_assert_no_error(error);
    if (code == NULL)
        return;
    g_assert_cmpuint(code->n, ==, n);
    for (size_t i = 0; i < code->checks->count; i++)
        g_assert_cmpuint(sets_at(code->checks, i).weight, ==, shape.check_weight);
    g_autoptr(Sets) by_bit = sets_transpose(code->checks, n, NULL);
    for (size_t bit = 0; bit < n; bit++)
        g_assert_cmpuint(sets_at(by_bit, bit).weight, ==, shape.bit_degree);
    size_t girth = girth_of(code);
    g_assert_true(shape.bit_degree == 1 ? girth == 0 : girth >= shape.girth);
}

static void test_every_shape(void)
{
    for (unsigned weight = 2; weight <= 32; weight++) {
        for (unsigned degree = 1; degree < weight; degree++) {
            Regular shape = {degree, weight, 4};
            check_draw(shape, weight, degree);
            check_draw(shape, regular_nearest_length(shape, 100), degree);
        }
    }
}

static void test_girths(void)
{
    for (uint64_t seed = 1; seed <= 20; seed++) {
        check_draw((Regular){3, 4, 8}, 200, seed);
        check_draw((Regular){3, 4, 6}, 24, seed);
        check_draw((Regular){4, 5, 6}, 300, seed);
        check_draw((Regular){6, 8, 6}, 1000, seed);
        check_draw((Regular){2, 3, 8}, 30, seed);
        check_draw((Regular){1, 5, 8}, 5, seed);
    }
    check_draw((Regular){3, 4, 8}, MAX_BITS, 1);
}

static uint64_t fingerprint(Regular shape, size_t n, RngKey key)
{
    g_autoptr(Code) code = draw(shape, n, key, NULL);
    uint64_t hash = 0;
    for (size_t e = 0; e < n * shape.bit_degree; e++)
        hash = rng_mix(hash + code->checks->bits[e]);
    return hash;
}

/* Homework is set by seed: these values may never change. */
static void test_golden(void)
{
    g_assert_cmphex(fingerprint((Regular){3, 4, 4}, 512, (RngKey){1, 1}), ==, 0xd600abb2a571f9cf);
    g_assert_cmphex(fingerprint((Regular){3, 4, 4}, 512, (RngKey){1, 2}), ==, 0xd5463ffe49a5b3de);
    g_assert_cmphex(fingerprint((Regular){3, 4, 8}, 200, (RngKey){2, 1}), ==, 0xeb7f12c138434939);
    g_assert_cmphex(fingerprint((Regular){6, 8, 6}, 1000, (RngKey){3, 1}), ==, 0xf48b7748ef26b7cc);
}

/* Repair must not favour any place: each bit should lie in each check equally often. */
static void test_unbiased(void)
{
    enum { BITS = 8, CHECKS = 6, DRAWS = 4000 };
    unsigned met[CHECKS][BITS] = {{0}};
    for (uint64_t trial = 1; trial <= DRAWS; trial++) {
        g_autoptr(Code) code = draw((Regular){3, 4, 4}, BITS, (RngKey){7, trial}, NULL);
        for (size_t e = 0; e < code->checks->starts[CHECKS]; e++)
            met[e / 4][code->checks->bits[e]]++;
    }
    for (size_t check = 0; check < CHECKS; check++) {
        for (size_t bit = 0; bit < BITS; bit++) /* σ is 32 */
            g_assert_cmpfloat_with_epsilon((double)met[check][bit], DRAWS / 2.0, 130);
    }
}

static void test_nearest_length(void)
{
    g_assert_cmpuint(regular_nearest_length((Regular){3, 4, 4}, 513), ==, 512);
    g_assert_cmpuint(regular_nearest_length((Regular){4, 5, 4}, 513), ==, 515);
    g_assert_cmpuint(regular_nearest_length((Regular){3, 6, 4}, 510), ==, 510);
    g_assert_cmpuint(regular_nearest_length((Regular){3, 6, 4}, 0), ==, 6);
    g_assert_cmpuint(regular_nearest_length((Regular){3, 7, 4}, SIZE_MAX), ==, 99995);
}

/* The request is refused with `message`, whose last number is a length that works at `girth`. */
static void check_advice(Regular shape, size_t n, unsigned girth, const char *message)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(draw(shape, n, (RngKey){1, 1}, &error));
    g_assert_error(error, GROK_ERROR, GROK_ERROR_INPUT);
    g_test_message("%s", error->message);
    g_assert_true(g_pattern_match_simple(message, error->message));
    const char *number = error->message + strlen(error->message);
    while (!(g_ascii_isdigit(number[0]) && number[-1] == ' '))
        number--;
    shape.girth = girth;
    check_draw(shape, strtoul(number, NULL, 10), 1);
}

static void test_advice(void)
{
    check_advice((Regular){3, 4, 4}, 1001, 4, "*cannot have 1001*nearest*is 1000");
    check_advice((Regular){3, 6, 4}, 2, 4, "*cannot have 2*nearest*is 6");
    check_advice((Regular){3, 4, 8}, 21, 8, "*cannot have 21*girth 8 works with*");
    check_advice((Regular){4, 5, 6}, 10, 6, "no*exists; girth 6 works with*");
    check_advice((Regular){6, 8, 8}, 1000, 8, "no*was found; girth 8 works with*");
    check_advice((Regular){10, 20, 8}, 4000, 6, "no*girth 6 works with 4000 bits");
}

static void test_refusals(void)
{
    const Regular shapes[] = {{0, 4, 4}, {4, 4, 4}, {5, 4, 4}, {3, 4, 5}, {3, 4, 10}, {1, ~0U, 4}};
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(draw(shapes[i], 80, (RngKey){1, 1}, &error));
        g_assert_error(error, GROK_ERROR, GROK_ERROR_INPUT);
    }
    g_autoptr(GError) error = NULL;
    g_assert_null(draw((Regular){50000, 100000, 4}, MAX_BITS, (RngKey){1, 1}, &error));
    g_assert_error(error, GROK_ERROR, GROK_ERROR_REACH);
    g_clear_error(&error);

    JobWatch watch = {.cancelled = true};
    Job job = job_default();
    job.watch = &watch;
    g_assert_null(regular_draw((Regular){3, 4, 4}, 80, (RngKey){1, 1}, &job, &error));
    g_assert_error(error, GROK_ERROR, GROK_ERROR_CANCELLED);
}

static void test_girth_against_literal(void)
{
    size_t longest = 0;
    for (uint64_t seed = 0; seed < 1500; seed++) {
        Rng rng = reference_rng(seed);
        size_t n = 1 + rng_below(&rng, 24);
        g_autoptr(Code) code = code_new(n, sets_new());
        for (size_t rows = rng_below(&rng, n + 2); rows > 0; rows--) {
            Bit bits[4];
            size_t count = rng_below(&rng, 2) == 0 ? 2 : rng_below(&rng, 5);
            for (size_t i = 0; i < count; i++)
                bits[i] = (Bit)rng_below(&rng, n);
            sets_add(code->checks, set_of(bits, count), NULL);
        }
        size_t girth = girth_of(code);
        g_assert_cmpuint(girth, ==, literal_girth(code));
        longest = MAX(longest, girth);
    }
    g_assert_cmpuint(longest, >=, 12);
}

/* A search from every node would be quadratic on each of these. */
static void test_girth_of_long_graphs(void)
{
    g_autoptr(Code) ring = code_new(MAX_BITS, sets_new());
    g_autoptr(Code) star = code_new(MAX_BITS, sets_new());
    for (Bit bit = 1; bit < MAX_BITS; bit++) {
        sets_add(ring->checks, (Set){(Bit[]){bit - 1, bit}, 2}, NULL);
        sets_add(star->checks, (Set){(Bit[]){0, bit}, 2}, NULL);
    }
    g_assert_cmpuint(girth_of(ring), ==, 0);
    sets_add(ring->checks, (Set){(Bit[]){0, MAX_BITS - 1}, 2}, NULL);
    g_assert_cmpuint(girth_of(ring), ==, (size_t)2 * MAX_BITS);
    for (Bit bit = 2; bit < MAX_BITS; bit++)
        sets_add(star->checks, (Set){(Bit[]){bit - 1, bit}, 2}, NULL);
    g_assert_cmpuint(girth_of(star), ==, 6);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/regular/every-shape", test_every_shape);
    g_test_add_func("/regular/girths", test_girths);
    g_test_add_func("/regular/golden", test_golden);
    g_test_add_func("/regular/unbiased", test_unbiased);
    g_test_add_func("/regular/nearest-length", test_nearest_length);
    g_test_add_func("/regular/advice-works", test_advice);
    g_test_add_func("/regular/refusals", test_refusals);
    g_test_add_func("/girth/agrees-with-literal", test_girth_against_literal);
    g_test_add_func("/girth/long-graphs", test_girth_of_long_graphs);
    return g_test_run();
}
