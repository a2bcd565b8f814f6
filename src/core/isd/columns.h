/* The columns of the pattern differences, with the constant and the repeated ones set aside: the
 * search sees each signature once, and never the zero signature. */
#pragma once

#include "core/finder.h"

/* Leaders have distinct, non-zero signatures, so it takes three of them to cancel. */
enum { COLUMNS_LIGHTEST = 3 };

/* A bit whose column equals, or is opposite to, that of `leader`. */
typedef struct {
    Bit bit, leader;
} Twin;

typedef struct {
    size_t n; /* the problem's columns, the clamp among them */
    size_t count;
    Bit *bits; /* [count]: a leader for each signature; Query.through, if it is one, comes last */
    Bit constant; /* the leader of the constant columns, not among `bits`; or BIT_NONE */
    size_t twin_count;
    Twin *twins;
    Patterns *differences; /* a column for each of `bits`: its later patterns XOR the first */
} Columns;

/* Over the first P patterns. Bits of priority 0 are left out. */
Columns *columns_new(const Query *query, size_t P, GError **error);
void columns_free(Columns *columns);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Columns, columns_free)

/* About how many sets of at most `weight` bits survive through twins alone. */
double columns_twin_sets(const Columns *columns, unsigned weight);
