/* The scan against four nested loops, on each instruction set. */
#include "bench/harness.h"
#include "bench/popcount.h"
#include "core/finder.h"
#include "core/histogram.h"
#include "reference/reference.h"

typedef struct {
    Problem *problem;
    size_t times[200], time_count;
    Count counts[200];
    Job job;
} Work;

static Work work_new(size_t n, unsigned m, size_t P)
{
    Rng rng = reference_rng(1);
    g_autoptr(Patterns) patterns = reference_patterns(&rng, DATA_CHECKS, n, P);
    Problem *problem = problem_new(patterns, (Model){n, m, {1, 5}, false}, NULL);
    return (Work){problem, {P}, 1, .job = job_default()};
}

static void scan(void *context)
{
    Work *work = context;
    Query query = {work->problem, work->times, work->time_count, .counts = work->counts};
    finder_run(&finder_scan, &query, (Sink){0}, &work->job, NULL);
}

static void histogram(void *context)
{
    Work *work = context;
    g_free(histogram_of(work->problem, work->times[0], &work->job, NULL));
}

/* For m=4 and P=64. */
BENCH_POPCOUNT static void nested_loops(void *context)
{
    Work *work = context;
    const uint64_t *s = work->problem->patterns->data;
    size_t n = work->problem->model.n;
    unsigned low = (64 - (unsigned)model_cut(work->problem->model, 64)) / 2 + 1;
    unsigned range = 64 - 2 * low;
    uint64_t count = 0;
    for (size_t i = 0; i < n; i++) {
        for (size_t j = i + 1; j < n; j++) {
            count += bits_count(s[i] ^ s[j]) - low > range;
            for (size_t k = j + 1; k < n; k++) {
                for (size_t l = k + 1; l < n; l++)
                    count += bits_count(s[i] ^ s[j] ^ s[k] ^ s[l]) - low > range;
            }
        }
    }
    work->counts[0] = count;
}

enum { CHAIN = 1 << 24 };

/* Additions that each wait for the last, and so take a cycle. */
static void chain(void *context)
{
    uintptr_t step = (uintptr_t)context;
    uintptr_t sum = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < CHAIN; i++) {
        sum += step;
        __asm__ volatile("" : "+r"(sum), "+r"(step));
    }
}

static void against_nested_loops(void)
{
    Work work = work_new(256, 4, 64);
    double hertz = CHAIN / bench_best(chain, &work);
    double plain = bench_best(nested_loops, &work);
    Count expected = work.counts[0];
    bench_report("n=256, m=4, P=64: four nested loops, one thread", 1e3 * plain, "ms", 0);
    for (CpuPath path = CPU_PORTABLE; path <= cpu_best(); path++) {
        const char *name = path == CPU_AVX512 ? "AVX-512" : path == CPU_AVX2 ? "AVX2" : "portable";
        work.job = job_default();
        work.job.path = path;
        g_autofree char *all = g_strdup_printf("  %s scan, %u threads", name, work.job.threads);
        bench_report(all, plain / bench_best(scan, &work), "x", path == CPU_AVX512 ? 25 : 0);
        g_assert(work.counts[0] == expected);
        work.job.threads = 1;
        g_autofree char *one = g_strdup_printf("  %s scan, couplings a cycle on one thread", name);
        bench_report(one, model_couplings(work.problem->model) / bench_best(scan, &work) / hertz,
                     "", 0);
    }
    problem_free(work.problem);
}

static void report(const char *what, void (*run)(void *), Work work)
{
    bench_report(what, 1e3 * bench_best(run, &work), "ms", 0);
    problem_free(work.problem);
}

/* The times that `train` asks for. */
static Work with_curve(Work work)
{
    size_t last = work.times[0];
    work.time_count = 0;
    for (size_t P = 1; P < last; P += P < 100 ? 1 : P / 20)
        work.times[work.time_count++] = P;
    work.times[work.time_count++] = last;
    return work;
}

int main(void)
{
    against_nested_loops();
    report("Counts at n=128, m=4, P=1200", scan, work_new(128, 4, 1200));
    report("Counts at n=128, m=4, P=1..100, then 5% apart to 1200", scan,
           with_curve(work_new(128, 4, 1200)));
    report("Counts at n=2000, m=3, P=100", scan, work_new(2000, 3, 100));
    report("Counts at n=48, m=8, P=100", scan, work_new(48, 8, 100));
    report("Histogram at n=512, m=4, P=20", histogram, work_new(512, 4, 20));
    report("Histogram at n=512, m=4, P=40", histogram, work_new(512, 4, 40));
    return 0;
}
