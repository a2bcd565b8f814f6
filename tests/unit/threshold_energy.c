/* The landscapes for a < 1, against the literal sum over tuples and against each other. */
#include "core/landscape.h"
#include "core/subsets.h"
#include "reference/reference.h"
#include "reference/threshold.h"

#include <math.h>

enum { MAX_N = 300 };

typedef struct {
    Model model;
    size_t P;
    Patterns *patterns;
    Problem *problem;
    Learner *learner;
    uint8_t word[MAX_N + 1]; /* with room for the clamp */
} Case;

static Case case_new(Rng *rng, Model model, DataKind kind, size_t P)
{
    Case c = {model, P, .patterns = reference_patterns(rng, kind, model.n, P + rng_below(rng, 3))};
    c.problem = problem_new(c.patterns, model, NULL);
    c.learner = learner_new(c.problem, (RngKey){1, 1});
    patterns_read(c.patterns, 0, c.word);
    for (size_t flips = rng_below(rng, 2) * model.n; flips > 0; flips--)
        c.word[rng_below(rng, model.n)] ^= 1;
    return c;
}

static void case_clear(Case *c)
{
    learner_free(c->learner);
    problem_free(c->problem);
    patterns_unref(c->patterns);
}

/* Flips a few bits, on every path at once, checking each gain and energy. */
static void follow_reference(const LandscapeKind *kind, Case *c, Rng *rng)
{
    Job jobs[CPU_PATHS];
    void *selves[CPU_PATHS];
    size_t paths = (size_t)cpu_best() + 1;
    for (size_t p = 0; p < paths; p++) {
        jobs[p] = threshold_job(rng, (CpuPath)p);
        jobs[p].memory += 100 * c->P * c->model.n;
        selves[p] = kind->build(c->learner, c->P, &jobs[p], NULL);
        kind->place(selves[p], c->word, &jobs[p]);
    }
    Wide energy = reference_energy(c->patterns, c->model, c->P, c->word);
    for (int step = 0; step < 4; step++) {
        Bit bit = (Bit)rng_below(rng, c->model.n);
        c->word[bit] ^= 1;
        Wide after = reference_energy(c->patterns, c->model, c->P, c->word);
        for (size_t p = 0; p < paths; p++) {
            g_assert_cmpint(kind->gain_sign(selves[p], bit, &jobs[p]), ==,
                            (after < energy) - (after > energy));
            kind->flip(selves[p], bit, &jobs[p]);
            g_assert_true(step == 0 || kind->energy(selves[p], &jobs[p]) == after);
        }
        energy = after;
    }
    for (size_t p = 0; p < paths; p++)
        kind->free(selves[p]);
}

static void test_against_reference(const void *kind)
{
    for (uint64_t seed = 0; seed < 120; seed++) {
        Rng rng = reference_rng(seed);
        Model model = threshold_model(&rng, 3000);
        if (kind == &landscape_overlaps)
            model.a = (Fraction){0, 1};
        size_t P = seed % 20 < 4 ? 40000U >> seed / 20 : threshold_time(&rng);
        while (model.n > 2 && pow((double)(model.n + 1), model.m) * (double)P > 3e5)
            model.n--;
        while (model.m > 2 && pow((double)(model.n + 1), model.m) * (double)P > 1e6)
            model.m--;
        Case c = case_new(&rng, model, seed % DATA_KINDS, P);
        follow_reference(kind, &c, &rng);
        case_clear(&c);
    }
}

