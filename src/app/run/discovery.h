/* Latent discovery on a run: what the learner found, the moves that retell it, and how it compares
 * with the truth. Immutable; the value of PART_LATENT. */
#pragma once

#include "app/run/run.h"
#include "core/latent/latents.h"
#include "core/latent/peel.h"

#include <stdio.h>

typedef enum {
    MOVE_START,     /* the examples, and nothing learned */
    MOVE_SHORT,     /* learn the checks of up to m bits */
    MOVE_LONG,      /* find the long checks that they do not explain */
    MOVE_SHADOW,    /* pick a shadow */
    MOVE_INTRODUCE, /* fold it around a new bit */
    MOVE_APPEND,    /* add that bit's column to the examples */
    MOVE_RELEARN,   /* learn the short checks through it */
    MOVE_NEXT,      /* let the new latents into shadows */
    MOVE_STOP,
} MoveKind;

typedef struct {
    MoveKind kind;
    size_t pass;
    size_t latent; /* the one in hand, from MOVE_SHADOW to MOVE_RELEARN */
    size_t found;  /* latents introduced so far */
} Move;

typedef struct {
    Source *source;
    Model model; /* over the visible bits, with the threshold that was used */
    double noise;
    size_t P;
    size_t bound; /* Eq. 28 */
    Latents *found;
    size_t move_count; /* at least one */
    Move *moves;       /* the last is MOVE_STOP, unless the discovery is still under way */

    /* Scoring, done afterwards. Both are NULL without the true code. */
    Bit *matches;   /* [found->count]: an index into source->hidden, or BIT_NONE if spurious */
    Peeled *peeled; /* for each hidden bit, what the true checks allow */
} Discovery;

/* The P of Eq. 28. */
size_t discovery_bound(const Run *run);

/* `run` has not been completed. */
Discovery *discovery_run(Run *run, size_t P, const Job *job, GError **error);

/* The same, handing `show` what there is so far, to own, between slow steps. */
typedef void (*DiscoveryShow)(void *context, Discovery *partial);
Discovery *discovery_watch(Run *run, size_t P, DiscoveryShow show, void *context, const Job *job,
                           GError **error);
void discovery_free(Discovery *discovery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Discovery, discovery_free)

/* Move `index`, or the last one if there are not so many. */
Move discovery_move(const Discovery *discovery, size_t index);

/* Each latent as the set of visible columns whose parity it is, for run_complete. */
Sets *discovery_latents(const Discovery *discovery, GError **error);

Naming discovery_naming(const Discovery *discovery);

/* How the first `found` latents stand against the truth, which must be known. */
typedef struct {
    size_t hidden, matched, remaining, spurious;
} Tally;
Tally discovery_tally(const Discovery *discovery, size_t found);

/* Where a bit of the code stands in source->hidden. SIZE_UNKNOWN if it is not there, or if the
 * truth is not known. */
size_t discovery_hidden_index(const Discovery *discovery, Bit bit);

/* The latent that equals source->hidden[index], or SIZE_UNKNOWN. */
size_t discovery_finder_of(const Discovery *discovery, size_t index);
