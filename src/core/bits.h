/* Vectors over GF(2), packed 64 to a word, lowest index in the lowest bit. */
#pragma once

#include "core/base.h"

static inline size_t bits_words(size_t length)
{
    return (length + 63) / 64;
}

/* The part of word `word` that lies among the first `length` bits. */
static inline uint64_t bits_mask(size_t length, size_t word)
{
    if (length <= 64 * word)
        return 0;
    return length - 64 * word >= 64 ? UINT64_MAX : (UINT64_C(1) << (length % 64)) - 1;
}

static inline bool bits_get(const uint64_t *vector, size_t index)
{
    return vector[index / 64] >> (index % 64) & 1;
}

static inline void bits_flip(uint64_t *vector, size_t index)
{
    vector[index / 64] ^= UINT64_C(1) << (index % 64);
}

/* Adds the 64 bits of `word` from place `index` on. Only its ones need room in `vector`. */
static inline void bits_place(uint64_t *vector, size_t index, uint64_t word)
{
    uint64_t spill = word >> 1 >> (63 - index % 64);
    vector[index / 64] ^= word << index % 64;
    if (spill != 0)
        vector[index / 64 + 1] ^= spill;
}

static inline unsigned bits_count(uint64_t word)
{
    return (unsigned)__builtin_popcountll(word);
}

/* The index of the lowest one; `word` is not zero. */
static inline unsigned bits_lowest(uint64_t word)
{
    return (unsigned)__builtin_ctzll(word);
}

static inline void bits_xor(uint64_t *restrict into, const uint64_t *restrict from, size_t words)
{
    for (size_t w = 0; w < words; w++)
        into[w] ^= from[w];
}

/* The index of the lowest one, or SIZE_UNKNOWN in a zero vector. */
static inline size_t bits_first(const uint64_t *vector, size_t words)
{
    for (size_t w = 0; w < words; w++) {
        if (vector[w] != 0)
            return 64 * w + bits_lowest(vector[w]);
    }
    return SIZE_UNKNOWN;
}

/* Transposes a 64 x 64 matrix in place, by swapping ever smaller off-diagonal blocks. */
static inline void bits_transpose(uint64_t block[64])
{
    uint64_t low = UINT32_MAX;
#pragma GCC unroll 6
    for (unsigned half = 32; half > 0; half /= 2, low ^= low << half) {
        for (uint64_t *rows = block; rows < block + 64; rows += 2 * (size_t)half) {
            for (unsigned i = 0; i < half; i++) {
                uint64_t moved = (rows[i] >> half ^ rows[i + half]) & low;
                rows[i] ^= moved << half;
                rows[i + half] ^= moved;
            }
        }
    }
}
