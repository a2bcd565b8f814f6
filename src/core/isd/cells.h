/* The layout of Tableau.cells, for the files that implement tableau.h.
 *
 * Slots are interleaved in blocks, [block][plane][lane], so that one vector holds the same 64 rows
 * of eight slots. After the slots come the target and a blank, or two blanks. */
#pragma once

#include "core/isd/tableau.h"

enum {
    LANES = 8, /* slots a block */
    BATCH = 8, /* basis changes applied in one pass */
};

CPU_INLINE size_t cells_blocks(const Tableau *tableau)
{
    return (tableau->slots + 2 + LANES - 1) / LANES;
}

/* The slot's word in plane p is at [p * LANES]. */
CPU_INLINE uint64_t *cells_slot(const Tableau *tableau, size_t slot)
{
    return tableau->cells + slot / LANES * tableau->planes * LANES + slot % LANES;
}

CPU_INLINE size_t cells_target(const Tableau *tableau)
{
    return tableau->slots;
}

CPU_INLINE size_t cells_blank(const Tableau *tableau)
{
    return tableau->slots + 1;
}
