/* AFF3CT's quasi-cyclic tables: "columns rows Z", then a shift for each Z x Z block. Row k of a
 * block with shift s has its one in column (k + s) mod Z; -1 is a block of zeros. */
#include "io/matrix.h"

typedef struct {
    size_t columns, rows, size;
    size_t wrapped; /* shifts of `size` or more */
} Table;

typedef struct {
    size_t first, shift; /* its first column, and where its first row has the one */
} Circulant;

/* An alist may have a third number too, and then two on its next line. */
bool qc_recognises(Reader reader)
{
    Field columns;
    if (matrix_find_header(&reader) != 3 || !reader_field(&reader, &columns))
        return false;
    return field_is(columns, "2") || !reader_line(&reader) || reader_fields_left(&reader) != 2;
}

/* Takes one line of shifts, and keeps the blocks that are not zero. */
static bool read_blocks(Reader *reader, Table *table, Circulant *blocks, size_t *count)
{
    size_t fields = reader_fields_left(reader);
    if (fields != table->columns) {
        return reader_fail(reader,
                           "ragged or truncated: this row of the quasi-cyclic table has %zu "
                           "shift%s, but the header declares %zu",
                           fields, plural(fields), table->columns);
    }
    *count = 0;
    for (size_t column = 0; column < table->columns; column++) {
        int64_t shift;
        if (!reader_integer(reader, "a shift", &shift))
            return false;
        if (shift < -1)
            return reader_fail(reader, "the shift in column %zu is below -1", column + 1);
        table->wrapped += shift >= (int64_t)table->size;
        if (shift >= 0)
            blocks[(*count)++] = (Circulant){column * table->size, (size_t)shift % table->size};
    }
    return true;
}

/* Counts the ones first, since a short table can stand for very many. */
static bool check_ones(Reader reader, Table table, Circulant *blocks)
{
    uint64_t ones = 0;
    for (size_t row = 0; row < table.rows; row++) {
        size_t count;
        if (!reader_line(&reader)) {
            return reader_fail(&reader,
                               "truncated: the file ends after %zu of the %zu rows of shifts", row,
                               table.rows);
        }
        if (!read_blocks(&reader, &table, blocks, &count))
            return false;
        ones += (uint64_t)count * table.size;
        if (!matrix_ones_fit(&reader, ones))
            return false;
    }
    return true;
}

static bool expand(Reader *reader, Table *table, Circulant *blocks, Matrix *matrix)
{
    g_autofree Bit *bits = g_new(Bit, table->columns);
    for (size_t row = 0; row < table->rows; row++) {
        size_t count;
        if (!reader_line(reader) || !read_blocks(reader, table, blocks, &count))
            return false;
        for (size_t k = 0; k < table->size; k++) {
            for (size_t i = 0; i < count; i++)
                bits[i] = (Bit)(blocks[i].first + (k + blocks[i].shift) % table->size);
            if (!matrix_add_row(matrix, reader, (Set){bits, count}))
                return false;
        }
    }
    return true;
}

/* A last line may say which blocks of bits are sent. It does not change the code. */
static bool read_puncturing(Reader *reader, const Table *table)
{
    if (!reader_line(reader))
        return true;
    size_t line = reader->line;
    size_t flags = 0;
    size_t unsent = 0;
    bool valid = reader_fields_left(reader) == table->columns;
    for (Field flag; reader_field(reader, &flag);) {
        flags += field_is(flag, "0") || field_is(flag, "1");
        unsent += field_is(flag, "0");
    }
    if (!valid || flags != table->columns || reader_line(reader))
        return reader_fail(reader, "more rows of shifts than the %zu declared", table->rows);
    reader_note(reader, "skipped line %zu, which punctures %zu bits: the code keeps all %zu", line,
                unsent * table->size, table->columns * table->size);
    return true;
}

bool qc_parse(Reader *reader, Matrix *matrix)
{
    Table table = {0};
    matrix_find_header(reader);
    if (!reader_count(reader, "the number of block columns", &table.columns) ||
        !reader_count(reader, "the number of block rows", &table.rows) ||
        !reader_count(reader, "the size of a block", &table.size))
        return false;
    if (table.size == 0)
        return reader_fail(reader, "the blocks of this quasi-cyclic table have size 0");
    if (!matrix_size(matrix, reader, (uint64_t)table.rows * table.size,
                     (uint64_t)table.columns * table.size))
        return false;
    g_autofree Circulant *blocks = g_new(Circulant, table.columns);
    if (!check_ones(*reader, table, blocks) || !expand(reader, &table, blocks, matrix) ||
        !read_puncturing(reader, &table))
        return false;
    if (table.wrapped > 0) {
        reader_note(reader, "took %zu shift%s modulo the block size, %zu", table.wrapped,
                    plural(table.wrapped), table.size);
    }
    return true;
}
