/* Reads rows of bits, however they are spelled: the common part of pattern files and of dense
 * parity-check matrices. */
#pragma once

#include "io/reader.h"

typedef struct {
    size_t count, width;
    uint64_t *ones; /* row after row with no gap, set where the text has 1; then a spare word */
    /* The first line that holds each value, or 0. Never both a 0 and a -1. */
    size_t zero_line, minus_line;
    bool plus; /* the text begins with +1, sign and all */
} Rows;

/* Reads to the end of the text, where it leaves `reader`. There is at least one row, and there
 * are at most MAX_PATTERNS unless each has one value. Clear `rows` whatever the result. */
bool rows_read(Reader *reader, Rows *rows);

void rows_clear(Rows *rows);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rows, rows_clear)

/* The 64 values from place `first` on, counting through all rows. */
static inline uint64_t rows_word(const Rows *rows, size_t first)
{
    const uint64_t *at = rows->ones + first / 64;
    return at[0] >> first % 64 | at[1] << 1 << (63 - first % 64);
}
