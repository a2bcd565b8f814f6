/* Accuracies and descents at a→1, above all in the middle range, where survivors are too many to
 * list and the examples' span is too large to walk. */
#include "core/descent.h"

#include "bench/harness.h"
#include "core/probes.h"
#include "core/stability.h"
#include "reference/trained.h"

enum { PATTERNS = 60, PROBES = 32 };

typedef struct {
    Trained run;
    Patterns *probes;
    size_t P, descents;
} Bench;

static void bench_clear(Bench *bench)
{
    patterns_unref(bench->probes);
    trained_clear(&bench->run);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bench, bench_clear)

/* A (3,m) code whose learning curve is known already, as it is in `train` and on screen. */
static Bench bench_of(size_t n, unsigned m)
{
    Trained run =
        trained_on(trained_code(n, m, 1), (Model){n, m, {1, 1}, false}, PATTERNS, 1, 0, false);
    Patterns *probes =
        probes_unseen(run.truth, run.problem, PATTERNS, run.key, RNG_TEST, PROBES, NULL);
    size_t times[PATTERNS];
    Learned learned[PATTERNS];
    for (size_t i = 0; i < PATTERNS; i++)
        times[i] = i + 1;
    learner_curve(run.learner, times, PATTERNS, learned, &run.job, NULL);
    return (Bench){run, probes, .descents = 1};
}

static void solve_code(void *context)
{
    Bench *bench = context;
    truth_free(truth_new(bench->run.code, &bench->run.job, NULL));
}

static void test_times(Bench *bench, size_t first, size_t last)
{
    g_autoptr(Stability) stability = stability_new(bench->run.learner);
    bool is_minimum[PROBES];
    for (size_t P = first; P <= last; P++)
        stability_test(stability, P, bench->probes, is_minimum, &bench->run.job, NULL);
}

static void test_once(void *context)
{
    Bench *bench = context;
    test_times(bench, bench->P, bench->P);
}

static void test_throughout(void *context)
{
    test_times(context, 1, PATTERNS);
}

static void descend(void *context)
{
    Bench *bench = context;
    g_autoptr(Landscape) landscape =
        landscape_new(bench->run.learner, bench->P, LANDSCAPE_FOR_DESCENT, &bench->run.job, NULL);
    g_autofree uint8_t *probe = g_new(uint8_t, bench->run.code->n);
    for (size_t i = 0; i < bench->descents; i++) {
        patterns_read(bench->probes, i, probe);
        DescentPlan plan = {probe, probe, .key = bench->run.key, .index = i,
                            .checks = bench->run.code->checks};
        descent_free(descent_run(landscape, &plan, NULL));
    }
}

/* Milliseconds at the slowest P up to `last`, taking the best of three runs at each. */
static double slowest(void (*work)(void *), Bench *bench, size_t last)
{
    double worst = 0;
    for (bench->P = 1; bench->P <= last; bench->P++) {
        double best = 1e9;
        for (int run = 0; run < 3; run++) {
            double start = bench_now();
            work(bench);
            double seconds = bench_now() - start;
            best = MIN(best, seconds);
        }
        worst = MAX(worst, best);
    }
    return 1e3 * worst;
}

static void report_once(const char *what, void (*work)(void *), Bench *bench, size_t P)
{
    bench->P = P;
    double start = bench_now();
    work(bench);
    bench_report(what, bench_now() - start, "s", 0);
}

int main(void)
{
    g_auto(Bench) paper = bench_of(80, 4);
    bench_report("descent, n=80, slowest P", slowest(descend, &paper, 25), "ms", 1);

    g_auto(Bench) usual = bench_of(512, 4);
    bench_report("test accuracy, n=512, slowest P", slowest(test_once, &usual, 40), "ms", 2);
    bench_report("descent, n=512, slowest P", slowest(descend, &usual, 40), "ms", 3);
    usual.descents = PROBES;
    bench_report("32 descents, n=512, slowest P", slowest(descend, &usual, 40), "ms", 0);

    g_auto(Bench) large = bench_of(10000, 4);
    bench_report("solving a (3,4) code, n=10,000", 1e3 * bench_best(solve_code, &large), "ms", 0);
    report_once("test accuracy, n=10,000, every P to 60", test_throughout, &large, 0);
    report_once("descent, n=10,000, P=16 (10^10 survivors)", descend, &large, 16);
    report_once("descent, n=10,000, P=26", descend, &large, 26);

    g_auto(Bench) sixth = bench_of(1008, 6);
    report_once("test accuracy, m=6, n=1,008, every P to 60", test_throughout, &sixth, 0);
    report_once("descent, m=6, n=1,008, P=16", descend, &sixth, 16);
    report_once("descent, m=6, n=1,008, P=23", descend, &sixth, 23);

    g_auto(Bench) eighth = bench_of(128, 8);
    report_once("test accuracy, m=8, n=128, every P to 60", test_throughout, &eighth, 0);
    report_once("descent, m=8, n=128, P=23", descend, &eighth, 23);
    return 0;
}
