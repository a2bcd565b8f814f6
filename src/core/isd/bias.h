/* Which bits the walks favour, and how often the bits of a wanted set are then in the basis. */
#pragma once

#include "core/isd/tableau.h"

typedef struct {
    Urn urn;
    size_t count;       /* of bits that may enter the basis */
    const Bit *bits;    /* [count] */
    double *priorities; /* [count], summing to 1; NULL if all bits are alike */
    size_t *tickets;    /* [count] */
    size_t walks;       /* recorded so far */
    size_t *in_basis;   /* [n]: at the end of how many of them each bit was */
} Bias;

/* For the first `count` of the columns, which it borrows. */
Bias *bias_new(const Query *query, const Columns *columns, size_t count);
void bias_free(Bias *bias);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bias, bias_free)

/* The share, expected before any walk, of a typical wanted set's bits that are in a basis. */
double bias_expected_share(const Bias *bias, size_t rank);

void bias_record(Bias *bias, const Bit *basis, size_t rank);

/* The same share, as recorded. Without priorities it is for the least favoured `weight` bits. */
double bias_measured_share(const Bias *bias, size_t rank, unsigned weight);
