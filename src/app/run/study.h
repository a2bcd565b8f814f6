/* Many trials on all cores, delivered in order. A trial depends on its number and the settings
 * alone, so any range of them comes out as it would in the whole study. */
#pragma once

#include "app/run/trial.h"

enum { MAX_TRIALS = 1000000000 };

typedef struct {
    const Source *source;     /* of the first variant */
    const Settings *variants; /* each trial is run under each of these */
    size_t variant_count;
    uint64_t first, last; /* trial numbers, from 1 */
    bool fresh_code;      /* each trial draws its own code */
    const GArray *times;  /* as for trial_measure */
    unsigned measures;

    /* Takes over one result: trial by trial, and variant by variant within each. Never called
     * concurrently. Returning false ends the study, which is no error. */
    bool (*take)(void *context, size_t variant, Trial *trial);
    void *context;
} Study;

bool study_run(const Study *study, const Job *job, GError **error);

/* Trials 1 .. count of one variant with a shared code, as an array that owns them. */
GPtrArray *study_collect(const Source *source, const Settings *settings, size_t count,
                         const GArray *times, unsigned measures, const Job *job, GError **error);
