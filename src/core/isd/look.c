/* Looking for light survivors: two slots whose sum, with the target's, has few ones. Only pairs
 * that cancel on the window are tried, and these come from hash chains, without branches. */
#include "core/isd/cells.h"

#include <string.h>

#define CHAIN_END UINT32_MAX

typedef struct {
    uint32_t later, earlier;
} Pair;

/* Appends the survivor made of the target and slots a and b, either of which may be the blank. */
CPU_INLINE void try_pair(const Tableau *tableau, size_t a, size_t b, unsigned most, GArray *found)
{
    const uint64_t *x = cells_slot(tableau, a);
    const uint64_t *y = cells_slot(tableau, b);
    const uint64_t *z = cells_slot(tableau, cells_target(tableau));
    Bit entry[MAX_ORDER + 3];
    Bit weight = 0;
    if (tableau->target != BIT_NONE)
        entry[++weight] = tableau->target;
    if (a < tableau->slots)
        entry[++weight] = tableau->bit_at[tableau->rank + a];
    if (b < tableau->slots)
        entry[++weight] = tableau->bit_at[tableau->rank + b];
    unsigned total = weight;
    uint64_t shared = 0;
    for (size_t i = 0; i < tableau->planes * LANES && total <= most; i += LANES) {
        total += bits_count(x[i] ^ y[i] ^ z[i]);
        shared |= x[i] & y[i];
    }
    /* Two disjoint survivors are each found by themselves, and there can be very many such pairs.
     */
    bool splits = shared == 0 && weight == 2 && tableau->target == BIT_NONE;
    if (total > most || total == 0 || splits)
        return;
    for (size_t p = 0; p < tableau->planes; p++) {
        size_t i = p * LANES;
        for (uint64_t ones = x[i] ^ y[i] ^ z[i]; ones != 0; ones &= ones - 1)
            entry[++weight] = tableau->bit_at[64 * p + bits_lowest(ones)];
    }
    entry[0] = weight;
    g_array_append_vals(found, entry, weight + 1);
}

/* The window is rows first .. first+window-1, within one plane. */
CPU_INLINE void look_body(Tableau *tableau, unsigned weight, size_t first, unsigned window,
                          GArray *found)
{
    size_t slots = tableau->slots;
    size_t room = LANES * cells_blocks(tableau);
    uint64_t *restrict face = tableau->scratch; /* the window's plane */
    for (size_t slot = 0; slot < room; slot += LANES)
        memcpy(face + slot, cells_slot(tableau, slot) + first / 64 * LANES, LANES * sizeof *face);

    Pair *restrict pairs = (Pair *)tableau->chains;
    uint32_t *restrict next = tableau->chains + 2 * room;
    uint32_t *restrict heads = next + room;
    memset(heads, 0xff, sizeof *heads << window);
    size_t shift = first % 64;
    uint64_t keys = (UINT64_C(1) << window) - 1;
    uint64_t target = face[cells_target(tableau)];
    uint64_t target_key = target >> shift & keys;
    size_t count = 0;
    for (uint32_t slot = 0; slot < slots; slot++) {
        uint64_t key = face[slot] >> shift & keys;
        uint32_t partner = heads[key ^ target_key];
        pairs[count] = (Pair){slot, partner};
        count += partner != CHAIN_END;
        next[slot] = heads[key];
        heads[key] = slot;
    }

    size_t blank = cells_blank(tableau);
    try_pair(tableau, blank, blank, weight, found);
    for (uint32_t slot = heads[target_key]; slot != CHAIN_END; slot = next[slot])
        try_pair(tableau, slot, blank, weight, found);

    /* Each pass moves every pair one link down its chain. */
    while (count > 0) {
        size_t left = 0;
        for (size_t i = 0; i < count; i++) {
            Pair pair = pairs[i];
            if (G_UNLIKELY(bits_count(face[pair.later] ^ face[pair.earlier] ^ target) + 2 <=
                           weight))
                try_pair(tableau, pair.later, pair.earlier, weight, found);
            pair.earlier = next[pair.earlier];
            pairs[left] = pair;
            left += pair.earlier != CHAIN_END;
        }
        count = left;
    }
}
CPU_VARIANTS(look,
             (Tableau * tableau, unsigned weight, size_t first, unsigned window, GArray *found),
             (tableau, weight, first, window, found))

void tableau_look(Tableau *tableau, unsigned weight, unsigned window, Rng *rng, CpuPath path,
                  GArray *found)
{
    /* The last plane, if it is short, would tell light pairs from heavy ones badly. */
    size_t rows =
        tableau->rank < 64 || tableau->rank % 64 >= 48 ? tableau->rank : tableau->rank / 64 * 64;
    size_t first = 0;
    do
        first = rng_below(rng, rows - MAX(window, 1) + 1);
    while (first % 64 + window > 64);
    look[path](tableau, weight, first, window, found);
}
