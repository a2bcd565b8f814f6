/* The columns that the matching finder searches, and the way back from its sets to the query's.
 *
 * It leaves out the `through` bit, which is in every set. When only a spanning set is wanted it
 * also leaves out twins, columns equal to an earlier one, which would crowd a few buckets. */
#pragma once

#include "core/finder.h"

typedef struct Lineup Lineup;

Lineup *lineup_new(const Query *query, bool drop_twins, Sink sink, GError **error);
void lineup_free(Lineup *lineup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lineup, lineup_free)

/* Their differences, in at least one word. */
const Patterns *lineup_signatures(const Lineup *lineup);

/* The signature of the `through` bit, or NULL. */
const uint64_t *lineup_target(const Lineup *lineup);

/* A Sink's `take`, from any thread: passes on a set of these columns, followed by whatever is
 * needed to span the sets that differ from it by twins. */
bool lineup_take(void *lineup, Set set);
