/* A sequence of binary patterns, stored by column: a bit's column over the patterns is its
 * signature. Bit 0 is spin +1 and bit 1 is spin -1 (Eq. 8).
 *
 * A single pattern, a "word", is passed as uint8_t[n] of 0 and 1. */
#pragma once

#include "core/bits.h"
#include "core/sets.h"

typedef struct {
    size_t n;       /* bits */
    size_t count;   /* patterns */
    size_t words;   /* bits_words(count) */
    uint64_t *data; /* [n][words]; bits past `count` are zero */
} Patterns;

/* All zero. Reference counted: do not change patterns once they are shared. */
Patterns *patterns_new(size_t n, size_t count, GError **error);
Patterns *patterns_ref(const Patterns *patterns);
void patterns_unref(Patterns *patterns);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Patterns, patterns_unref)

static inline uint64_t *patterns_column(const Patterns *patterns, size_t bit)
{
    return patterns->data + bit * patterns->words;
}

static inline bool patterns_get(const Patterns *patterns, size_t pattern, size_t bit)
{
    return bits_get(patterns_column(patterns, bit), pattern);
}

void patterns_read(const Patterns *patterns, size_t pattern, uint8_t *word);
void patterns_write(Patterns *patterns, size_t pattern, const uint8_t *word);

/* Word `w` of the set's signature: its parity on patterns 64w .. 64w+63. */
static inline uint64_t patterns_parities(const Patterns *patterns, Set set, size_t w)
{
    uint64_t parities = 0;
    for (size_t i = 0; i < set.weight; i++)
        parities ^= patterns_column(patterns, set.bits[i])[w];
    return parities;
}

/* P·T (Eq. 2): the sum over the first P patterns of the product of the set's spins. */
int64_t patterns_sum(const Patterns *patterns, Set set, size_t P);

/* The first pattern on which the set's parity differs from pattern 0, or patterns->count. At
 * a→1 the set survives exactly the P up to this. */
size_t patterns_lifetime(const Patterns *patterns, Set set);

/* For each bit, the lowest bit whose column equals it, or is its opposite, on the first P patterns.
 * Release it with g_free. */
Bit *patterns_leaders(const Patterns *patterns, size_t P);

/* New patterns whose bit i is bit columns[i]. */
Patterns *patterns_columns(const Patterns *patterns, const Bit *columns, size_t count,
                           GError **error);

/* Patterns first .. first+count-1, cut or padded with zero columns to `n` bits. */
Patterns *patterns_slice(const Patterns *patterns, size_t first, size_t count, size_t n,
                         GError **error);

/* Those of `first`, then those of `second`, which has as many bits. */
Patterns *patterns_join(const Patterns *first, const Patterns *second, GError **error);

/* New patterns whose bit i is the parity of columns[i]: hides, reorders or appends bits. */
Patterns *patterns_derive(const Patterns *patterns, const Sets *columns, GError **error);

/* The first P patterns with the roles swapped: column μ of the result is pattern μ, packed. */
Patterns *patterns_transpose(const Patterns *patterns, size_t P, GError **error);

/* The transpose of patterns_slice, where `first` is a multiple of 64. */
Patterns *patterns_rows(const Patterns *patterns, size_t first, size_t count, size_t n,
                        GError **error);
