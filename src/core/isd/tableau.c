#include "core/isd/tableau.h"

#include "core/echelon.h"
#include "core/isd/cells.h"

#include <string.h>

enum { BLOCK_BYTES = LANES * sizeof(uint64_t) };

double tableau_bytes(size_t columns, size_t rank)
{
    return (double)columns * ((double)rank / 8 + 48) + (4 << TABLEAU_MAX_WINDOW);
}

Tableau *tableau_new_like(const Tableau *model, GError **error)
{
    size_t room = LANES * cells_blocks(model);
    char *storage = alloc_large(cells_blocks(model) * model->planes + 1, BLOCK_BYTES, error);
    if (storage == NULL)
        return NULL;
    Tableau *tableau = g_memdup2(model, sizeof *model);
    tableau->bit_at = g_new(Bit, model->rank + room);
    tableau->place_of = g_new(Bit, model->n);
    tableau->storage = storage;
    tableau->cells = (void *)(storage + -(uintptr_t)storage % BLOCK_BYTES);
    tableau->scratch = g_new(uint64_t, MAX(2 * room, (BATCH + 2) * model->planes));
    tableau->chains = g_new(uint32_t, 3 * room + (1U << TABLEAU_MAX_WINDOW));
    return tableau;
}

void tableau_free(Tableau *tableau)
{
    if (tableau == NULL)
        return;
    g_free(tableau->bit_at);
    g_free(tableau->place_of);
    g_free(tableau->storage);
    g_free(tableau->scratch);
    g_free(tableau->chains);
    g_free(tableau);
}

void tableau_copy(Tableau *into, const Tableau *from)
{
    memcpy(into->bit_at, from->bit_at, (from->rank + from->slots) * sizeof(Bit));
    memcpy(into->place_of, from->place_of, from->n * sizeof(Bit));
    memcpy(into->cells, from->cells, cells_blocks(from) * from->planes * BLOCK_BYTES);
}

Tableau *tableau_new(const Columns *columns, const Job *job, GError **error)
{
    g_autoptr(Echelon) echelon = echelon_of(columns->differences, job, error);
    if (echelon == NULL)
        return NULL;
    Patterns rows = {echelon->rank, columns->count, echelon->words, echelon->rows};
    g_autoptr(Patterns) reduced = patterns_transpose(&rows, columns->count, error);
    Tableau shape = {.rank = echelon->rank,
                     .slots = columns->count - echelon->rank,
                     .planes = MAX(1, bits_words(echelon->rank)),
                     .n = columns->n,
                     .target = BIT_NONE};
    Tableau *tableau = reduced == NULL ? NULL : tableau_new_like(&shape, error);
    for (size_t column = 0, slot = 0; tableau != NULL && column < columns->count; column++) {
        bool in_basis = bits_get(echelon->pivots, column);
        size_t place = in_basis ? echelon->row_of[column] : shape.rank + slot;
        tableau->bit_at[place] = columns->bits[column];
        tableau->place_of[columns->bits[column]] = (Bit)place;
        for (size_t p = 0; !in_basis && p < reduced->words; p++)
            cells_slot(tableau, slot)[p * LANES] = patterns_column(reduced, column)[p];
        slot += !in_basis;
    }
    return tableau;
}

void tableau_aim(Tableau *tableau)
{
    tableau->slots--;
    tableau->target = tableau->bit_at[tableau->rank + tableau->slots];
}

void tableau_release(Tableau *tableau)
{
    tableau->slots++;
    tableau->target = BIT_NONE;
}

bool tableau_has_odd(const Tableau *tableau)
{
    for (size_t slot = 0; slot < tableau->slots; slot++) {
        unsigned weight = 1;
        for (size_t p = 0; p < tableau->planes; p++)
            weight += bits_count(cells_slot(tableau, slot)[p * LANES]);
        if (weight % 2 == 1)
            return true;
    }
    return false;
}
