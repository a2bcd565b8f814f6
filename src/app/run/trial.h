/* What one run of an ensemble measures. */
#pragma once

#include "app/run/run.h"

typedef enum {
    MEASURE_COUNTS = 1,     /* rows, without the accuracies */
    MEASURE_ACCURACIES = 2, /* those too */
    MEASURE_DESCENTS = 4,   /* endings */
    MEASURE_MILESTONES = 8, /* onset, half_way and last_junk */
    MEASURE_GENERALIZING = 16,
} Measures;

/* Where a descent ended. */
typedef struct {
    bool known; /* false if it was out of reach */
    size_t flips, violated;
    double f_flip, f_new;
    long double energy;
    Verdict verdict;
} Ending;

typedef struct {
    uint64_t number;
    Model model;
    size_t k; /* or SIZE_UNKNOWN */
    size_t count;
    Row *rows;       /* [count]; P is always set */
    Ending *endings; /* [count] */

    /* Values of P, or SIZE_UNKNOWN if not reached. */
    size_t onset;     /* the phase is no longer memorizing */
    size_t half_way;  /* k̂ is half-way from the examples' dimension to k; if a<1, generalizing */
    size_t last_junk; /* the one before the end of learning */
    size_t generalizing; /* test accuracy is at least a half */
} Trial;

/* At the ascending `times` (of size_t), or if that is NULL at each step to the run's own end. */
Trial *trial_measure(Run *run, const GArray *times, unsigned measures, const Job *job,
                     GError **error);
Trial *trial_ref(const Trial *trial);
void trial_unref(Trial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trial, trial_unref)
