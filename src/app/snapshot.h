/* The numbers behind a scene, in parts that arrive one by one. Snapshots and their parts are
 * immutable and reference counted. */
#pragma once

#include "app/run/probe.h"
#include "app/run/trial.h"
#include "app/scene.h"

/* In the order in which they are worked out. */
typedef enum {
    PART_FACTS,     /* Facts */
    PART_LATENT,    /* see app/run/discovery.h */
    PART_CURVE,     /* Curve: all of the last row, and earlier counts if they are quick */
    PART_DESCENT,   /* Fall */
    PART_AROUND,    /* Around: scene.bit */
    PART_WHY,       /* Around: the bit that flipped at scene.step, one hop */
    PART_PINS,      /* Pins */
    PART_HISTORY,   /* Curve: with every row whole. Use snapshot_curve for either. */
    PART_MENDS,     /* Mends */
    PART_PROFILE,   /* Profile */
    PART_HISTOGRAM, /* Histogram */
    PART_ENSEMBLE,  /* a GPtrArray of Trial: see ENSEMBLE_MEASURES */
    PARTS,
} PartId;

typedef enum { PART_PENDING, PART_READY, PART_OUT_OF_REACH } PartState;

typedef struct {
    Source *source;
    Naming naming;
    Model model;
    bool chosen_threshold; /* a was picked to suit the noise */
    double noise;
    size_t k;           /* or SIZE_UNKNOWN without the truth */
    size_t P;           /* scene.P, with SCENE_END worked out and cut to `most` */
    size_t most;        /* the largest P there can be */
    size_t bound;       /* run_bound */
    size_t horizon;     /* where a time axis should end: from theory and P, never from the future */
    bool long_run;      /* learning takes so many examples that time wants a log axis */
    size_t holdout;     /* patterns kept back for testing */
    Patterns *examples; /* at least P; later ones are the future, and are not to be shown */
    double seconds;     /* expected for one step on this machine, now or in mid-run */
    size_t live_n;      /* if that is too slow to follow, a length that is not; else 0 */
} Facts;

/* Fails if P is past the end of the examples. SCENE_END never is. */
bool facts_reach(const Facts *facts, size_t P, GError **error);

typedef struct {
    size_t count;
    Row *rows; /* at times_until(P), so the last is now and the one before it the previous step */
    Count
        refuted; /* with a holdout and no truth: survivors now that it refutes; or COUNT_UNKNOWN */
} Curve;

typedef struct {
    size_t count;
    Curve *curves[MAX_PINS];

    char *labels[MAX_PINS]; /* how each differs from the current run: "n=256", "seed 2" */
} Pins;

typedef struct {
    Descent *descent;
    Start start;
    bool substituted; /* no unseen word was left, so a seen one stands in */
} Fall;

typedef struct {
    size_t P, mended, tried; /* of probes damaged like the scene's */
} Mends;

typedef struct {
    Selection bits;
    Bit via; /* the bit through which it was reached: the centre, or one at the first hop */
    Kind kind;
    int64_t sum; /* P·T */
    bool died;   /* it survived the previous step, and not this one */
} Check;

typedef struct {
    size_t P;
    Bit centre;
    Count total;      /* survivors that hold the centre, or COUNT_UNKNOWN */
    Count true_total; /* the true ones among them, or COUNT_UNKNOWN */
    size_t count;
    Check
        *checks; /* a stable few. The centre's come first: true, then junk, then those that died */
} Around;

/* The energy along a path from an unseen codeword to the first example, a bit at a time. */
typedef struct {
    size_t P, count;
    double *energies; /* [count], after 0, 1, ... flips */
} Profile;

typedef struct {
    size_t P;
    Count *all;      /* [P + 1], as histogram_of gives it */
    Count *true_all; /* [P + 1], the true couplings among them; NULL if unknown */
} Histogram;

/* An ensemble is trials 1, 2, ... of the scene's settings, as many as have finished, all at the
 * same values of P. The first is the run that the other views show. */
enum { ENSEMBLE_MEASURES = MEASURE_COUNTS | MEASURE_DESCENTS };

typedef struct Snapshot Snapshot;

Snapshot *snapshot_ref(const Snapshot *snapshot);
void snapshot_unref(Snapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Snapshot, snapshot_unref)

/* How a part stands for `scene`, which may be newer than the snapshot. */
PartState snapshot_state(const Snapshot *snapshot, const Scene *scene, PartId part);

/* Why a part is out of reach, fit to show. */
const char *snapshot_why(const Snapshot *snapshot, PartId part);

/* A part's data, or NULL. While a part is pending this is the same run's previous or partial
 * value, if there is one, so that the screen need not flicker; each says which P it is for. */
const void *snapshot_part(const Snapshot *snapshot, PartId part);

/* PART_HISTORY if it is as new as PART_CURVE, else that; or NULL. */
const Curve *snapshot_curve(const Snapshot *snapshot);

/* The row of the present, which is the last. */
static inline const Row *curve_now(const Curve *curve)
{
    return &curve->rows[curve->count - 1];
}
