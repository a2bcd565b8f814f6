#include "core/selection.h"

Patterns *selection_of(const Patterns *patterns, const size_t *which, size_t count, GError **error)
{
    size_t in_place = 0;
    while (in_place < count && which[in_place] == in_place)
        in_place++;
    if (in_place == count)
        return patterns_slice(patterns, 0, count, patterns->n, error);
    g_autoptr(Patterns) rows = patterns_transpose(patterns, patterns->count, error);
    g_autoptr(Patterns) chosen = rows == NULL ? NULL : patterns_new(count, patterns->n, error);
    if (chosen == NULL)
        return NULL;
    for (size_t i = 0; i < count; i++)
        bits_xor(patterns_column(chosen, i), patterns_column(rows, which[i]), rows->words);
    return patterns_transpose(chosen, patterns->n, error);
}
