/* The compiler's generic 16-byte vectors: NEON on ARM, SSE2 on baseline x86. */
#include "core/bits.h"
#include "core/scan/kernels.h"

#ifdef __ARM_NEON
#include <arm_neon.h>
#endif

#define KERNELS kernels_portable
#define TARGET

typedef uint8_t Bytes __attribute__((vector_size(16)));
typedef int16_t Shorts __attribute__((vector_size(16)));
typedef uint16_t Pairs __attribute__((vector_size(16)));
typedef uint64_t Halves __attribute__((vector_size(16)));

/* The ones in each byte of `x`, by adding neighbouring fields: a word or a vector of words. */
#define COUNT_IN_BYTES(x)                                                                          \
    ((x) -= (x) >> 1 & 0x5555555555555555,                                                         \
     (x) = ((x)&0x3333333333333333) + ((x) >> 2 & 0x3333333333333333),                             \
     ((x) + ((x) >> 4)) & 0x0f0f0f0f0f0f0f0f)

CPU_INLINE uint64_t sum_bytes(uint64_t word)
{
    return word * 0x0101010101010101 >> 56;
}

CPU_INLINE Bytes ones(Bytes x, Bytes mask)
{
#ifdef __ARM_NEON
    return (Bytes)vcntq_u8((uint8x16_t)(x & mask));
#else
    Halves halves = (Halves)(x & mask);
    return (Bytes)COUNT_IN_BYTES(halves);
#endif
}

CPU_INLINE uint64_t above(Bytes x, Bytes limit)
{
    Bytes places = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    Halves marks = (Halves)((Bytes)(x > limit) & places);
    return sum_bytes(marks[0]) | sum_bytes(marks[1]) << 8;
}

CPU_INLINE Bytes excess(Bytes x, Bytes y)
{
    return (x - y) & (Bytes)(x >= y);
}

CPU_INLINE Shorts pair_sums(Bytes x)
{
    return ((Shorts)((Pairs)x << 8) >> 8) + ((Shorts)x >> 8);
}

CPU_INLINE uint64_t word_ones(uint64_t word)
{
    return sum_bytes(COUNT_IN_BYTES(word));
}

#include "core/scan/kernels_body.h"
