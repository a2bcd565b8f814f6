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
    bool aimed = tableau->target != BIT_NONE;
    unsigned outside = (unsigned)(aimed + (a < tableau->slots) + (b < tableau->slots));
    unsigned weight = outside;
    uint64_t shared = 0;
    for (size_t i = 0; i < tableau->planes * LANES && weight <= most; i += LANES) {
        weight += bits_count(x[i] ^ y[i] ^ z[i]);
        shared |= x[i] & y[i];
    }
    /* Two disjoint survivors are each found by themselves, and such pairs can be very many. */
    bool splits = shared == 0 && outside == 2 && !aimed;
    if (weight > most || weight == 0 || splits)
        return;
    Bit entry[MAX_ORDER + 1];
    Bit *end = entry;
    *end++ = weight;
    if (aimed)
        *end++ = tableau->target;
    if (a < tableau->slots)
        *end++ = tableau->bit_at[tableau->rank + a];
    if (b < tableau->slots)
        *end++ = tableau->bit_at[tableau->rank + b];
    for (size_t p = 0, i = 0; p < tableau->planes; p++, i += LANES) {
        for (uint64_t ones = x[i] ^ y[i] ^ z[i]; ones != 0; ones &= ones - 1)
            *end++ = tableau->bit_at[64 * p + bits_lowest(ones)];
    }
    g_array_append_vals(found, entry, weight + 1);
}

/* A slot's fold is the sum of its planes: one word, with no more ones than the slot has. Its key is
 * its part of the window, which is rows first .. first+window-1, within one plane. */
CPU_INLINE void digest(const Tableau *tableau, size_t first, unsigned window,
                       uint64_t *restrict folds, uint64_t *restrict keys)
{
    size_t planes = tableau->planes;
    size_t blocks = cells_blocks(tableau);
    const uint64_t *restrict block = tableau->cells;
    uint64_t mask = (UINT64_C(1) << window) - 1;
    for (size_t b = 0; b < blocks; b++, block += planes * LANES, folds += LANES, keys += LANES) {
        uint64_t fold[LANES] = {0};
        for (size_t p = 0; p < planes; p++)
            bits_xor(fold, block + p * LANES, LANES);
        memcpy(folds, fold, sizeof fold);
        for (size_t lane = 0; lane < LANES; lane++)
            keys[lane] = block[first / 64 * LANES + lane] >> first % 64 & mask;
    }
}

CPU_INLINE void look_body(Tableau *tableau, unsigned weight, size_t first, unsigned window,
                          const Job *job, GArray *found)
{
    size_t slots = tableau->slots;
    size_t room = LANES * cells_blocks(tableau);
    uint64_t *folds = tableau->scratch;
    uint64_t *keys = folds + room;
    digest(tableau, first, window, folds, keys);
    uint64_t target_fold = folds[cells_target(tableau)];
    uint64_t target_key = keys[cells_target(tableau)];

    Pair *pairs = (Pair *)tableau->chains;
    uint32_t *next = tableau->chains + 2 * room;
    uint32_t *heads = next + room;
    memset(heads, 0xff, sizeof *heads << window);
    size_t count = 0;
    for (uint32_t slot = 0; slot < slots; slot++) {
        uint32_t partner = heads[keys[slot] ^ target_key];
        pairs[count] = (Pair){slot, partner};
        count += partner != CHAIN_END;
        next[slot] = heads[keys[slot]];
        heads[keys[slot]] = slot;
    }

    size_t blank = cells_blank(tableau);
    try_pair(tableau, blank, blank, weight, found);
    for (uint32_t slot = heads[target_key]; slot != CHAIN_END; slot = next[slot]) {
        if (bits_count(folds[slot] ^ target_fold) < weight)
            try_pair(tableau, slot, blank, weight, found);
    }

    /* Each pass moves every pair one link down its chain. */
    while (count > 0 && !job_cancelled(job)) {
        size_t left = 0;
        for (size_t i = 0; i < count; i++) {
            Pair pair = pairs[i];
            uint64_t fold = folds[pair.later] ^ folds[pair.earlier] ^ target_fold;
            if (G_UNLIKELY(bits_count(fold) + 2 <= weight))
                try_pair(tableau, pair.later, pair.earlier, weight, found);
            pair.earlier = next[pair.earlier];
            pairs[left] = pair;
            left += pair.earlier != CHAIN_END;
        }
        count = left;
    }
}
CPU_VARIANTS(look,
             (Tableau * tableau, unsigned weight, size_t first, unsigned window, const Job *job,
              GArray *found),
             (tableau, weight, first, window, job, found))

void tableau_look(Tableau *tableau, unsigned weight, unsigned window, Rng *rng, const Job *job,
                  GArray *found)
{
    size_t first = 0;
    do
        first = rng_below(rng, tableau->rank - MAX(window, 1) + 1);
    while (first % 64 + window > 64);
    look[job->path](tableau, weight, first, window, job, found);
}
