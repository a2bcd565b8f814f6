#include "core/patterns.h"

#include "core/rng.h"
#include "core/shared.h"

#include <string.h>

Patterns *patterns_new(size_t n, size_t count, GError **error)
{
    size_t words = bits_words(count);
    uint64_t *data = alloc_large(n * words, sizeof *data, error);
    if (data == NULL)
        return NULL;
    Patterns *patterns = shared_new(Patterns);
    *patterns = (Patterns){n, count, words, data};
    return patterns;
}

Patterns *patterns_ref(const Patterns *patterns)
{
    return shared_ref(patterns);
}

static void clear(void *patterns)
{
    g_free(((Patterns *)patterns)->data);
}

void patterns_unref(Patterns *patterns)
{
    shared_unref(patterns, clear);
}

void patterns_read(const Patterns *patterns, size_t pattern, uint8_t *word)
{
    for (size_t bit = 0; bit < patterns->n; bit++)
        word[bit] = patterns_get(patterns, pattern, bit);
}

void patterns_write(Patterns *patterns, size_t pattern, const uint8_t *word)
{
    for (size_t bit = 0; bit < patterns->n; bit++) {
        if (patterns_get(patterns, pattern, bit) != word[bit])
            bits_flip(patterns_column(patterns, bit), pattern);
    }
}

int64_t patterns_sum(const Patterns *patterns, Set set, size_t P)
{
    int64_t odd = 0;
    for (size_t w = 0; w < bits_words(P); w++)
        odd += bits_count(patterns_parities(patterns, set, w) & bits_mask(P, w));
    return (int64_t)P - 2 * odd;
}

size_t patterns_lifetime(const Patterns *patterns, Set set)
{
    uint64_t first = -(patterns_parities(patterns, set, 0) & 1);
    for (size_t w = 0; w < patterns->words; w++) {
        uint64_t differs = patterns_parities(patterns, set, w) ^ first;
        if (differs != 0)
            return MIN(64 * w + bits_lowest(differs), patterns->count);
    }
    return patterns->count;
}

Bit *patterns_leaders(const Patterns *patterns, size_t P)
{
    Bit *leaders = g_new0(Bit, patterns->n);
    size_t slots = (size_t)2 << g_bit_storage(patterns->n);
    g_autofree Bit *table = g_new(Bit, slots);
    memset(table, 0xff, slots * sizeof *table);
    for (Bit bit = 0; bit < patterns->n; bit++) {
        const uint64_t *column = patterns_column(patterns, bit);
        uint64_t slot = 0;
        for (size_t w = 0; w < bits_words(P); w++)
            slot = rng_mix(slot + ((column[w] ^ -(column[0] & 1)) & bits_mask(P, w)) + 1);
        for (slot &= slots - 1; table[slot] != BIT_NONE; slot = (slot + 1) & (slots - 1)) {
            if (patterns_lifetime(patterns, (Set){(Bit[]){table[slot], bit}, 2}) >= P)
                break;
        }
        leaders[bit] = table[slot] = MIN(table[slot], bit);
    }
    return leaders;
}

Patterns *patterns_columns(const Patterns *patterns, const Bit *columns, size_t count,
                           GError **error)
{
    Patterns *chosen = patterns_new(count, patterns->count, error);
    for (size_t i = 0; chosen != NULL && i < count; i++)
        bits_xor(patterns_column(chosen, i), patterns_column(patterns, columns[i]), chosen->words);
    return chosen;
}

Patterns *patterns_slice(const Patterns *patterns, size_t first, size_t count, size_t n,
                         GError **error)
{
    Patterns *slice = patterns_new(n, count, error);
    size_t skip = first / 64;
    size_t shift = first % 64;
    for (size_t bit = 0; slice != NULL && bit < MIN(n, patterns->n); bit++) {
        const uint64_t *from = patterns_column(patterns, bit) + skip;
        for (size_t w = 0; w < slice->words; w++) {
            uint64_t word = from[w] >> shift;
            if (shift > 0 && skip + w + 1 < patterns->words)
                word |= from[w + 1] << (64 - shift);
            patterns_column(slice, bit)[w] = word & bits_mask(count, w);
        }
    }
    return slice;
}

Patterns *patterns_join(const Patterns *first, const Patterns *second, GError **error)
{
    Patterns *both = patterns_new(first->n, first->count + second->count, error);
    for (size_t bit = 0; both != NULL && bit < both->n; bit++) {
        uint64_t *into = patterns_column(both, bit);
        bits_xor(into, patterns_column(first, bit), first->words);
        for (size_t w = 0; w < second->words; w++)
            bits_place(into, first->count + 64 * w, patterns_column(second, bit)[w]);
    }
    return both;
}

Patterns *patterns_derive(const Patterns *patterns, const Sets *columns, GError **error)
{
    Patterns *derived = patterns_new(columns->count, patterns->count, error);
    for (size_t bit = 0; derived != NULL && bit < derived->n; bit++) {
        Set set = sets_at(columns, bit);
        for (size_t i = 0; i < set.weight; i++) {
            bits_xor(patterns_column(derived, bit), patterns_column(patterns, set.bits[i]),
                     derived->words);
        }
    }
    return derived;
}

Patterns *patterns_rows(const Patterns *patterns, size_t first, size_t count, size_t n,
                        GError **error)
{
    g_assert(first % 64 == 0);
    Patterns *rows = patterns_new(count, n, error);
    n = MIN(n, patterns->n);
    for (size_t across = 0; rows != NULL && across < bits_words(n); across++) {
        for (size_t down = 0; down < bits_words(count); down++) {
            uint64_t block[64] = {0};
            for (size_t i = 0; i < MIN(64, n - 64 * across); i++)
                block[i] = patterns_column(patterns, 64 * across + i)[first / 64 + down];
            bits_transpose(block);
            for (size_t i = 0; i < MIN(64, count - 64 * down); i++)
                patterns_column(rows, 64 * down + i)[across] = block[i];
        }
    }
    return rows;
}

Patterns *patterns_transpose(const Patterns *patterns, size_t P, GError **error)
{
    return patterns_rows(patterns, 0, P, patterns->n, error);
}
