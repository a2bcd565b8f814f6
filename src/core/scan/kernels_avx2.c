#include "core/bits.h"
#include "core/scan/kernels.h"

#ifdef __x86_64__
#include <immintrin.h>

#define KERNELS kernels_avx2
#define TARGET CPU_TARGET_AVX2
#define word_ones bits_count

typedef uint8_t Bytes __attribute__((vector_size(32)));
typedef int16_t Shorts __attribute__((vector_size(32)));

/* Looks up each half of a byte. */
TARGET CPU_INLINE Bytes ones(Bytes x, Bytes mask)
{
    __m256i table =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    Bytes low = x & (mask & 15);
    Bytes high = (Bytes)_mm256_srli_epi16((__m256i)x, 4) & mask >> 4;
    return (Bytes)_mm256_shuffle_epi8(table, (__m256i)low) +
           (Bytes)_mm256_shuffle_epi8(table, (__m256i)high);
}

TARGET CPU_INLINE uint64_t above(Bytes x, Bytes limit)
{
    return ~(uint32_t)_mm256_movemask_epi8((__m256i)(x <= limit));
}

TARGET CPU_INLINE Bytes excess(Bytes x, Bytes y)
{
    return (Bytes)_mm256_subs_epu8((__m256i)x, (__m256i)y);
}

TARGET CPU_INLINE Shorts pair_sums(Bytes x)
{
    return (Shorts)_mm256_maddubs_epi16(_mm256_set1_epi8(1), (__m256i)x);
}

#include "core/scan/kernels_body.h"
#endif
