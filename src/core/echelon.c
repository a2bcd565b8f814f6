#include "core/echelon.h"

#include <string.h>

/* Patterns are turned into rows this many at a time. */
enum { SLICE = 1024 };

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

CPU_INLINE void clear_column_body(Echelon *echelon, size_t from, const uint64_t *vector,
                                  size_t pivot)
{
    size_t w = pivot / 64;
    for (size_t first = from; first < echelon->rank; first += 64) {
        uint64_t *rows = echelon->rows + first * echelon->words;
        uint64_t hits = 0; /* gathered first: a branch on each row would be a coin toss */
        for (size_t i = 0; i < MIN(64, echelon->rank - first); i++)
            hits |= (uint64_t)bits_get(rows + i * echelon->words, pivot) << i;
        for (; hits != 0; hits &= hits - 1)
            bits_xor(rows + bits_lowest(hits) * echelon->words + w, vector + w, echelon->used - w);
    }
}
CPU_VARIANTS(clear_column, (Echelon * echelon, size_t from, const uint64_t *vector, size_t pivot),
             (echelon, from, vector, pivot))

void echelon_reduce(const Echelon *echelon, uint64_t *vector, size_t words)
{
    g_assert(words >= echelon->used);
    reduce[cpu_best()](echelon, vector);
}

/* Leaves the new pivot column as it is in the rows before `from`. */
static bool add_from(Echelon *echelon, size_t from, uint64_t *vector, size_t words)
{
    echelon_reduce(echelon, vector, words);
    size_t pivot = bits_first(vector, words);
    if (pivot == SIZE_UNKNOWN)
        return false;
    echelon->used = words;
    clear_column[cpu_best()](echelon, from, vector, pivot);
    memcpy(echelon->rows + echelon->rank * echelon->words, vector, words * sizeof *vector);
    bits_flip(echelon->pivots, pivot);
    echelon->row_of[pivot] = (Bit)echelon->rank++;
    return true;
}

bool echelon_add(Echelon *echelon, uint64_t *vector, size_t words)
{
    return add_from(echelon, 0, vector, words);
}

CPU_INLINE void read_pivots_body(Vectors vectors, const size_t *pivots, size_t count,
                                 uint64_t *bits)
{
    for (size_t i = 0; i < vectors.count; i++) {
        const uint64_t *vector = vectors_at(vectors, i);
        uint64_t word = 0;
        for (size_t j = 0; j < count; j++)
            word |= (vector[pivots[j] / 64] >> pivots[j] % 64 & 1) << j;
        bits[i] = word;
    }
}
CPU_VARIANTS(read_pivots, (Vectors vectors, const size_t *pivots, size_t count, uint64_t *bits),
             (vectors, pivots, count, bits))

/* Clears from `targets` the pivot columns of up to 64 rows, from row `first` on. */
static void clear_pivots(const Echelon *echelon, size_t first, Vectors targets, const Job *job)
{
    Vectors rows = {echelon->rows + first * echelon->words, MIN(64, echelon->rank - first),
                    echelon->words};
    if (rows.count == 0 || targets.count == 0)
        return;
    size_t pivots[64];
    size_t skip = echelon->used; /* words that are zero in all these rows */
    for (size_t j = 0; j < rows.count; j++) {
        pivots[j] = bits_first(vectors_at(rows, j), echelon->used);
        skip = MIN(skip, pivots[j] / 64);
    }
    g_autofree uint64_t *choices = g_new(uint64_t, targets.count);
    read_pivots[job->path](targets, pivots, rows.count, choices);
    rows.data += skip;
    targets.data += skip;
    product_add(targets, choices, rows, echelon->used - skip, job);
}

/* New rows are first reduced among themselves, 64 at a time, and only then meet the rest. */
bool echelon_add_all(Echelon *echelon, Vectors vectors, size_t words, const Job *job,
                     GError **error)
{
    for (size_t first = 0; first < echelon->rank && !job_cancelled(job); first += 64)
        clear_pivots(echelon, first, vectors, job);
    for (size_t i = 0; i < vectors.count && !job_cancelled(job);) {
        size_t first = echelon->rank;
        while (i < vectors.count && echelon->rank < first + 64)
            add_from(echelon, first, vectors_at(vectors, i++), words);
        clear_pivots(echelon, first, (Vectors){echelon->rows, first, echelon->words}, job);
        clear_pivots(echelon, first,
                     (Vectors){vectors_at(vectors, i), vectors.count - i, vectors.stride}, job);
    }
    return job_continues(job, error);
}

Echelon *echelon_of(const Patterns *patterns, const Job *job, GError **error)
{
    g_autoptr(Echelon) echelon = echelon_new(patterns->n, patterns->count, error);
    if (echelon == NULL)
        return NULL;
    for (size_t first = 0; first < patterns->count && echelon->rank < patterns->n; first += SLICE) {
        size_t count = MIN(SLICE, patterns->count - first);
        g_autoptr(Patterns) rows = patterns_rows(patterns, first, count, patterns->n, error);
        if (rows == NULL || !echelon_add_all(echelon, (Vectors){rows->data, count, rows->words},
                                             rows->words, job, error))
            return NULL;
    }
    return g_steal_pointer(&echelon);
}
