/* Forces each landscape against the literal sum over ordered tuples. */
#include "core/descent.h"
#include "core/energy/couplings.h"
#include "core/energy/neighbours.h"
#include "core/stability.h"
#include "core/subsets.h"

#include "reference/reference.h"

#include <math.h>
#include <string.h>

typedef struct {
    Rng rng;
    Model model;
    size_t P;
    Patterns *patterns;
    Problem *problem;
    Learner *learner;
    Job job;
} Case;

static void case_clear(Case *c)
{
    learner_free(c->learner);
    problem_free(c->problem);
    patterns_unref(c->patterns);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Case, case_clear)

static Case case_of(uint64_t seed, DataKind kind, Model model, size_t P)
{
    Case c = {reference_rng(seed), model, P, .job = job_default()};
    c.job.path = (CpuPath)rng_below(&c.rng, cpu_best() + 1);
    c.patterns = reference_patterns(&c.rng, kind, model.n, P + 2);
    c.problem = problem_new(c.patterns, model, NULL);
    c.learner = learner_new(c.problem, (RngKey){seed, 1});
    return c;
}

static Case random_bits(Model model, size_t P)
{
    return case_of(1, DATA_RANDOM, model, P);
}

static Case small_case(uint64_t seed, bool strict)
{
    static const size_t largest[] = {0, 0, 24, 14, 9, 6, 4, 3, 3};
    static const Fraction thresholds[] = {{1, 1}, {0, 1}, {1, 5}, {1, 2}, {7, 10}};
    Rng rng = reference_rng(seed + 1000);
    unsigned m = 2 + (unsigned)(seed % 7);
    bool clamped = rng_below(&rng, 3) == 0;
    Model model = {largest[m] - clamped - rng_below(&rng, 2), m,
                   thresholds[strict ? 0 : rng_below(&rng, 5)], clamped};
    size_t P = 1 + rng_below(&rng, seed % 10 == 0 ? 70 : 7);
    if (strict && P <= 7 && seed % 4 == 0)
        model.a = (Fraction){3, 4}; /* still too high to forgive a pattern */
    return case_of(seed, (DataKind)rng_below(&rng, DATA_KINDS), model, P);
}

static void random_word(Case *c, uint8_t *word)
{
    for (size_t bit = 0; bit < c->model.n; bit++)
        word[bit] = rng_next(&c->rng) & 1;
}

static void check_against_reference(const LandscapeKind *kind, Case *c)
{
    g_autoptr(Landscape) landscape = landscape_new_as(kind, c->learner, c->P, &c->job, NULL);
    long double unit = (long double)model_unit(c->model, c->P);
    uint8_t word[32];
    for (int round = 0; round < 2; round++) {
        random_word(c, word);
        landscape_place(landscape, word);
        Wide energy = reference_energy(c->patterns, c->model, c->P, word);
        for (int step = 0; step < 8; step++) {
            g_assert_true(landscape_energy(landscape) == (long double)energy / unit);
            Bit bit = (Bit)rng_below(&c->rng, c->model.n);
            word[bit] ^= 1;
            Wide flipped = reference_energy(c->patterns, c->model, c->P, word);
            for (int again = 0; again < (step % 2 ? 12 : 1); again++)
                g_assert_cmpint(landscape_gain_sign(landscape, bit), ==,
                                (flipped < energy) - (flipped > energy));
            landscape_flip(landscape, bit);
            energy = flipped;
        }
    }
}

static void test_reference(const void *kind)
{
    for (uint64_t seed = 0; seed < 105; seed++) {
        g_auto(Case) c = small_case(seed, kind != &landscape_list);
        check_against_reference(kind, &c);
    }
}

static Descent *descend(const LandscapeKind *kind, Case *c, const uint8_t *start)
{
    g_autoptr(Landscape) landscape = landscape_new_as(kind, c->learner, c->P, &c->job, NULL);
    return descent_run(landscape, &(DescentPlan){start, start, .key = {7, 1}}, NULL);
}

/* Past the reference's reach, four unrelated methods take the same path. */
static void test_kinds_agree(void)
{
    static const size_t lengths[] = {0, 0, 200, 90, 50, 30, 24, 19, 17};
    for (uint64_t seed = 0; seed < 56; seed++) {
        unsigned m = 2 + (unsigned)(seed % 7);
        g_auto(Case) c = case_of(seed, (DataKind)(seed % DATA_KINDS),
                                 (Model){lengths[m], m, {1, 1}, seed % 3 == 0}, 4 + seed % 10);
        uint8_t start[200];
        random_word(&c, start);
        g_autoptr(Descent) expected = descend(&landscape_list, &c, start);
        const LandscapeKind *others[] = {&landscape_span, &landscape_pairs, &landscape_twins};
        for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
            g_autoptr(Descent) got = descend(others[i], &c, start);
            g_assert_cmpuint(got->flips, ==, expected->flips);
            for (size_t step = 0; step <= MIN(got->flips, expected->flips); step++) {
                g_assert_cmpuint(got->steps[step].bit, ==, expected->steps[step].bit);
                g_assert_true(got->steps[step].energy == expected->steps[step].energy);
            }
        }
    }
}

