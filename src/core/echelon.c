#include "core/echelon.h"

#include "core/cpu.h"

#include <string.h>

Echelon *echelon_new(size_t length, size_t most, GError **error)
{
    size_t words = MAX(1, bits_words(length));
    uint64_t *rows = alloc_large(MIN(most, length) * words, sizeof *rows, error);
    if (rows == NULL)
        return NULL;
    Echelon *echelon = g_new(Echelon, 1);
    *echelon = (Echelon){words, 0, 0, rows, g_new0(uint64_t, words), g_new(Bit, 64 * words)};
    return echelon;
}

void echelon_free(Echelon *echelon)
{
    if (echelon == NULL)
        return;
    g_free(echelon->rows);
    g_free(echelon->pivots);
    g_free(echelon->row_of);
    g_free(echelon);
}

/* A row is zero before its pivot, so additions start at the pivot's word. */
CPU_INLINE void reduce_body(const Echelon *echelon, uint64_t *vector)
{
    for (size_t w = 0; w < echelon->used; w++) {
        for (uint64_t hits = vector[w] & echelon->pivots[w]; hits != 0; hits &= hits - 1) {
            size_t row = echelon->row_of[64 * w + bits_lowest(hits)];
            bits_xor(vector + w, echelon->rows + row * echelon->words + w, echelon->used - w);
        }
    }
}
CPU_VARIANTS(reduce, (const Echelon *echelon, uint64_t *vector), (echelon, vector))

CPU_INLINE void clear_column_body(Echelon *echelon, const uint64_t *vector, size_t pivot)
{
    size_t w = pivot / 64;
    for (size_t first = 0; first < echelon->rank; first += 64) {
        uint64_t *rows = echelon->rows + first * echelon->words;
        uint64_t hits = 0; /* gathered first: a branch on each row would be a coin toss */
        for (size_t i = 0; i < MIN(64, echelon->rank - first); i++)
            hits |= (uint64_t)bits_get(rows + i * echelon->words, pivot) << i;
        for (; hits != 0; hits &= hits - 1)
            bits_xor(rows + bits_lowest(hits) * echelon->words + w, vector + w, echelon->used - w);
    }
}
CPU_VARIANTS(clear_column, (Echelon * echelon, const uint64_t *vector, size_t pivot),
             (echelon, vector, pivot))

void echelon_reduce(const Echelon *echelon, uint64_t *vector, size_t words)
{
    g_assert(words >= echelon->used);
    reduce[cpu_best()](echelon, vector);
}

bool echelon_add(Echelon *echelon, uint64_t *vector, size_t words)
{
    echelon_reduce(echelon, vector, words);
    size_t pivot = bits_first(vector, words);
    if (pivot == SIZE_UNKNOWN)
        return false;
    echelon->used = words;
    clear_column[cpu_best()](echelon, vector, pivot);
    memcpy(echelon->rows + echelon->rank * echelon->words, vector, words * sizeof *vector);
    bits_flip(echelon->pivots, pivot);
    echelon->row_of[pivot] = (Bit)echelon->rank++;
    return true;
}
