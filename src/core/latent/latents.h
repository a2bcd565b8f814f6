/* Latent discovery (Section 5, Algorithm C.2), from the visible columns and m alone.
 *
 * Having learned the checks of up to m bits, each pass looks for checks of 2m-2 bits that those do
 * not explain, and gives every shadow among them a new column. A shadow's sets must be disjoint and
 * unrelated by the checks known so far: without that, short cycles pass for latents at finite n. */
#pragma once

#include "core/job.h"
#include "core/latent/shadow.h"
#include "core/problem.h"
#include "core/rng.h"

typedef enum {
    STOP_NONE,      /* not yet */
    STOP_EXPLAINED, /* the short checks explain every long one */
    STOP_NO_SHADOW, /* long checks remain, but form no shadow */
    STOP_FEW,       /* so few examples that junk floods the search */
    STOP_FLOOD,     /* the examples are enough, yet long checks flood it: the code is too small */
    STOP_CAP,       /* as many latents as are allowed */
    STOP_REACH,     /* the search would take too long */
} Stop;

typedef struct {
    unsigned pass;  /* the index of the pass that found it */
    unsigned round; /* from 1, by peeling the learned checks: pass + 1 but for a search's luck */
} Latent;

typedef struct {
    size_t long_checks; /* found, and unexplained at the time */
    size_t left;        /* of those, still unexplained after the pass */
    Sets *sample;       /* the first few */
} Pass;

/* What has been found. Latent i is bit visible + i. */
typedef struct {
    ShadowRule rule;
    size_t visible, count;
    Latent *latents;   /* [count], in order of discovery */
    Sets *shadows;     /* rule.p for each latent */
    Patterns *columns; /* the P examples, with the latents appended */
    Sets *checks;      /* of up to m bits, in set_compare order */
    bool learned;      /* false if it stopped before even those were known */
    size_t pass_count;
    Pass *passes;
    size_t dimension; /* of the examples' differences */
    bool unsure;      /* the last search was random or partial, and may have missed long checks */
    Stop stop;
    unsigned weight;  /* of the search that flooded or was out of reach */
    size_t fitting_n; /* for STOP_REACH below a=1, a length that is in reach; else 0 */
} Latents;

void latents_free(Latents *latents);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Latents, latents_free)

/* Set `index` of the shadow that revealed `latent`. */
static inline Set latents_shadow(const Latents *latents, size_t latent, size_t index)
{
    return sets_at(latents->shadows, latent * latents->rule.p + index);
}

/* For each latent, visible bits whose parity it is. */
Sets *latents_expand(const Latents *latents, GError **error);

/* A discovery in progress. */
typedef struct Seeker Seeker;

/* Learns from the first P patterns, with shadows of p sets. Checks of both parities count,
 * whether or not the problem is clamped. `key` seeds any random search. */
Seeker *seeker_new(const Problem *problem, size_t P, unsigned p, RngKey key, const Job *job,
                   GError **error);
void seeker_free(Seeker *seeker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Seeker, seeker_free)

/* Learns the short checks, or after that makes one pass. Floods and searches out of reach are
 * ways to stop, not errors. */
bool seeker_step(Seeker *seeker, const Job *job, GError **error);
bool seeker_stopped(const Seeker *seeker);

/* A copy of what has been found so far. */
Latents *seeker_record(const Seeker *seeker, GError **error);