/* The energy as a sum over the reference's survivors, for sizes that tuples cannot reach. */
static Wide listed_energy(const Case *c, const Sets *survivors, const int64_t *strengths)
{
    size_t n = c->problem->patterns->n;
    unsigned m = c->model.m;
    Wide sum = (Wide)subsets_multiplicity(n, m, 0) * model_unit(c->model, c->P);
    Wide by_weight[MAX_ORDER + 1] = {0};
    for (size_t i = 0; i < survivors->count; i++) {
        Set set = sets_at(survivors, i);
        bool odd = false;
        for (size_t j = 0; j < set.weight; j++)
            odd ^= c->word[set.bits[j]];
        by_weight[set.weight + (m - set.weight) % 2] += odd ? -strengths[i] : strengths[i];
    }
    for (unsigned weight = 1; weight <= m; weight++)
        sum += (Wide)subsets_multiplicity(n, m, weight) * by_weight[weight];
    /* With the clamp and an odd m, the clamp alone is a constant term. */
    if (c->model.clamped && m % 2 == 1)
        sum += (Wide)subsets_multiplicity(n, m, 1) * model_unit(c->model, c->P);
    return -sum;
}

/* Descends by `kind`, checks the energy at the end, and returns the states passed on the way. */
static Patterns *descend(const LandscapeKind *kind, void *self, Case *c, const Job *job)
{
    g_autoptr(Sets) survivors = reference_survivors(c->patterns, c->model, c->P);
    g_autofree int64_t *strengths = g_new(int64_t, survivors->count + 1);
    for (size_t i = 0; i < survivors->count; i++)
        strengths[i] =
            model_strength(c->model, c->P, patterns_sum(c->patterns, sets_at(survivors, i), c->P));
    Patterns *states = patterns_new(c->problem->patterns->n, 70, NULL);
    kind->place(self, c->word, job);
    g_assert_true(kind->energy(self, job) == listed_energy(c, survivors, strengths));
    for (size_t visit = 0; visit < 70 * c->model.n / 10; visit++) {
        Bit bit = (Bit)(visit % c->model.n);
        if (kind->gain_sign(self, bit, job) > 0) {
            kind->flip(self, bit, job);
            c->word[bit] ^= 1;
        }
        patterns_write(states, 10 * visit / c->model.n, c->word);
    }
    g_assert_true(kind->energy(self, job) == listed_energy(c, survivors, strengths));
    return states;
}

static void test_larger(const void *data)
{
    const LandscapeKind *kind = data;
    size_t verdicts[2] = {0};
    for (uint64_t seed = 0; seed < 36; seed++) {
        Rng rng = reference_rng(seed);
        Model model = seed == 0 ? (Model){MAX_N, 2, {1, 10}, true} : threshold_model(&rng, 30000);
        if (kind == &landscape_overlaps)
            model.a = (Fraction){0, 1};
        Case c = case_new(&rng, model, seed % DATA_KINDS, threshold_time(&rng));
        Job job = threshold_job(&rng, MIN(seed % CPU_PATHS, cpu_best()));
        void *self = kind->build(c.learner, c.P, &job, NULL);
        g_autoptr(Patterns) states = descend(kind, self, &c, &job);
        bool is_minimum[70] = {0};
        kind->minima(self, states, is_minimum, &job);
        for (size_t i = 0; i < states->count; i += 3) {
            patterns_read(states, i, c.word);
            kind->place(self, c.word, &job);
            Bit bit = 0;
            while (bit < model.n && kind->gain_sign(self, bit, &job) <= 0)
                bit++;
            g_assert_true(is_minimum[i] == (bit == model.n));
            verdicts[is_minimum[i]]++;
        }
        kind->free(self);
        case_clear(&c);
    }
    g_assert_cmpuint(MIN(verdicts[0], verdicts[1]), >, 20);
}

