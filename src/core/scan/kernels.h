/* The vector loops behind every scan. They work on blocks of up to 32 x 64 sets, a byte a set:
 * row r, lane l is the union of head r and tail l (see grid.h). Signatures are cut into planes of
 * eight patterns, so that one XOR, one population count and one addition take 64 sets through
 * eight patterns.
 *
 * The loops are written once, in counting.h and weighing.h; each instruction set supplies a few
 * primitives. */
#pragma once

#include "core/base.h"
#include "core/cpu.h"

#include <stdalign.h>

enum {
    BLOCK_ROWS = 64,
    BLOCK_LANES = 64,
    BLOCK_NARROW = 248, /* the most patterns, in whole planes, that a byte can count */
    BLOCK_SLICES = 11,  /* enough for any level: see Slice */
};

typedef struct {
    /* On how many of the first `seen` patterns each set is odd: see block_odd. */
    alignas(64) uint8_t narrow[BLOCK_ROWS][BLOCK_LANES];
    uint32_t wide[BLOCK_ROWS][BLOCK_LANES];
    size_t seen;
    size_t final; /* the last P: counts that are judged there may not be kept */

    size_t rows;
    uint64_t
        valid[BLOCK_ROWS]; /* the lanes that hold a set, none past `rows`; others hold nonsense */
    const uint8_t *tails;  /* [planes][BLOCK_LANES] */
    const uint32_t *heads; /* [planes][BLOCK_ROWS], each byte four times over */
} Block;

static inline uint32_t block_odd(const Block *block, size_t row, size_t lane)
{
    return block->seen <= BLOCK_NARROW ? block->narrow[row][lane] : block->wide[row][lane];
}

/* A set's level is 0 unless it survives, ±1 if it only just does, and one further from zero for
 * each further pattern in its favour. A block's levels are cut into slices of signed bytes, so
 * thin that a lane's entries add up, with any signs, without leaving a byte. Slice 0 holds the
 * levels' signs, and the levels are the sum of 4^(k-1) times slice k. Two slices are usual. */
typedef struct {
    alignas(64) uint8_t entries[BLOCK_ROWS][BLOCK_LANES];
} Slice;

/* A sum over the lanes, still spread across a vector. It holds up to PARTIAL_BLOCKS blocks. */
typedef struct {
    alignas(64) int16_t terms[BLOCK_LANES / 2];
} Partial;
enum { PARTIAL_BLOCKS = 128 };

/* The spins of a block's sets in up to 64 words. */
typedef struct {
    uint64_t heads[64];   /* by word: the rows whose head is odd */
    const uint8_t *tails; /* [8][BLOCK_LANES]: bit μ%8 of row μ/8 is a tail's parity in word μ */
} Spins;

/* Throughout, a set survives if it is odd, or even, on at most `slack` patterns. */
typedef struct {
    /* Cuts signatures[⌈planes/8⌉][BLOCK_ROWS] into a block's `heads`. */
    void (*spread)(const uint64_t *signatures, size_t planes, uint32_t *heads);

    /* The lanes in which bits[BLOCK_LANES] is not `bit`. */
    uint64_t (*lacking)(const Bit *bits, Bit bit);

    /* Both count on, until P >= block->seen patterns are seen. The second then marks the survivors
     * in hits[BLOCK_ROWS], up to block->rows, and returns their number. */
    void (*advance)(Block *block, size_t P);
    size_t (*judge)(Block *block, size_t P, size_t slack, uint64_t *hits);

    /* Fills slices[BLOCK_SLICES] and returns how many it took: none if nothing survives. */
    size_t (*slice)(const Block *block, size_t slack, Slice *slices);

    /* These multiply each entry by its set's spins. The first adds up the whole slice into sums[μ],
     * for each word μ in the mask. The second, in word 0 alone, adds up each row into by_row[rows],
     * and each lane times 2^shift into by_lane[BLOCK_LANES]. */
    void (*weigh_words)(const Slice *slice, size_t rows, const Spins *spins, uint64_t words,
                        Partial *sums);
    void (*weigh_margins)(const Slice *slice, size_t rows, const Spins *spins, unsigned shift,
                          Partial *by_row, int64_t *by_lane);

    /* Adds each of `count` partial sums, times 2^shift, to its total, and clears it. */
    void (*drain)(Partial *partials, size_t count, unsigned shift, int64_t *totals);
} Kernels;

extern const Kernels kernels_portable, kernels_avx2, kernels_avx512;

static inline const Kernels *kernels_for(CpuPath path)
{
#ifdef __x86_64__
    if (path != CPU_PORTABLE)
        return path == CPU_AVX2 ? &kernels_avx2 : &kernels_avx512;
#endif
    (void)path;
    return &kernels_portable;
}
