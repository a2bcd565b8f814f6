#include "core/isd/columns.h"

#include "core/examples.h"
#include "core/subsets.h"

#include <string.h>

static bool left_out(const Query *query, Bit bit)
{
    return query->priority != NULL && bit < query->problem->model.n && query->priority[bit] <= 0 &&
           (query->through == NULL || bit != *query->through);
}

/* Files the bit as the first of its kind, which `first` records, or as a twin of that. */
static void file_bit(Columns *columns, Bit bit, bool constant, Bit *first)
{
    if (*first != BIT_NONE)
        columns->twins[columns->twin_count++] = (Twin){bit, *first};
    else if (constant)
        columns->constant = *first = bit;
    else
        columns->bits[columns->count++] = *first = bit;
}

Columns *columns_new(const Query *query, size_t P, GError **error)
{
    const Patterns *patterns = query->problem->patterns;
    size_t n = patterns->n;
    g_autoptr(Columns) columns = g_new(Columns, 1);
    *columns = (Columns){n, 0, g_new(Bit, n), BIT_NONE, 0, g_new(Twin, n), NULL};
    g_autofree Bit *leaders = patterns_leaders(patterns, P);
    g_autofree Bit *firsts = g_new(Bit, n);
    memset(firsts, 0xff, n * sizeof *firsts);
    Bit through = query->through == NULL ? BIT_NONE : *query->through;
    for (Bit turn = 0; turn <= n; turn++) {
        Bit bit = turn < n ? turn : through;
        if (bit != BIT_NONE && (bit != through || turn == n) && !left_out(query, bit)) {
            bool constant = patterns_lifetime(patterns, (Set){&bit, 1}) >= P;
            file_bit(columns, bit, constant, &firsts[leaders[bit]]);
        }
    }
    g_autoptr(Patterns) all = examples_differences(patterns, P, error);
    if (all == NULL || (columns->differences =
                            patterns_columns(all, columns->bits, columns->count, error)) == NULL)
        return NULL;
    return g_steal_pointer(&columns);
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
