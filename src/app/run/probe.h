/* Where a descent starts. */
#pragma once

#include "app/run/run.h"

/* The words before a probe are drawn to reach it, so their number is bounded. */
enum { MAX_PROBES = 10000 };

typedef enum { START_UNSEEN, START_SEEN, START_RANDOM, START_FILE } Start;

typedef struct {
    const char *start; /* "unseen", "seen", "random" or a file, as in --start */
    const char *flip;  /* as in --flip; NULL for none */
    bool sequential;
    uint64_t index;   /* which probe of that kind, from 0 */
    const Bit *edits; /* bits flipped by hand, on top of the random damage */
    size_t edit_count;
    bool lenient; /* with no unseen word to be had, take a seen one instead of failing */
} Probe;

/* The probe that the settings ask for. */
Probe probe_from(const Settings *settings);

/* Descends from the probe on `landscape`, which is the run's at P. Latents start at zero, for the
 * descent to fill in. `start` receives the kind of word that was really used. */
Descent *probe_descend_on(Run *run, size_t P, Landscape *landscape, const Probe *probe,
                          Start *start, const Job *job, GError **error);

/* The same, on a landscape built for the purpose. */
Descent *probe_descend(Run *run, size_t P, const Probe *probe, const Job *job, GError **error);

/* Counts how many of the first `tries` probes of this kind descend back to where they were before
 * the damage. */
bool probe_count_mended(Run *run, size_t P, Landscape *landscape, Probe probe, size_t tries,
                        size_t *mended, const Job *job, GError **error);
