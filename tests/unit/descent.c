#include "core/descent.h"

#include "core/probes.h"
#include "reference/reference.h"
#include "reference/trained.h"

#include <string.h>

static Trained memory_of(uint64_t seed, size_t n, Fraction a, size_t count)
{
    return trained_on(trained_code(n, 4, seed), (Model){n, 4, a, false}, count, seed, 0, false);
}

static Descent *descend(Trained *memory, size_t P, const uint8_t *probe, const uint8_t *start)
{
    g_autoptr(Landscape) landscape =
        landscape_new(memory->learner, P, LANDSCAPE_FOR_DESCENT, &memory->job, NULL);
    DescentPlan plan = {probe, start, .key = memory->key, .checks = memory->code->checks};
    return descent_run(landscape, &plan, NULL);
}

static size_t distance(const uint8_t *a, const uint8_t *b, size_t n)
{
    size_t count = 0;
    for (size_t bit = 0; bit < n; bit++)
        count += a[bit] != b[bit];
    return count;
}

static void check_step(const Descent *descent, size_t step, const Patterns *patterns, Model model,
                       const uint8_t *state)
{
    uint8_t word[16];
    descent_state(descent, step, word);
    g_assert_cmpuint(distance(word, state, model.n), ==, 0);
    size_t nearest = model.n;
    for (size_t mu = 0; mu < descent->P; mu++) {
        patterns_read(patterns, mu, word);
        size_t apart = distance(word, state, model.n);
        nearest = MIN(nearest, model_symmetric(model) ? MIN(apart, model.n - apart) : apart);
    }
    Wide energy = reference_energy(patterns, model, descent->P, state);
    DescentStep got = descent->steps[step];
    g_assert_true(got.energy == (long double)energy / (long double)model_unit(model, descent->P));
    g_assert_cmpuint(got.from_probe, ==, distance(descent->probe, state, model.n));
    g_assert_cmpuint(got.from_example, ==, nearest);
}

/* Sweeps with the literal energy, and meets the record at each flip. */
static void check_literally(const Descent *descent, const Patterns *patterns, Model model)
{
    uint8_t state[16];
    memcpy(state, descent->start, model.n);
    check_step(descent, 0, patterns, model, state);
    size_t step = 0;
    for (size_t before = SIZE_MAX; before != step;) {
        before = step;
        for (Bit bit = 0; bit < model.n; bit++) {
            Wide energy = reference_energy(patterns, model, descent->P, state);
            state[bit] ^= 1;
            if (reference_energy(patterns, model, descent->P, state) >= energy)
                state[bit] ^= 1;
            else if (++step <= descent->flips)
                check_step(descent, step, patterns, model, state);
        }
    }
    g_assert_cmpuint(step, ==, descent->flips);
    g_assert_cmpuint(distance(descent->end, state, model.n), ==, 0);
}

static void test_literal_descents(void)
{
    const Fraction thresholds[] = {{1, 1}, {0, 1}, {1, 3}, {1, 1}, {3, 5}};
    for (uint64_t seed = 0; seed < 90; seed++) {
        Rng rng = reference_rng(seed);
        Job job = job_default();
        job.path = (CpuPath)rng_below(&rng, cpu_best() + 1);
        unsigned m = 2 + (unsigned)(seed % 3);
        Model model = {m == 4 ? 7 : 13, m, thresholds[seed % 5], rng_below(&rng, 3) == 0};
        size_t P = 1 + rng_below(&rng, seed % 7 == 0 ? 80 : 8);
        g_autoptr(Patterns) patterns =
            reference_patterns(&rng, (DataKind)(seed % DATA_KINDS), model.n, P + 3);
        g_autoptr(Problem) problem = problem_new(patterns, model, NULL);
        g_autoptr(Learner) learner = learner_new(problem, (RngKey){1, 1});
        uint8_t words[2][16];
        for (size_t i = 0; i < 2 * model.n; i++)
            words[i % 2][i / 2] = rng_next(&rng) & 1;
        g_autoptr(Landscape) landscape =
            landscape_new(learner, P, LANDSCAPE_FOR_DESCENT, &job, NULL);
        g_autoptr(Descent) descent =
            descent_run(landscape, &(DescentPlan){words[0], words[1], .sequential = true}, NULL);
        check_literally(descent, patterns, model);
        g_assert_cmpuint(descent->violated, ==, SIZE_UNKNOWN);
    }
}

