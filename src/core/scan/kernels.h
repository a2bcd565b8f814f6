/* The vector loops behind every scan. They work on blocks of up to 32 x 64 sets, a byte a set:
 * row r, lane l is the union of head r and tail l (see grid.h). Signatures are cut into planes of
 * eight patterns, so that one XOR, one population count and one addition take 64 sets through
 * eight patterns.
 *
 * The loops are written once, in kernels_body.h; each instruction set supplies a few primitives. */
#pragma once

#include "core/base.h"
#include "core/cpu.h"

#include <stdalign.h>

enum {
    BLOCK_ROWS = 32,
    BLOCK_LANES = 64,
    BLOCK_NARROW = 248, /* the most patterns, in whole planes, that a byte can count */
    BLOCK_DIGITS = 3,   /* enough for any level: see Levels */
};

typedef struct {
    /* On how many of the first `seen` patterns each set is odd: see block_odd. */
    alignas(64) uint8_t narrow[BLOCK_ROWS][BLOCK_LANES];
    uint32_t wide[BLOCK_ROWS][BLOCK_LANES];
    size_t seen;

    size_t rows;
    uint64_t valid[BLOCK_ROWS]; /* the lanes that hold a set; the others hold nonsense */
    const uint8_t *tails;       /* [planes][BLOCK_LANES] */
    const uint32_t *heads;      /* [planes][BLOCK_ROWS], each byte four times over */
} Block;

static inline uint32_t block_odd(const Block *block, size_t row, size_t lane)
{
    return block->seen <= BLOCK_NARROW ? block->narrow[row][lane] : block->wide[row][lane];
}

/* A set's level is 0 unless it survives, ±1 if it only just does, and one further from zero for
 * each further pattern in its favour. Levels are stored as signed digits, d0 + 64·d1 + 8192·d2,
 * where d0 is zero only if the level is. A narrow block needs d0 alone. Each is offset by
 * LEVEL_ZERO. */
typedef uint8_t LevelRow[BLOCK_LANES];
enum { LEVEL_ZERO = 128 };

static inline unsigned level_shift(size_t digit)
{
    return digit == 0 ? 0 : digit == 1 ? 6 : 13;
}

typedef struct {
    int64_t levels, signs;
} LevelSums;

/* Throughout, a set survives if it is odd, or even, on at most `slack` patterns. */
typedef struct {
    /* Cuts signatures[⌈planes/8⌉][BLOCK_ROWS] into a block's `heads`. */
    void (*spread)(const uint64_t *signatures, size_t planes, uint32_t *heads);

    /* The lanes in which bits[BLOCK_LANES] is not `bit`. */
    uint64_t (*lacking)(const Bit *bits, Bit bit);

    /* Counts on, until P patterns are seen. */
    void (*advance)(Block *block, size_t P);

    /* Marks the survivors in hits[rows], and returns their number. */
    size_t (*survivors)(const Block *block, size_t slack, uint64_t *hits);

    /* Writes one digit to levels[rows], with zeros in the lanes that are not valid. */
    void (*levels)(const Block *block, size_t slack, size_t digit, LevelRow *levels);

    /* For each word μ in the mask `words`, adds to sums[μ] the entries of levels[rows][BLOCK_LANES]
     * and their signs, each times the product of its set's spins in that word. The parities of the
     * heads are bit μ of heads[rows], and those of the tails are bit μ%8 of
     * tails[μ/8][BLOCK_LANES]. */
    void (*weigh)(const uint8_t *levels, size_t rows, const uint64_t *heads, const uint8_t *tails,
                  uint64_t words, LevelSums *sums);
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
