/* Timing and reporting for `make bench`. Each benchmark is a program that prints rows. */
#pragma once

#include <stdbool.h>

double bench_now(void);

/* The least wall-clock seconds over repeated calls: three or more, unless they are slow. */
double bench_best(void (*work)(void *context), void *context);

/* Prints one figure. `target` is an upper bound, or a lower one if `unit` is "x"; 0 for none. */
void bench_report(const char *what, double value, const char *unit, double target);
