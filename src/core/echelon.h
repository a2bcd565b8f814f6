/* Incremental Gauss-Jordan elimination of dense vectors over GF(2). For sparse sets, Span puts a
 * much faster front on it. */
#pragma once

#include "core/patterns.h"
#include "core/product.h"

typedef struct {
    size_t words; /* room in each row */
    size_t used;  /* words beyond this are zero in every row */
    size_t rank;
    uint64_t *rows;   /* [rank][words], reduced: a pivot column has a single one */
    uint64_t *pivots; /* [words], the pivot columns */
    Bit *row_of;      /* [length], the row whose pivot a column is */
} Echelon;

/* For vectors of `length` bits, of which at most `most` will be independent. */
Echelon *echelon_new(size_t length, size_t most, GError **error);
void echelon_free(Echelon *echelon);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Echelon, echelon_free)

/* The row whose pivot is `column`, or NULL. */
static inline const uint64_t *echelon_row(const Echelon *echelon, size_t column)
{
    if (!bits_get(echelon->pivots, column))
        return NULL;
    return echelon->rows + echelon->row_of[column] * echelon->words;
}

/* Clears the pivot columns of `vector` by adding rows; it ends zero if it lay in their span.
 * `words` is its length, and no less than that of any vector added before. */
void echelon_reduce(const Echelon *echelon, uint64_t *vector, size_t words);

/* Reduces `vector` and adds it. True if the rank grew. */
bool echelon_add(Echelon *echelon, uint64_t *vector, size_t words);

/* The same for each in turn, several times faster. After a cancelled call the echelon is fit only
 * to be freed. */
bool echelon_add_all(Echelon *echelon, Vectors vectors, size_t words, const Job *job,
                     GError **error);

/* The echelon of whole patterns. */
Echelon *echelon_of(const Patterns *patterns, const Job *job, GError **error);
