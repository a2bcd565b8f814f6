/* Splits a table of bits into records and cells. A record is a line, or the inside of the
 * innermost square brackets, which may run over several lines as NumPy prints them. */
#pragma once

#include "io/reader.h"

typedef struct {
    Reader reader; /* stands on the line where the last record ended */
    size_t depth;  /* brackets that are open; not 0 at the end of a truncated text */
    bool joined;   /* some record has run over a line's end */
} Records;

typedef struct {
    Field rest;     /* the cells not yet taken; no separator begins or ends it */
    char separator; /* one of , ; | and tab, or a space for any run of blanks */
    size_t indent;  /* empty cells before the first */
} Record;

/* The next record that has a cell. False at the end of the text. */
bool records_next(Records *records, Record *record);

/* Takes the next cell, without blanks and quotes around it; it may be empty. */
bool record_cell(Record *record, Field *cell);

typedef enum {
    CELL_ZERO,
    CELL_ONE,
    CELL_MINUS_ONE,
    CELL_RUN,    /* several of those with nothing between, as in 0110 or +1-1-1 */
    CELL_NUMBER, /* any other number, or a run with a fault in it */
    CELL_WORD,
    CELL_EMPTY,
} CellKind;

CellKind cell_kind(Field cell);
