/* Changing the basis in place. Bringing slot v in at row i maps every slot x to x + x_i (v + e_i).
 * A batch of such swaps at different rows composes to x + Σ_t x_(i_t) u_t, which reads only the
 * old x, so one pass over the cells applies them all. */
#include "core/isd/cells.h"

#include <string.h>

typedef struct {
    size_t count;
    size_t rows[BATCH];
    uint64_t *terms; /* [planes][BATCH]: the u_t, zero from `count` on */
} Batch;

CPU_INLINE uint64_t ones_if_set(uint64_t word, size_t row)
{
    return -(word >> row % 64 & 1);
}

/* The pass over the cells, on vectors of `width` words. Compilers split vectors that are wider than
 * the processor's badly, so there is one for each path. */
#define DEFINE_PASS(name, width)                                                                   \
    CPU_INLINE void name(const Tableau *tableau, Batch batch)                                      \
    {                                                                                              \
        typedef uint64_t Vector __attribute__((vector_size((width)*8), may_alias));                \
        enum { STRIDE = LANES / (width) };                                                         \
        size_t planes = tableau->planes;                                                           \
        size_t parts = cells_blocks(tableau) * STRIDE;                                             \
        Vector *cells = (Vector *)tableau->cells;                                                  \
        for (size_t part = 0; part < parts; part++) {                                              \
            Vector *slots = cells + part / STRIDE * STRIDE * planes + part % STRIDE;               \
            Vector masks[BATCH];                                                                   \
            for (size_t t = 0; t < BATCH; t++)                                                     \
                masks[t] = -(slots[batch.rows[t] / 64 * STRIDE] >> batch.rows[t] % 64 & 1);        \
            for (size_t p = 0; p < planes; p++) {                                                  \
                Vector sum = slots[p * STRIDE];                                                    \
                for (size_t t = 0; t < BATCH; t++)                                                 \
                    sum ^= masks[t] & batch.terms[p * BATCH + t];                                  \
                slots[p * STRIDE] = sum;                                                           \
            }                                                                                      \
        }                                                                                          \
    }
DEFINE_PASS(pass_portable, 2)
DEFINE_PASS(pass_avx2, 4)
DEFINE_PASS(pass_avx512, 8)

CPU_INLINE void apply(const Tableau *tableau, Batch *batch, CpuPath path)
{
    if (path == CPU_AVX512)
        pass_avx512(tableau, *batch);
    else if (path == CPU_AVX2)
        pass_avx2(tableau, *batch);
    else
        pass_portable(tableau, *batch);
    batch->count = 0;
    memset(batch->terms, 0, tableau->planes * BATCH * sizeof *batch->terms);
}

/* What the slot will hold once the batch is applied. */
CPU_INLINE void read_slot(const Tableau *tableau, const Batch *batch, size_t slot, uint64_t *column)
{
    const uint64_t *cells = cells_slot(tableau, slot);
    uint64_t masks[BATCH];
    for (size_t t = 0; t < BATCH; t++)
        masks[t] = ones_if_set(cells[batch->rows[t] / 64 * LANES], batch->rows[t]);
    for (size_t p = 0; p < tableau->planes; p++) {
        uint64_t sum = cells[p * LANES];
        for (size_t t = 0; t < BATCH; t++)
            sum ^= masks[t] & batch->terms[p * BATCH + t];
        column[p] = sum;
    }
}

/* The first row from `start` on, cyclically, where the column has a one and that is not kept. */
CPU_INLINE size_t choose_row(const uint64_t *column, const uint64_t *kept, size_t planes,
                             size_t start)
{
    uint64_t allowed = UINT64_MAX << start % 64;
    for (size_t step = 0, p = start / 64; step <= planes; step++, p = p + 1 < planes ? p + 1 : 0) {
        uint64_t ones = column[p] & ~kept[p] & allowed;
        if (ones != 0)
            return 64 * p + bits_lowest(ones);
        allowed = UINT64_MAX;
    }
    return SIZE_UNKNOWN;
}

/* The bit that leaves takes over the slot, as e_row: the batch will rewrite that too. */
CPU_INLINE void swap(Tableau *tableau, Batch *batch, size_t row, size_t slot, uint64_t *column)
{
    uint64_t *cells = cells_slot(tableau, slot);
    uint64_t masks[BATCH];
    for (size_t t = 0; t < BATCH; t++)
        masks[t] =
            ones_if_set(batch->terms[row / 64 * BATCH + t], row) | -(uint64_t)(t == batch->count);
    bits_flip(column, row);
    for (size_t p = 0; p < tableau->planes; p++) {
        uint64_t word = column[p];
        for (size_t t = 0; t < BATCH; t++)
            batch->terms[p * BATCH + t] ^= masks[t] & word;
        cells[p * LANES] = 0;
    }
    cells[row / 64 * LANES] = UINT64_C(1) << row % 64;
    batch->rows[batch->count++] = row;

    size_t place = tableau->rank + slot;
    Bit leaving = tableau->bit_at[row];
    tableau->bit_at[row] = tableau->bit_at[place];
    tableau->bit_at[place] = leaving;
    tableau->place_of[tableau->bit_at[row]] = (Bit)row;
    tableau->place_of[leaving] = (Bit)place;
}

CPU_INLINE void shuffle_body(Tableau *tableau, Urn urn, size_t count, Rng *rng, const Job *job)
{
    size_t planes = tableau->planes;
    uint64_t *column = tableau->scratch;
    uint64_t *kept = column + planes; /* rows whose bit has been drawn */
    Batch batch = {.terms = kept + planes};
    memset(kept, 0, (BATCH + 1) * planes * sizeof *kept);
    for (size_t draws = 3 * urn.count; draws > 0 && count > 0 && !job_cancelled(job); draws--) {
        size_t row = tableau->place_of[urn.tickets[rng_below(rng, urn.count)]];
        if (row >= tableau->rank) {
            size_t slot = row - tableau->rank;
            read_slot(tableau, &batch, slot, column);
            row = choose_row(column, kept, planes, rng_below(rng, tableau->rank));
            if (row == SIZE_UNKNOWN)
                continue;
            swap(tableau, &batch, row, slot, column);
            if (batch.count == BATCH)
                apply(tableau, &batch, job->path);
        }
        count -= !bits_get(kept, row);
        kept[row / 64] |= UINT64_C(1) << row % 64;
    }
    if (batch.count > 0)
        apply(tableau, &batch, job->path);
}
CPU_VARIANTS(shuffle, (Tableau * tableau, Urn urn, size_t count, Rng *rng, const Job *job),
             (tableau, urn, count, rng, job))

void tableau_shuffle(Tableau *tableau, Urn urn, size_t count, Rng *rng, const Job *job)
{
    shuffle[job->path](tableau, urn, count, rng, job);
}
