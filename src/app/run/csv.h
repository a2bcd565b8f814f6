/* Results as CSV, for the subcommands, the figures and export alike. A value that is unknown or
 * out of reach is an empty cell. */
#pragma once

#include "app/run/discovery.h"
#include "app/run/trial.h"
#include "io/number.h"

/* A cell, with a point for the decimal mark in any locale; empty for SIZE_UNKNOWN or NAN. */
Number csv_size(size_t value);
Number csv_real(double value);

/* Each appends a whole table, with its header. */
void csv_rows(GString *csv, const Row *rows, size_t count);
void csv_descent(GString *csv, const Descent *descent, Naming naming);
void csv_discovery(GString *csv, const Discovery *discovery);

/* The cells bits,weight,T,kind, without the end of the line. */
#define CSV_CHECK_HEADER "bits,weight,T,kind"
void csv_check(GString *csv, Naming naming, Set set, double T, Kind kind);

/* A line for each P, or with MEASURE_MILESTONES one line. `tail` ends each line. */
void csv_trial_header(GString *csv, unsigned measures, const char *tail);
void csv_trial(GString *csv, const Trial *trial, unsigned measures, const char *tail);
