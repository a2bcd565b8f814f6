/* The Walsh-Hadamard transform. */
#pragma once

#include "core/base.h"
#include "core/cpu.h"

#include <string.h>

/* The stage that pairs entries `half` apart. */
CPU_INLINE void walsh_stage(int32_t *values, size_t size, size_t half)
{
    for (int32_t *v = values; v < values + size; v += 2 * half) {
        for (size_t i = 0; i < half; i++) {
            int32_t difference = v[i] - v[i + half];
            v[i] += v[i + half];
            v[i + half] = difference;
        }
    }
}

/* The first four stages, within one vector's width. */
CPU_INLINE void walsh_sixteen(int32_t *values)
{
    typedef int32_t Four __attribute__((vector_size(16)));
    Four v[4];
    memcpy(v, values, sizeof v);
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        Four x = v[i];
        x = (Four){x[1], x[0], x[3], x[2]} + x * (Four){1, -1, 1, -1};
        v[i] = (Four){x[2], x[3], x[0], x[1]} + x * (Four){1, 1, -1, -1};
    }
    Four out[4] = {v[0] + v[1] + (v[2] + v[3]), v[0] - v[1] + (v[2] - v[3]),
                   v[0] + v[1] - (v[2] + v[3]), v[0] - v[1] - (v[2] - v[3])};
    memcpy(values, out, sizeof out);
}

/* Two stages on 16 entries in each of four places. */
CPU_INLINE void walsh_quartet(int32_t *restrict a, int32_t *restrict b, int32_t *restrict c,
                              int32_t *restrict d)
{
#pragma GCC unroll 1
    for (size_t i = 0; i < 16; i++) {
        int32_t low[2] = {a[i] + b[i], a[i] - b[i]};
        int32_t high[2] = {c[i] + d[i], c[i] - d[i]};
        a[i] = low[0] + high[0];
        b[i] = low[1] + high[1];
        c[i] = low[0] - high[0];
        d[i] = low[1] - high[1];
    }
}

/* Replaces values[u] by the sum over x of values[x]·(-1)^(u·x). `size` is a power of two. */
CPU_INLINE void walsh_transform(int32_t *values, size_t size)
{
    size_t half = size < 16 ? 1 : 16;
    for (size_t first = 0; first + 16 <= size; first += 16)
        walsh_sixteen(values + first);
    for (; half >= 16 && 4 * half <= size; half *= 4) {
        for (size_t first = 0; first < size; first += 4 * half) {
            for (int32_t *v = values + first; v < values + first + half; v += 16)
                walsh_quartet(v, v + half, v + 2 * half, v + 3 * half);
        }
    }
    for (; half < size; half *= 2)
        walsh_stage(values, size, half);
}
