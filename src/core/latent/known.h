/* What latent discovery knows at one moment: the columns, and the short checks among them. */
#pragma once

#include "core/latent/shadow.h"
#include "core/problem.h"
#include "core/span.h"

typedef struct {
    Problem problem; /* unclamped, over the visible bits and the latents so far */
    Sets *checks;
    Span *span;       /* of the checks */
    size_t *degrees;  /* how many of them each bit lies in */
    double *deficits; /* as known_deficits last left them */
} Known;

/* Starts with `examples` and no checks, and has room for `room` latents. */
Known *known_new(const Patterns *examples, Model model, size_t room, GError **error);
void known_free(Known *known);

/* Adds those of `checks` that are not among the known ones from index `since` on. */
bool known_learn(Known *known, const Sets *checks, size_t since, const Job *job, GError **error);

/* For each bit, the largest degree less its own: in a regular code, how many of its checks are
 * still unknown. NULL while there are no checks. Valid until the next call. */
const double *known_deficits(Known *known);

/* Picks p members of the group that make a shadow: pairwise disjoint, with sums that survive and
 * that the known checks do not explain. False if there are none. */
bool known_shadow(const Known *known, const Sets *group, unsigned p, size_t picked[MAX_SHADOW]);

/* A bit whose column is already the set's parity, or its negation; or BIT_NONE. */
Bit known_column(const Known *known, Set set);

/* Appends the parity of the group's member `first` as a new bit. Under noise the members
 * disagree, and it takes their majority. */
bool known_append(Known *known, const Sets *group, size_t first, GError **error);

/* Learns bit + A = 0 (Eq. 26) for each member A for which that is news and survives. */
bool known_tie(Known *known, Bit bit, const Sets *group, const Job *job, GError **error);
