/* One experiment: a source's examples shown to a learner and scored against the truth. The
 * subcommands, the visualizer, lessons and sweeps all get their numbers here. One thread uses a
 * run at a time. */
#pragma once

#include "app/run/naming.h"
#include "app/run/times.h"
#include "core/descent.h"
#include "core/score.h"

typedef struct Run Run;

/* What is known after P examples. */
typedef struct {
    size_t P;
    Learned learned;
    Count true_count, junk;               /* or COUNT_UNKNOWN */
    bool tested;                          /* the accuracies have been looked for */
    double train_accuracy, test_accuracy; /* or NAN */
    Phase phase;
} Row;

typedef enum {
    KIND_UNKNOWN,
    KIND_TRUE,
    KIND_JUNK,
    KIND_CONFIRMED, /* without the truth: it holds on the held-out patterns too */
    KIND_REFUTED,
} Kind;

/* "", "true", "junk", "confirmed" or "refuted". */
const char *kind_name(Kind kind);

/* `trial` keys the examples and the probes. */
Run *run_new(const Source *source, const Settings *settings, uint64_t trial, GError **error);

/* The same run with latents appended: latents[i] lists the visible bits whose parity h(i+1) is. */
Run *run_complete(const Run *run, const Sets *latents, const Job *job, GError **error);
void run_free(Run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

const Source *run_source(const Run *run);
const Settings *run_settings(const Run *run);
Model run_model(const Run *run);
Naming run_naming(const Run *run);
RngKey run_key(const Run *run);

/* Over the run's own columns; NULL if unknown. */
const Truth *run_truth(const Run *run);

/* The true dimension, or SIZE_UNKNOWN. */
size_t run_k(const Run *run);
/* The largest P there can be: a file's training patterns, or MAX_PATTERNS. */
size_t run_most(const Run *run);

/* A learner that holds at least P examples, valid until the run is asked for a larger P. A P past
 * run_most is an input error. */
Learner *run_learner(Run *run, size_t P, const Job *job, GError **error);

/* The P by which learning is all but sure to be over: Eq. B.79, or the end of the file. */
size_t run_bound(const Run *run);

/* The end of learning: the first P with no junk, and at most run_bound. */
bool run_end(Run *run, size_t *P, const Job *job, GError **error);

/* Fills rows[i] for P = times[i], ascending, but for the accuracies. */
bool run_rows(Run *run, const size_t *times, size_t count, Row *rows, const Job *job,
              GError **error);

/* A row at P with nothing known. */
Row row_blank(size_t P);

/* The row's phase in a word, or "" if nothing that decides it is in reach. */
const char *row_phase_name(const Row *row);

/* Adds the accuracies to a row, where they are in reach, and updates its phase. */
bool run_test(Run *run, Row *row, const Job *job, GError **error);

/* What the truth says of a set that survives at P or, failing that, the held-out patterns. */
Kind run_kind(const Run *run, Set set, size_t P);

/* What the held-out patterns say, if there are any. */
Kind run_held_kind(const Run *run, Set set, size_t P);

/* `count` words that are not among the first P examples: held-out patterns, or else codewords from
 * the stream for `purpose`. Fewer if there are no more. */
Patterns *run_unseen(Run *run, size_t P, RngPurpose purpose, size_t count, const Job *job,
                     GError **error);

/* Every true coupling, surviving or not; NULL and an error without the truth. */
const Sets *run_true_sets(Run *run, const Job *job, GError **error);
