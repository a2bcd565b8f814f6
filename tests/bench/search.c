/* Information sets on random regular codes: the time to the last true row on one thread, and the
 * whole search, stopping rule included, on all cores. */
#include "bench/harness.h"
#include "core/finder.h"
#include "core/regular.h"
#include "core/truth.h"

#include <stdio.h>
#include <stdlib.h>

enum { KEYS = 9 };

typedef struct {
    Regular shape;
    size_t n, P;
    double peer_ms; /* CPU time of mccl, tuned, to the last row on a Zen 5 core; or 0 */
} Case;

static const Case cases[] = {
    {{3, 4, 6}, 1000, 48, 104},  {{3, 6, 6}, 504, 96, 26},    {{3, 6, 6}, 1008, 128, 280},
    {{3, 6, 6}, 1008, 600, 8.5}, {{4, 8, 6}, 1024, 600, 19},  {{3, 6, 6}, 504, 60, 0},
    {{3, 6, 6}, 4000, 1000, 0},  {{4, 16, 6}, 2048, 1800, 0},
};

typedef struct {
    const Sets *rows; /* sorted */
    size_t missing;
    bool to_the_end;
} Tally;

static bool among(const Sets *sorted, Set set)
{
    for (size_t low = 0, high = sorted->count; low < high;) {
        size_t middle = (low + high) / 2;
        int order = set_compare(sets_at(sorted, middle), set);
        if (order == 0)
            return true;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return false;
}

static bool tick_off(void *context, Set set)
{
    Tally *tally = context;
    tally->missing -= among(tally->rows, set);
    return tally->missing > 0 || tally->to_the_end;
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The median over several keys: the time of a random search is itself random. */
static double median_ms(Query query, const Sets *rows, bool to_the_end)
{
    Job job = job_default();
    job.threads = to_the_end ? job.threads : 1;
    double times[KEYS];
    for (size_t i = 0; i < KEYS; i++) {
        query.key = (RngKey){i, 1};
        Tally tally = {rows, rows->count, to_the_end};
        double start = bench_now();
        finder_run(&finder_information_sets, &query, (Sink){tick_off, &tally, NULL}, &job, NULL);
        times[i] = 1e3 * (bench_now() - start);
        g_assert(tally.missing == 0);
    }
    qsort(times, KEYS, sizeof *times, compare_times);
    return times[KEYS / 2];
}

static void report(const Case *c, const char *what, double ms, double target)
{
    g_autofree char *label = g_strdup_printf("search (%u,%u) n=%zu P=%zu: %s", c->shape.bit_degree,
                                             c->shape.check_weight, c->n, c->P, what);
    bench_report(label, ms, "ms", target);
}

static void measure(const Case *c)
{
    Job job = job_default();
    RngKey key = {1, 1};
    g_autoptr(Code) code = regular_draw(c->shape, c->n, key, &job, NULL);
    g_autoptr(Truth) truth = truth_new(code, &job, NULL);
    g_autoptr(Patterns) patterns = truth_draw(truth, key, RNG_SAMPLE, c->P, NULL);
    Model model = {c->n, c->shape.check_weight, {1, 1}, false};
    g_autoptr(Problem) problem = problem_new(patterns, model, NULL);
    g_autoptr(Sets) rows = sets_copy(code->checks, NULL);
    sets_sort(rows, NULL);
    Query query = {problem, &c->P, 1, .sets = SETS_EVERY};
    report(c, "last row, one thread", median_ms(query, rows, false), c->peer_ms / 2);
    report(c, "whole search, all cores", median_ms(query, rows, true), c->peer_ms);
    report(c, "its estimate, one core", 1e3 * finder_information_sets.cost(&query, &job), 0);
}

int main(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        measure(&cases[i]);
    return 0;
}