static void test_verdicts(void)
{
    enum { N = 256 };
    g_auto(Trained) strict = memory_of(1, N, (Fraction){1, 1}, 200);
    g_auto(Trained) classical = memory_of(1, N, (Fraction){0, 1}, 200);
    uint8_t examples[5][N];
    uint8_t probe[N];
    uint8_t word[N];
    for (size_t mu = 0; mu < 5; mu++)
        patterns_read(strict.patterns, mu, examples[mu]);
    patterns_read(strict.patterns, 199, probe);

    memcpy(word, probe, N);
    word[17] ^= 1;
    g_autoptr(Descent) mended = descend(&strict, 50, probe, word);
    g_assert_cmpstr(verdict_name(mended->verdict), ==, "returned");
    g_assert_cmpuint(mended->flips, ==, 1);

    for (size_t bit = 0; bit < N; bit++)
        word[bit] = examples[3][bit] ^ (bit > 9);
    g_autoptr(Descent) recalled = descend(&strict, 5, probe, word);
    g_assert_cmpstr(verdict_name(recalled->verdict), ==, "example");
    g_assert_true(recalled->examples[0] == 3 && recalled->negated);

    for (size_t bit = 0; bit < N; bit++)
        word[bit] = examples[0][bit] ^ examples[1][bit] ^ examples[4][bit] ^ 1;
    g_autoptr(Descent) summed = descend(&strict, 5, probe, word);
    g_assert_cmpstr(verdict_name(summed->verdict), ==, "sum");
    /* Once the examples span the code, every codeword is a sum of them. */
    g_autoptr(Descent) spanned = descend(&strict, 150, probe, word);
    g_assert_cmpstr(verdict_name(spanned->verdict), ==, "codeword");
    g_assert_cmpuint(spanned->violated, ==, 0);

    for (size_t bit = 0; bit < N; bit++)
        word[bit] = examples[0][bit] + !examples[1][bit] + examples[2][bit] >= 2;
    g_autoptr(Descent) mixed = descend(&classical, 3, probe, word);
    g_assert_cmpstr(verdict_name(mixed->verdict), ==, "mixture");
    size_t *three = mixed->examples;
    g_assert_cmpuint(1U << three[0] | 1U << three[1] | 1U << three[2], ==, 7);

    g_autoptr(Descent) trapped = descend(&strict, 50, probe, word);
    g_assert_cmpstr(verdict_name(trapped->verdict), ==, "stuck");
    g_assert_cmpuint(trapped->violated, >, 0);
}

static void test_cancelled(void)
{
    g_auto(Trained) memory = memory_of(1, 80, (Fraction){1, 1}, 10);
    JobWatch watch = {0};
    memory.job.watch = &watch;
    g_autoptr(Landscape) landscape =
        landscape_new(memory.learner, 10, LANDSCAPE_FOR_DESCENT, &memory.job, NULL);
    watch.cancelled = true;
    uint8_t word[80] = {1};
    g_autoptr(GError) error = NULL;
    g_assert_null(descent_run(landscape, &(DescentPlan){.probe = word, .start = word}, &error));
    g_assert_error(error, GROK_ERROR, GROK_ERROR_CANCELLED);
}

/* Figure 3 at a=0.2: from recalling examples to keeping unseen codewords. */
static void test_generalization(void)
{
    enum { CODES = 10, PROBES = 10, N = 80 };
    const size_t times[] = {100, 200, 300, 400};
    size_t verdicts[G_N_ELEMENTS(times)][VERDICT_KINDS] = {0};
    for (uint64_t seed = 1; seed <= CODES; seed++) {
        g_auto(Trained) memory = memory_of(seed, N, (Fraction){1, 5}, 400);
        g_autoptr(Patterns) probes =
            probes_unseen(memory.truth, memory.problem, 400, memory.key, RNG_PROBE, PROBES, NULL);
        for (size_t t = 0; t < G_N_ELEMENTS(times); t++) {
            g_autoptr(Landscape) landscape =
                landscape_new(memory.learner, times[t], LANDSCAPE_FOR_DESCENT, &memory.job, NULL);
            for (size_t i = 0; i < PROBES; i++) {
                uint8_t probe[N];
                patterns_read(probes, i, probe);
                DescentPlan plan = {probe, probe, .key = memory.key, .index = i};
                g_autoptr(Descent) descent = descent_run(landscape, &plan, NULL);
                verdicts[t][descent->verdict]++;
            }
        }
    }
    g_test_message("of 100: %zu fall into an example at P=100; %zu, %zu, %zu stay at 200, 300, 400",
                   verdicts[0][VERDICT_EXAMPLE], verdicts[1][VERDICT_RETURNED],
                   verdicts[2][VERDICT_RETURNED], verdicts[3][VERDICT_RETURNED]);
    g_assert_cmpuint(verdicts[0][VERDICT_EXAMPLE], >=, 80);
    g_assert_cmpfloat_with_epsilon((double)verdicts[1][VERDICT_RETURNED], 50, 20);
    g_assert_cmpuint(verdicts[2][VERDICT_RETURNED], >=, 90);
    g_assert_cmpuint(verdicts[3][VERDICT_RETURNED], >=, 90);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/descent/follows-the-literal-energy", test_literal_descents);
    g_test_add_func("/descent/verdicts", test_verdicts);
    g_test_add_func("/descent/cancelled", test_cancelled);
    g_test_add_func("/descent/generalizes-at-a-low-threshold", test_generalization);
    return g_test_run();
}
