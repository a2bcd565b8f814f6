#include "core/bits.h"
#include "core/scan/kernels.h"

#ifdef __x86_64__
#include <immintrin.h>

#define KERNELS kernels_avx512
#define TARGET CPU_TARGET_AVX512
#define word_ones bits_count

typedef uint8_t Bytes __attribute__((vector_size(64)));
typedef int16_t Shorts __attribute__((vector_size(64)));

TARGET CPU_INLINE Bytes ones(Bytes x, Bytes mask)
{
    return (Bytes)_mm512_popcnt_epi8((__m512i)(x & mask));
}

TARGET CPU_INLINE uint64_t above(Bytes x, Bytes limit)
{
    return _mm512_cmpgt_epu8_mask((__m512i)x, (__m512i)limit);
}

TARGET CPU_INLINE Bytes excess(Bytes x, Bytes y)
{
    return (Bytes)_mm512_subs_epu8((__m512i)x, (__m512i)y);
}

TARGET CPU_INLINE Shorts pair_sums(Bytes x)
{
    return (Shorts)_mm512_maddubs_epi16(_mm512_set1_epi8(1), (__m512i)x);
}

#include "core/scan/kernels_body.h"
#endif