/* Random words, examples, and the ends of descents, which are minima without being examples. */
static Patterns *mixed_words(Case *c, Landscape *landscape, size_t count)
{
    Patterns *words = patterns_new(c->model.n, count, NULL);
    g_autofree uint8_t *word = g_new(uint8_t, c->model.n);
    for (size_t mu = 0; mu < count; mu++) {
        random_word(c, word);
        if (mu % 8 == 1)
            patterns_read(c->patterns, rng_below(&c->rng, c->patterns->count), word);
        g_autoptr(Descent) descent =
            mu % 16 == 2 ? descent_run(landscape, &(DescentPlan){word, word, .index = mu}, NULL)
                         : NULL;
        patterns_write(words, mu, descent != NULL ? descent->end : word);
    }
    return words;
}

static void check_minima(Case *c, size_t P, Stability *stability)
{
    enum { WORDS = 70 };
    g_autoptr(Landscape) landscape =
        landscape_new(c->learner, P, LANDSCAPE_FOR_DESCENT, &c->job, NULL);
    g_autoptr(Patterns) words = mixed_words(c, landscape, WORDS);
    bool at_once[WORDS];
    bool by_shortcuts[WORDS];
    g_assert_true(landscape_minima(landscape, words, at_once, NULL));
    g_assert_true(stability_test(stability, P, words, by_shortcuts, &c->job, NULL));
    g_autofree uint8_t *word = g_new(uint8_t, c->model.n);
    if (landscape_span.cost(c->learner, P, LANDSCAPE_FOR_MINIMA, &c->job) < 0.007) {
        bool by_span[WORDS];
        g_autoptr(Landscape) span = landscape_new_as(&landscape_span, c->learner, P, &c->job, NULL);
        g_assert_true(landscape_minima(span, words, by_span, NULL));
        g_assert_cmpint(memcmp(by_span, at_once, sizeof by_span), ==, 0);
    }
    for (size_t mu = 0; mu < WORDS; mu++) {
        patterns_read(words, mu, word);
        landscape_place(landscape, word);
        bool is_minimum = true;
        for (Bit bit = 0; bit < c->model.n; bit++)
            is_minimum = is_minimum && landscape_gain_sign(landscape, bit) <= 0;
        g_assert_true(at_once[mu] == is_minimum);
        g_assert_true(by_shortcuts[mu] == is_minimum);
    }
}

static void test_minima(void)
{
    for (uint64_t seed = 0; seed < 70; seed++) {
        g_auto(Case) c = small_case(seed, false);
        g_autoptr(Stability) stability = stability_new(c.learner);
        check_minima(&c, c.P, stability);
    }
    for (uint64_t seed = 0; seed < 3; seed++) {
        g_auto(Case) c = case_of(seed, (DataKind)seed, (Model){300, 4, {1, 1}, seed == 1}, 20);
        c.job.threads = 2;
        g_autoptr(Stability) stability = stability_new(c.learner);
        const size_t times[] = {2, 9, 15, 16, 18, 14, 17, 20};
        for (size_t i = 0; i < G_N_ELEMENTS(times); i++)
            check_minima(&c, times[i], stability);
    }
}

static void check_neighbours(Case *c)
{
    const Examples *examples = learner_examples(c->learner, &c->job, NULL);
    Neighbours found = {.depth = examples_depth(examples, c->P)};
    for (size_t i = 0; i < NEIGHBOURS_BATCH; i++) /* few bits, so that not every word is refuted */
        found.bits[i] = i < 2 ? (Bit)rng_below(&c->rng, c->model.n) : found.bits[i % 2];
    g_autoptr(Patterns) words = reference_patterns(&c->rng, DATA_RANDOM, c->model.n, 64);
    g_assert_true(neighbours_test(&found, examples, words->data, UINT16_MAX, &c->job));
    for (size_t P = c->P; P <= c->patterns->count; P++) {
        g_autoptr(Landscape) landscape =
            landscape_new_as(&landscape_span, c->learner, P, &c->job, NULL);
        for (size_t mu = 0; mu < words->count; mu++) {
            uint8_t word[300];
            patterns_read(words, mu, word);
            landscape_place(landscape, word);
            g_assert_cmpint(bits_get(&found.unstable[examples_depth(examples, P)], mu), ==,
                            landscape_gain_sign(landscape, found.bits[0]) > 0 ||
                                landscape_gain_sign(landscape, found.bits[1]) > 0);
        }
    }
}

static void test_neighbours(void)
{
    static const size_t lengths[] = {0, 0, 300, 130, 64, 28, 20, 16, 15};
    for (unsigned i = 0; i < 21; i++) {
        unsigned m = 2 + i % 7;
        g_auto(Case) c = random_bits((Model){lengths[m], m, {1, 1}, i % 3 == 0}, 4 + i / 3);
        check_neighbours(&c);
    }
}

