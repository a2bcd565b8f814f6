#include "core/sets.h"

#include <stdlib.h>
#include <string.h>

int set_compare(Set a, Set b)
{
    if (a.weight != b.weight)
        return a.weight < b.weight ? -1 : 1;
    for (size_t i = 0; i < a.weight; i++) {
        if (a.bits[i] != b.bits[i])
            return a.bits[i] < b.bits[i] ? -1 : 1;
    }
    return 0;
}

bool set_has(Set set, Bit bit)
{
    for (size_t i = 0; i < set.weight; i++) {
        if (set.bits[i] == bit)
            return true;
    }
    return false;
}

Set set_sum(Set a, Set b, Bit *out)
{
    size_t weight = 0;
    for (size_t i = 0, j = 0; i < a.weight || j < b.weight;) {
        Bit left = i < a.weight ? a.bits[i] : BIT_NONE;
        Bit right = j < b.weight ? b.bits[j] : BIT_NONE;
        if (left != right)
            out[weight++] = MIN(left, right);
        i += left <= right;
        j += right <= left;
    }
    return (Set){out, weight};
}

static int compare_bits(const void *a, const void *b)
{
    return (*(const Bit *)a > *(const Bit *)b) - (*(const Bit *)a < *(const Bit *)b);
}

Set set_of(Bit *bits, size_t count)
{
    if (count > 1)
        qsort(bits, count, sizeof *bits, compare_bits);
    size_t weight = 0;
    for (size_t i = 0; i < count; i++) {
        if (weight > 0 && bits[weight - 1] == bits[i])
            weight--;
        else
            bits[weight++] = bits[i];
    }
    return (Set){bits, weight};
}

Sets *sets_new(void)
{
    Sets *sets = g_new(Sets, 1);
    *sets = (Sets){0, g_new0(size_t, 1), g_new(Bit, 1), 1, 1};
    return sets;
}

void sets_free(Sets *sets)
{
    if (sets == NULL)
        return;
    g_free(sets->starts);
    g_free(sets->bits);
    g_free(sets);
}

/* `array` with room for `needed` items, or NULL with `array` untouched. */
static void *grown(void *array, size_t *room, size_t needed, size_t size)
{
    if (needed <= *room)
        return array;
    size_t wanted = MAX(needed, 2 * *room);
    array = g_try_realloc_n(array, wanted, size);
    if (array != NULL)
        *room = wanted;
    return array;
}

static bool reserve(Sets *sets, size_t count, size_t bit_count, GError **error)
{
    size_t *starts = grown(sets->starts, &sets->starts_room, count + 1, sizeof *starts);
    if (starts != NULL)
        sets->starts = starts;
    Bit *bits = grown(sets->bits, &sets->bits_room, bit_count, sizeof *bits);
    if (bits != NULL)
        sets->bits = bits;
    return (starts != NULL && bits != NULL) ||
           fail(error, GROK_ERROR_SYSTEM, "out of memory while listing %zu sets", count);
}

bool sets_add(Sets *sets, Set set, GError **error)
{
    size_t start = sets->starts[sets->count];
    if (!reserve(sets, sets->count + 1, start + set.weight, error))
        return false;
    for (size_t i = 0; i < set.weight; i++)
        sets->bits[start + i] = set.bits[i];
    sets->starts[++sets->count] = start + set.weight;
    return true;
}

Sets *sets_copy(const Sets *sets, GError **error)
{
    g_autoptr(Sets) copy = sets_new();
    if (!reserve(copy, sets->count, sets->starts[sets->count], error))
        return NULL;
    copy->count = sets->count;
    memcpy(copy->starts, sets->starts, (sets->count + 1) * sizeof *sets->starts);
    memcpy(copy->bits, sets->bits, sets->starts[sets->count] * sizeof *sets->bits);
    return g_steal_pointer(&copy);
}

static int compare_sets(const void *a, const void *b)
{
    return set_compare(*(const Set *)a, *(const Set *)b);
}

bool sets_sort(Sets *sets, GError **error)
{
    g_autoptr(Sets) old = sets_copy(sets, error);
    g_autofree Set *order = old == NULL ? NULL : alloc_large(old->count, sizeof *order, error);
    if (order == NULL)
        return false;
    for (size_t i = 0; i < old->count; i++)
        order[i] = sets_at(old, i);
    qsort(order, old->count, sizeof *order, compare_sets);
    sets->count = 0;
    for (size_t i = 0; i < old->count; i++) {
        if (i == 0 || set_compare(order[i - 1], order[i]) != 0)
            sets_add(sets, order[i], NULL); /* the room is there */
    }
    return true;
}

Sets *sets_transpose(const Sets *sets, size_t n, GError **error)
{
    size_t edges = sets->starts[sets->count];
    g_autoptr(Sets) out = sets_new();
    if (!reserve(out, n, edges, error))
        return NULL;
    out->count = n;
    memset(out->starts, 0, (n + 1) * sizeof *out->starts);
    for (size_t e = 0; e < edges; e++)
        out->starts[sets->bits[e]]++;
    for (size_t bit = 0; bit < n; bit++)
        out->starts[bit + 1] += out->starts[bit];
    /* Each start now marks its list's end, and moves down as the list fills. */
    for (size_t index = sets->count; index-- > 0;) {
        Set set = sets_at(sets, index);
        for (size_t i = 0; i < set.weight; i++)
            out->bits[--out->starts[set.bits[i]]] = (Bit)index;
    }
    return g_steal_pointer(&out);
}
