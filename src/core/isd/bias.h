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

/* For the first `count` of the columns, which it borrows. `priority` is NULL, or as in Query. */
Bias *bias_new(const Columns *columns, size_t count, const double *priority);

/* Favours the bits that lie in fewer sets than most, where a regular code's missing checks are. */
Bias *bias_for_gaps(const Columns *columns, size_t count, const size_t *degrees);
void bias_free(Bias *bias);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bias, bias_free)

/* The share, expected before any walk, of a typical wanted set's bits that are in a basis. */
double bias_expected_share(const Bias *bias, size_t rank);

void bias_record(Bias *bias, const Bit *basis, size_t rank);

/* The same share, as recorded. Without priorities it is for the least favoured `weight` bits. */
double bias_measured_share(const Bias *bias, size_t rank, unsigned weight);
