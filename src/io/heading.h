/* Tells a table's bits from what surrounds them: titles, a header, and a column of row names. */
#pragma once

#include "io/record.h"

typedef struct {
    Record header; /* the last record before the bits; empty if there is none */
    bool indexed;  /* each row begins with its number or name */
} Heading;

/* Moves `records` to just before the first row of bits, with a note for all that is skipped. A
 * damaged row is not taken for a title: it is left for the caller to refuse. */
Heading heading_skip(Records *records);
