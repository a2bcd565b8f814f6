/* Sets of bits (checks, couplings), and growable lists of them. */
#pragma once

#include "core/base.h"

/* A borrowed view: `weight` distinct bits, ascending. */
typedef struct {
    const Bit *bits;
    size_t weight;
} Set;

/* Lighter sets first, then lexicographically. */
int set_compare(Set a, Set b);
bool set_has(Set set, Bit bit);

/* Writes a + b over GF(2) to `out`, which has room for both, and returns it as a set. */
Set set_sum(Set a, Set b, Bit *out);

/* Sorts `bits` in place, drops those that occur an even number of times, and returns the rest. */
Set set_of(Bit *bits, size_t count);

typedef struct {
    size_t count;
    size_t *starts; /* [count + 1], offsets into bits */
    Bit *bits;
    size_t starts_room, bits_room;
} Sets;

Sets *sets_new(void);
void sets_free(Sets *sets);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sets, sets_free)

/* Valid until the list changes. */
static inline Set sets_at(const Sets *sets, size_t index)
{
    return (Set){sets->bits + sets->starts[index], sets->starts[index + 1] - sets->starts[index]};
}

/* These fail only when memory runs out. `set` may not point into `sets`. */
bool sets_add(Sets *sets, Set set, GError **error);
Sets *sets_copy(const Sets *sets, GError **error);

/* Orders by set_compare and drops repeats, so that a list does not depend on how it was found. */
bool sets_sort(Sets *sets, GError **error);

/* The other side of the Tanner graph: for each of n bits, the indices of the sets that hold it. */
Sets *sets_transpose(const Sets *sets, size_t n, GError **error);
