/* Results as CSV, for the subcommands and for export alike. A value that is unknown or out of reach
 * is an empty cell. */
#pragma once

#include "app/run/run.h"

#include <stdio.h>

/* A cell's text, with a point for the decimal mark in any locale; empty for SIZE_UNKNOWN or NAN. */
typedef struct {
    char text[48];
} Cell;

Cell csv_size(size_t value);
Cell csv_real(double value);
Cell csv_energy(long double value);

void csv_rows_header(FILE *out);
void csv_row(FILE *out, const Row *row);

void csv_descent(FILE *out, const Descent *descent, Naming naming);

/* The cells bits,weight,T,kind, without the end of the line. */
#define CSV_CHECK_HEADER "bits,weight,T,kind"
void csv_check(FILE *out, Naming naming, Set set, double T, Kind kind);