/* Two unrelated methods, at a size that needs threads and sums of more than 16 bits. */
static void test_table_equals_overlaps(void)
{
    static const size_t times[] = {1, 2, 33, 260};
    for (uint64_t seed = 0; seed < G_N_ELEMENTS(times); seed++) {
        Rng rng = reference_rng(seed);
        Case c = case_new(&rng, (Model){150, 4, {0, 1}, false}, seed % DATA_KINDS, times[seed]);
        Job job = job_default();
        job.threads = 3;
        const LandscapeKind *kinds[] = {&landscape_table, &landscape_overlaps};
        g_autoptr(Patterns) words = reference_patterns(&rng, DATA_RANDOM, c.model.n, 5);
        patterns_write(words, 3, c.word);
        Wide energies[2] = {0};
        bool is_minimum[2][5] = {{0}};
        for (size_t k = 0; k < 2; k++) {
            void *self = kinds[k]->build(c.learner, c.P, &job, NULL);
            kinds[k]->place(self, c.word, &job);
            for (Bit bit = 0; bit < c.model.n; bit += 29)
                kinds[k]->flip(self, bit, &job);
            energies[k] = kinds[k]->energy(self, &job);
            kinds[k]->minima(self, words, is_minimum[k], &job);
            kinds[k]->free(self);
        }
        g_assert_true(energies[0] == energies[1]);
        for (size_t i = 0; i < words->count; i++)
            g_assert_true(is_minimum[0][i] == is_minimum[1][i]);
        case_clear(&c);
    }
}

/* Each pattern has a twin that differs in bit 0 alone, so flipping that bit is an exact tie, far
 * below what the rounded sums can resolve at this order. */
static void test_tie_at_high_order(void)
{
    Rng rng = reference_rng(1);
    Case c = case_new(&rng, (Model){100, 17, {0, 1}, false}, DATA_RANDOM, 200);
    for (size_t mu = 0; mu < c.P; mu += 2) {
        uint8_t twin[100];
        patterns_read(c.patterns, mu, twin);
        twin[0] ^= 1;
        patterns_write(c.patterns, mu + 1, twin);
    }
    Job job = job_default();
    g_assert_true(isfinite(landscape_overlaps.cost(c.learner, c.P, LANDSCAPE_FOR_DESCENT, &job)));
    void *self = landscape_overlaps.build(c.learner, c.P, &job, NULL);
    landscape_overlaps.place(self, c.word, &job);
    for (Bit bit = 1; bit < 100; bit++) {
        g_assert_cmpint(landscape_overlaps.gain_sign(self, 0, &job), ==, 0);
        Wide before = landscape_overlaps.energy(self, &job);
        int sign = landscape_overlaps.gain_sign(self, bit, &job);
        landscape_overlaps.flip(self, bit, &job);
        Wide after = landscape_overlaps.energy(self, &job);
        g_assert_cmpint(sign, ==, (after < before) - (after > before));
    }
    landscape_overlaps.free(self);
    case_clear(&c);
}

/* 200·100^18 passes 2^127, and 200·100^17 does not. */
static void test_reach(void)
{
    Rng rng = reference_rng(1);
    Case c = case_new(&rng, (Model){100, 18, {0, 1}, false}, DATA_RANDOM, 200);
    Job job = job_default();
    g_assert_true(isinf(landscape_overlaps.cost(c.learner, c.P, LANDSCAPE_FOR_DESCENT, &job)));
    case_clear(&c);
    c = case_new(&rng, (Model){20, 30, {1, 2}, false}, DATA_RANDOM, 10);
    g_assert_true(isinf(landscape_table.cost(c.learner, c.P, LANDSCAPE_FOR_DESCENT, &job)));
    case_clear(&c);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_data_func("/table/agrees-with-tuples", &landscape_table, test_against_reference);
    g_test_add_data_func("/table/larger", &landscape_table, test_larger);
    g_test_add_data_func("/overlaps/agrees-with-tuples", &landscape_overlaps,
                         test_against_reference);
    g_test_add_data_func("/overlaps/larger", &landscape_overlaps, test_larger);
    g_test_add_func("/table/equals-overlaps", test_table_equals_overlaps);
    g_test_add_func("/overlaps/tie-at-high-order", test_tie_at_high_order);
    g_test_add_func("/threshold-energy/reach", test_reach);
    return g_test_run();
}
