#include "io/matrix.h"

#include <inttypes.h>

enum { MOST_TITLES = 8 };

bool matrix_size(Matrix *matrix, const Reader *reader, uint64_t rows, uint64_t columns)
{
    uint64_t bits = matrix->transposed ? rows : columns;
    uint64_t checks = matrix->transposed ? columns : rows;
    if (bits == 0)
        return reader_fail(reader, "the code has no bits");
    if (bits > MAX_BITS)
        return reader_fail(reader, "%" PRIu64 " bits are beyond the limit of %d", bits, MAX_BITS);
    if (checks > MAX_CHECKS) {
        return reader_fail(reader, "%" PRIu64 " checks are beyond the limit of %d", checks,
                           MAX_CHECKS);
    }
    matrix->columns = (size_t)columns;
    return true;
}

bool matrix_ones_fit(const Reader *reader, uint64_t ones)
{
    return ones <= MAX_ONES ||
           reader_fail(reader, "the matrix has more entries than the limit of %d", MAX_ONES);
}

bool matrix_add_row(Matrix *matrix, const Reader *reader, Set row)
{
    return matrix_ones_fit(reader, matrix->rows->starts[matrix->rows->count] + row.weight) &&
           sets_add(matrix->rows, row, reader->error);
}

static bool is_title(Reader line)
{
    Field first;
    return reader_field(&line, &first) && g_ascii_isalpha(*first.start);
}

size_t matrix_find_header(Reader *reader)
{
    for (int titles = 0; reader_line(reader) && is_title(*reader); titles++) {
        if (titles == MOST_TITLES)
            return 0;
        reader_note(reader, "skipped line %zu, a title: %s", reader->line,
                    field_quoted(reader->rest).text);
    }
    Reader line = *reader;
    size_t count = 0;
    bool sizes = false;
    for (Field field; reader_field(&line, &field); count++) {
        double number;
        bool leading_zero = *field.start == '0' && (count == 0 || field_length(field) > 1);
        if (count == 3 || leading_zero || !field_number(field, &number))
            return 0;
        sizes |= number > 1;
    }
    return sizes ? count : 0;
}
