/* The formats of code files, each in a file of its own, and what they share. */
#pragma once

#include "core/code.h"
#include "io/reader.h"

#include <stdio.h>

enum { MAX_CHECKS = 1000000, MAX_ONES = 20000000 };

/* A matrix as its file lays it out. */
typedef struct {
    bool transposed; /* its rows are the bits */
    size_t columns;
    Sets *rows;
} Matrix;

/* Declares the size, and fails if it is beyond the limits. */
bool matrix_size(Matrix *matrix, const Reader *reader, uint64_t rows, uint64_t columns);
bool matrix_ones_fit(const Reader *reader, uint64_t ones);
bool matrix_add_row(Matrix *matrix, const Reader *reader, Set row);

/* Moves to the first line that could begin an alist or a quasi-cyclic table, noting any titles
 * above it. Returns how many numbers it holds, or 0 if it looks like a row of bits instead. */
size_t matrix_find_header(Reader *reader);

/* Each format starts from a Reader at the top of the text, and from an empty Matrix that is
 * transposed if the user asked for that. */

bool market_recognises(Reader reader);
bool market_parse(Reader *reader, Matrix *matrix);
void market_write(const Code *code, FILE *stream);

bool qc_recognises(Reader reader);
bool qc_parse(Reader *reader, Matrix *matrix);

bool alist_recognises(Reader reader);
bool alist_parse(Reader *reader, Matrix *matrix);
void alist_write(const Code *code, FILE *stream);

bool dense_parse(Reader *reader, Matrix *matrix);
void dense_write(const Code *code, FILE *stream);
