#include "bench/harness.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>

double bench_now(void)
{
    return (double)g_get_monotonic_time() / 1e6;
}

double bench_best(void (*work)(void *context), void *context)
{
    double best = INFINITY;
    double spent = 0;
    for (int runs = 0; runs < 200 && spent < (runs < 3 ? 3 : 0.3); runs++) {
        double start = bench_now();
        work(context);
        double seconds = bench_now() - start;
        best = MIN(best, seconds);
        spent += seconds;
    }
    return best;
}

void bench_report(const char *what, double value, const char *unit, double target)
{
    printf("%-66s %9.*f %-3s", what, value < 10 ? 2 : value < 100, value, unit);
    bool at_least = g_str_equal(unit, "x");
    if (target > 0) {
        bool met = at_least ? value >= target : value <= target;
        printf(" target %s %g%s", at_least ? ">=" : "<=", target, met ? "" : "  MISSED");
    }
    putchar('\n');
    fflush(stdout);
}
