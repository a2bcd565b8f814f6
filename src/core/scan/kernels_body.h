/* The loops of kernels.h, compiled once for each instruction set. The including file defines
 *
 *     KERNELS, TARGET       the table's name, and the attribute that selects the instructions
 *     Bytes, Shorts         vectors of uint8_t and int16_t, as wide as the registers
 *     ones(x, mask)         the number of ones in each byte of x & mask
 *     above(x, limit)       a bit for each byte of x that exceeds `limit`
 *     excess(x, y)          x - y in each byte, or zero where y is the larger
 *     pair_sums(x)          neighbouring bytes of x, read as signed, added into Shorts
 *     word_ones(word)       the number of ones in a uint64_t */
#ifdef KERNELS

#include <string.h>

#define INLINE TARGET CPU_INLINE

typedef uint32_t Quads __attribute__((vector_size(sizeof(Bytes))));

enum { WIDTH = sizeof(Bytes) };

INLINE Bytes load(const void *from)
{
    Bytes bytes;
    memcpy(&bytes, from, WIDTH);
    return bytes;
}

INLINE void store(void *to, Bytes bytes)
{
    memcpy(to, &bytes, WIDTH);
}

INLINE Bytes splat(size_t byte)
{
    return (Bytes){0} + (uint8_t)byte;
}

#include "core/scan/counting.h"
#include "core/scan/weighing.h"

const Kernels KERNELS = {
    spread, lacking, advance, judge, slice, weigh_words, weigh_margins, drain,
};

#endif
