/* The whole learning curve at a→1: k̂ and the number of survivors at every P. */
#include "bench/harness.h"
#include "core/regular.h"
#include "core/theory.h"
#include "core/truth.h"

#include <stdio.h>
#include <sys/resource.h>

static const RngKey KEY = {1, 1};

typedef struct {
    Problem *problem;
    Job job;
    size_t first, count; /* the values of P */
} Run;

/* Codewords of a random regular code, or uniform bits if `check_weight` is 0. */
static Patterns *draw(unsigned check_weight, size_t n, size_t P)
{
    Job job = job_default();
    g_autoptr(Code) code = check_weight == 0
                               ? code_new(n, sets_new())
                               : regular_draw((Regular){3, check_weight, 4}, n, KEY, &job, NULL);
    g_autoptr(Truth) truth = truth_new(code, &job, NULL);
    return truth_draw(truth, KEY, RNG_SAMPLE, P, NULL);
}

static Run run_of(const Patterns *patterns, unsigned m, bool clamped)
{
    Model model = {patterns->n, m, {1, 1}, clamped};
    return (Run){problem_new(patterns, model, NULL), job_default(), 1, patterns->count};
}

/* Every P up to the bound of Eq. B.79. */
static Run whole_run(unsigned check_weight, size_t n, unsigned m, bool clamped)
{
    g_autoptr(Patterns) patterns =
        draw(check_weight, n, theory_bound((Model){n, m, {1, 1}, clamped}));
    return run_of(patterns, m, clamped);
}

static void learn(Learner *learner, const Run *run)
{
    g_autofree size_t *times = g_new(size_t, run->count);
    g_autofree Learned *out = g_new(Learned, run->count);
    for (size_t i = 0; i < run->count; i++)
        times[i] = run->first + i;
    if (!learner_curve(learner, times, run->count, out, &run->job, NULL))
        g_error("the curve failed");
    for (size_t i = 0; i < run->count; i++)
        g_assert(out[i].exact && out[i].couplings != COUNT_UNKNOWN && out[i].k_hat != SIZE_UNKNOWN);
}

static void curve(void *context)
{
    const Run *run = context;
    g_autoptr(Learner) learner = learner_new(run->problem, KEY);
    learn(learner, run);
}

static double report(const char *what, Run run, double target_ms)
{
    double seconds = bench_best(curve, &run);
    bench_report(what, 1e3 * seconds, "ms", target_ms);
    problem_free(run.problem);
    return seconds;
}

/* Four nested loops that note when each set dies. They give only the counts, at weight 4. */
static void enumerate(void *context)
{
    const Patterns *differences = context;
    const uint64_t *column = differences->data;
    size_t deaths[64] = {0};
    for (size_t i = 0; i < differences->n; i++) {
        for (size_t j = 0; j < i; j++) {
            for (size_t k = 0; k < j; k++) {
                uint64_t sum = column[i] ^ column[j] ^ column[k];
                for (size_t l = 0; l < k; l++)
                    deaths[bits_lowest((sum ^ column[l]) | UINT64_C(1) << 63)]++;
            }
        }
    }
    g_assert(deaths[63] > 0);
}

static void against_enumeration(void)
{
    Run run = whole_run(4, 256, 4, false);
    g_autoptr(Patterns) differences = examples_differences(run.problem->patterns, run.count, NULL);
    double literal = bench_best(enumerate, differences);
    double seconds = report("curve, (3,4) n=256", run, 0);
    bench_report("  against enumerating every set on one thread", literal / seconds, "x", 0);
}

static void degenerate(void)
{
    g_autoptr(Patterns) patterns = draw(4, 4000, 80);
    for (size_t bit = 0; bit < 400; bit++) {
        for (size_t w = 0; w < patterns->words; w++)
            patterns_column(patterns, bit)[w] = 0;
    }
    report("curve, (3,4) n=4,000 with 400 bits constant", run_of(patterns, 4, false), 0);
}

static void single_times(void)
{
    g_autoptr(Patterns) patterns = draw(4, 10000, 3000);
    report("curve, (3,4) n=10,000, P=1..3,000", run_of(patterns, 4, false), 0);
    g_autoptr(Patterns) few = patterns_slice(patterns, 0, 40, patterns->n, NULL);
    for (size_t P = 4; P <= 40; P += 12) {
        Run run = run_of(few, 4, false);
        run.first = P;
        run.count = 1;
        g_autofree char *what = g_strdup_printf("one point, (3,4) n=10,000, P=%zu", P);
        report(what, run, 0);
    }
}

/* The slowest call while stepping through a run whose curve is known. */
static void neighbourhoods(size_t n, double target_ms)
{
    Run run = whole_run(4, n, 4, false);
    g_autoptr(Learner) learner = learner_new(run.problem, KEY);
    learn(learner, &run);
    double slowest = 0;
    for (size_t P = 1; P <= run.count; P++) {
        double start = bench_now();
        Count total = COUNT_UNKNOWN;
        g_autoptr(Sets) shown = learner_around(learner, P, 16, 16, &total, &run.job, NULL);
        slowest = MAX(slowest, bench_now() - start);
        g_assert(shown->count == MIN(16, total));
    }
    g_autofree char *what = g_strdup_printf("survivors around a bit, n=%zu, slowest step", n);
    bench_report(what, 1e3 * slowest, "ms", target_ms);
    problem_free(run.problem);
}

static double peak_megabytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return (double)usage.ru_maxrss / 1e6;
#else
    return (double)usage.ru_maxrss / 1e3;
#endif
}

int main(void)
{
    report("curve, (3,4) n=1,000", whole_run(4, 1000, 4, false), 8);
    report("curve, (3,4) n=10,000", whole_run(4, 10000, 4, false), 500);
    bench_report("  peak memory", peak_megabytes(), "MB", 500);
    against_enumeration();
    report("curve, (3,6) n=1,008", whole_run(6, 1008, 6, false), 5000);
    report("curve, (3,8) n=128", whole_run(8, 128, 8, false), 0);
    report("curve, (3,5) n=500", whole_run(5, 500, 5, false), 0);
    report("curve, random bits n=10,000, m=3", whole_run(0, 10000, 3, false), 0);
    report("curve, (3,4) n=10,000, --weights all", whole_run(4, 10000, 4, true), 0);
    g_autoptr(Patterns) bits = draw(0, 100, 30);
    report("curve, random bits n=100, m=2, P=1..30", run_of(bits, 2, false), 0.5);
    report("curve, random bits n=100, m=4, P=1..30", run_of(bits, 4, false), 0.5);
    degenerate();
    single_times();
    neighbourhoods(512, 2);
    neighbourhoods(10000, 0);
    return 0;
}
