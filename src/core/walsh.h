/* The Walsh-Hadamard transform. */
#pragma once

#include "core/base.h"
#include "core/cpu.h"

/* Replaces values[u] by the sum over x of values[x]·(-1)^(u·x). `size` is a power of two. */
CPU_INLINE void walsh_transform(int32_t *values, size_t size)
{
    size_t half = 1;
    if (size >= 4) { /* the two narrowest stages at once, where a vector would be mostly empty */
        for (int32_t *v = values; v < values + size; v += 4) {
            int32_t low[2] = {v[0] + v[1], v[0] - v[1]};
            int32_t high[2] = {v[2] + v[3], v[2] - v[3]};
            v[0] = low[0] + high[0];
            v[1] = low[1] + high[1];
            v[2] = low[0] - high[0];
            v[3] = low[1] - high[1];
        }
        half = 4;
    }
    for (; half < size; half *= 2) {
        for (int32_t *v = values; v < values + size; v += 2 * half) {
            for (size_t i = 0; i < half; i++) {
                int32_t difference = v[i] - v[i + half];
                v[i] += v[i + half];
                v[i + half] = difference;
            }
        }
    }
}