/* Large enough that a flip is split by region, with one thread and with several. */
static void test_regions(void)
{
    for (unsigned threads = 1; threads <= 3; threads += 2) {
        g_auto(Case) c = random_bits(
            threads == 1 ? (Model){100, 8, {1, 1}, true} : (Model){480, 6, {1, 1}, false}, 14);
        c.job.threads = threads;
        uint8_t start[480];
        random_word(&c, start);
        g_autoptr(Descent) expected = descend(&landscape_span, &c, start);
        g_autoptr(Descent) got = descend(&landscape_pairs, &c, start);
        g_assert_cmpuint(got->flips, ==, expected->flips);
        g_assert_true(got->steps[got->flips].energy == expected->steps[expected->flips].energy);
    }
}

/* Six hundred constant columns give billions of survivors at any depth. */
static void test_constant_columns(void)
{
    enum { N = 700, CONSTANT = 600 };
    g_auto(Case) c = random_bits((Model){N, 4, {1, 1}, false}, 90);
    memset(c.patterns->data, 0, CONSTANT * c.patterns->words * sizeof(uint64_t));
    g_autoptr(Landscape) landscape =
        landscape_new(c.learner, 90, LANDSCAPE_FOR_DESCENT, &c.job, NULL);
    uint8_t start[N] = {1, 1, 1};
    g_autoptr(Descent) descent =
        descent_run(landscape, &(DescentPlan){.probe = start, .start = start}, NULL);
    g_assert_cmpuint(descent->flips, ==, 3);
    double others = N - CONSTANT; /* these count only in pairs */
    double ground =
        pow(CONSTANT, 4) + 6 * pow(CONSTANT, 2) * others + 3 * others * others - 2 * others;
    g_assert_cmpfloat((double)descent->steps[3].energy, ==, -ground);
}

/* At m=32 the energy is out of reach, but checks of one weight still say which words are stable. */
static void test_heavy_checks(void)
{
    enum { N = 200, CHECKS = 100 };
    g_auto(Case) c = random_bits((Model){N, MAX_ORDER, {1, 1}, false}, 1);
    Sets *sets = sets_new();
    for (Bit last = N - CHECKS; last < N; last++) {
        Bit bits[MAX_ORDER];
        subsets_first(bits, MAX_ORDER);
        bits[MAX_ORDER - 1] = last;
        sets_add(sets, (Set){bits, MAX_ORDER}, NULL);
    }
    g_autoptr(Couplings) couplings = couplings_new(c.problem, 1, sets, &c.job, NULL);
    g_autoptr(Patterns) words = patterns_new(N, 2, NULL);
    uint8_t word[N];
    patterns_read(c.patterns, 0, word);
    patterns_write(words, 0, word);
    word[0] ^= 1;
    patterns_write(words, 1, word);
    Bit all[CHECKS];
    subsets_first(all, CHECKS);
    g_assert_cmpuint(couplings_unstable(couplings, (Set){all, CHECKS}, words, 0, 3, &c.job), ==, 2);
}

static void test_reach(void)
{
    const Model promised[] = {{10000, 4, {1, 1}, true},
                              {1008, 6, {1, 1}, true},
                              {1008, 5, {1, 1}, false},
                              {128, 8, {1, 1}, true}};
    for (size_t i = 0; i < G_N_ELEMENTS(promised); i++) {
        g_auto(Case) c = random_bits(promised[i], 100);
        for (size_t P = 1; P <= c.P; P++)
            g_assert_cmpfloat(landscape_cost(c.learner, P, LANDSCAPE_FOR_DESCENT, &c.job), <, 300);
    }
    g_auto(Case) c = random_bits((Model){3000, 8, {1, 1}, false}, 60);
    g_autoptr(GError) error = NULL;
    g_assert_null(landscape_new(c.learner, 35, LANDSCAPE_FOR_DESCENT, &c.job, &error));
    g_assert_error(error, GROK_ERROR, GROK_ERROR_REACH);
    g_assert_true(g_str_has_suffix(error->message, "the nearest that fits is P=27"));
}

static void test_small_memory(void)
{
    g_auto(Case) c = random_bits((Model){2000, 4, {1, 1}, false}, 40);
    c.job.memory = 2 << 20;
    g_autoptr(GError) error = NULL;
    g_assert_null(landscape_new(c.learner, 25, LANDSCAPE_FOR_DESCENT, &c.job, &error));
    g_assert_error(error, GROK_ERROR, GROK_ERROR_REACH);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_data_func("/landscape/span", &landscape_span, test_reference);
    g_test_add_data_func("/landscape/pairs", &landscape_pairs, test_reference);
    g_test_add_data_func("/landscape/twins", &landscape_twins, test_reference);
    g_test_add_data_func("/landscape/list", &landscape_list, test_reference);
    g_test_add_func("/landscape/kinds-agree", test_kinds_agree);
    g_test_add_func("/landscape/minima", test_minima);
    g_test_add_func("/landscape/neighbours", test_neighbours);
    g_test_add_func("/landscape/regions", test_regions);
    g_test_add_func("/landscape/constant-columns", test_constant_columns);
    g_test_add_func("/landscape/heavy-checks", test_heavy_checks);
    g_test_add_func("/landscape/reach", test_reach);
    g_test_add_func("/landscape/small-memory", test_small_memory);
    return g_test_run();
}
