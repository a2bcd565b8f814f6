/* From what the walks find to what the query wants.
 *
 * The walks need only find the minimal survivors among the leaders, of either parity. Any other
 * survivor is a disjoint union of these, with twins put in or in place of their leaders, and with
 * a constant column to mend its parity. */
#pragma once

#include "core/isd/columns.h"

typedef struct Harvest Harvest;

/* The most bits, the clamp apart, that a wanted set has. */
unsigned harvest_weight(const Query *query);

/* Whether the query is for a span of all the survivors, so that a basis of them will do. */
bool harvest_spans(const Query *query);

/* About how many bytes it takes to remember a set. */
enum { HARVEST_SET_BYTES = 48 };

/* Emits the sets that are made of twins alone. `full_rank` bounds the rank of all survivors.
 * Borrows its arguments. */
Harvest *harvest_new(const Query *query, const Columns *columns, size_t full_rank, Sink sink,
                     const Job *job, GError **error);
void harvest_free(Harvest *harvest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Harvest, harvest_free)

/* Takes a list from tableau_look, and spoils it. True if it led to a set being emitted or kept. */
bool harvest_add(Harvest *harvest, GArray *found);

/* False once no more sets are wanted or possible, or memory has run out. */
bool harvest_open(const Harvest *harvest);

/* False, with the reason, if memory ran out. */
bool harvest_sound(Harvest *harvest, GError **error);

/* For each bit, how many of the survivors that the walks found hold it. */
const size_t *harvest_degrees(const Harvest *harvest);

/* The most bits that a disjoint partner of some set found so far could have. */
unsigned harvest_room(const Harvest *harvest);
