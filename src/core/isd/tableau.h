/* The columns of the pattern differences, written in a basis chosen among them, and the two tuned
 * loops of the search: changing the basis, and looking for light survivors in it.
 *
 * Each row belongs to a bit of the basis and each slot to a bit outside it. A slot's bit, with the
 * rows where the slot holds a one, is a survivor, and every survivor is a sum of these. */
#pragma once

#include "core/isd/columns.h"

typedef struct {
    size_t rank;   /* rows */
    size_t slots;  /* not counting the target */
    size_t planes; /* words a slot */
    size_t n;      /* bits are below this */
    Bit target;    /* stays outside the basis, and is in every set found; or BIT_NONE */
    Bit *bit_at;   /* [rank + slots]: the rows' bits, then the slots' */
    Bit *place_of; /* [n]: the inverse */
    uint64_t *cells;
    void *storage;
    uint64_t *scratch;
    uint32_t *chains;
} Tableau;

enum { TABLEAU_MAX_WINDOW = 16 };

/* About how many bytes a tableau holds. */
double tableau_bytes(size_t columns, size_t rank);

/* The basis is the earliest independent columns. */
Tableau *tableau_new(const Columns *columns, const Job *job, GError **error);
void tableau_free(Tableau *tableau);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tableau, tableau_free)

/* Room for tableau_copy to fill. */
Tableau *tableau_new_like(const Tableau *model, GError **error);
void tableau_copy(Tableau *into, const Tableau *from);

/* Makes the last slot's bit the target. */
void tableau_aim(Tableau *tableau);
/* Makes the target an ordinary slot again. */
void tableau_release(Tableau *tableau);

/* Whether some survivor has an odd number of bits. */
bool tableau_has_odd(const Tableau *tableau);

/* Bits to draw from: one that holds more tickets is more often in the basis. */
typedef struct {
    Bit *tickets;
    size_t count;
} Urn;

/* Draws bits until `count` of them are in the basis, each new one in place of a random other.
 * With count = rank, nothing of the old basis is favoured. */
void tableau_shuffle(Tableau *tableau, Urn urn, size_t count, Rng *rng, const Job *job);

/* Appends to `found` (of Bit: a weight, then that many bits, unsorted) the survivors of at most
 * `weight` bits that hold at most two slots, and no row of a random window of `window` rows.
 * This is Stern's collision step on single columns; window = 0 is Lee-Brickell. */
void tableau_look(Tableau *tableau, unsigned weight, unsigned window, Rng *rng, const Job *job,
                  GArray *found);
