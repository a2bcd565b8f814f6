#include "core/isd/columns.h"

#include "core/subsets.h"

#include <string.h>

/* Writes the bit's differences and returns a hash of them, 0 for a constant column. */
static uint64_t write_differences(const Patterns *patterns, Bit bit, size_t P, uint64_t *out)
{
    const uint64_t *column = patterns_column(patterns, bit);
    uint64_t first = -(column[0] & 1);
    uint64_t hash = 0;
    for (size_t w = 0; w < bits_words(P); w++) {
        out[w] = (column[w] ^ first) & bits_mask(P, w);
        hash = rng_mix(hash ^ out[w]);
    }
    return hash;
}

static bool left_out(const Query *query, Bit bit)
{
    return query->priority != NULL && bit < query->problem->model.n && query->priority[bit] <= 0 &&
           (query->through == NULL || bit != *query->through);
}

/* Files the bit as a leader or a twin. `leaders` maps a hash to an index of `bits`, from 1. */
static void file_bit(Columns *columns, GHashTable *leaders, const Patterns *patterns, Bit bit)
{
    const Patterns *differences = columns->differences;
    uint64_t *column = patterns_column(differences, columns->count);
    uint64_t hash = write_differences(patterns, bit, differences->count, column);
    size_t index = GPOINTER_TO_SIZE(g_hash_table_lookup(leaders, GSIZE_TO_POINTER(hash)));
    if (bits_first(column, differences->words) == SIZE_UNKNOWN) {
        if (columns->constant == BIT_NONE)
            columns->constant = bit;
        else
            columns->twins[columns->twin_count++] = (Twin){bit, columns->constant};
    } else if (index > 0 && memcmp(column, patterns_column(differences, index - 1),
                                   differences->words * sizeof *column) == 0) {
        columns->twins[columns->twin_count++] = (Twin){bit, columns->bits[index - 1]};
    } else {
        columns->bits[columns->count++] = bit;
        g_hash_table_insert(leaders, GSIZE_TO_POINTER(hash), GSIZE_TO_POINTER(columns->count));
    }
}

Columns *columns_new(const Query *query, size_t P, GError **error)
{
    const Patterns *patterns = query->problem->patterns;
    Patterns *differences = patterns_new(patterns->n, P, error);
    if (differences == NULL)
        return NULL;
    Columns *columns = g_new(Columns, 1);
    size_t n = patterns->n;
    *columns = (Columns){n, 0, g_new(Bit, n), BIT_NONE, 0, g_new(Twin, n), differences};
    g_autoptr(GHashTable) leaders = g_hash_table_new(NULL, NULL);
    Bit through = query->through == NULL ? BIT_NONE : *query->through;
    for (Bit bit = 0; bit < n; bit++) {
        if (bit != through && !left_out(query, bit))
            file_bit(columns, leaders, patterns, bit);
    }
    if (through != BIT_NONE)
        file_bit(columns, leaders, patterns, through);
    differences->n = columns->count;
    return columns;
}

void columns_free(Columns *columns)
{
    if (columns == NULL)
        return;
    g_free(columns->bits);
    g_free(columns->twins);
    patterns_unref(columns->differences);
    g_free(columns);
}

double columns_twin_sets(const Columns *columns, unsigned weight)
{
    size_t constants = 0;
    for (size_t i = 0; i < columns->twin_count; i++)
        constants += columns->twins[i].leader == columns->constant;
    return subsets_estimate(constants + 1, MIN(weight, constants / 2)) +
           subsets_estimate(columns->twin_count, MIN(weight, columns->twin_count) / 2);
}
