/* A parity-check matrix written out in full, a check a line. */
#include "core/bits.h"
#include "io/matrix.h"
#include "io/rows.h"

/* With no row to show the length, this comment does. */
static const char NO_CHECKS[] = "# no checks; bits:";

static bool parse_no_checks(Reader *reader, Matrix *matrix)
{
    size_t n;
    reader_any_line(reader);
    reader->rest.start += sizeof NO_CHECKS - 1;
    return reader_count(reader, "the number of bits", &n) && matrix_size(matrix, reader, 0, n);
}

bool dense_parse(Reader *reader, Matrix *matrix)
{
    Reader ahead = *reader;
    if (g_str_has_prefix(reader->next, NO_CHECKS) && !reader_line(&ahead))
        return parse_no_checks(reader, matrix);
    g_auto(Rows) rows = {0};
    if (!rows_read(reader, &rows) || !matrix_size(matrix, reader, rows.count, rows.width))
        return false;
    if (rows.minus_line != 0) {
        reader->line = rows.minus_line;
        return reader_fail(reader, "not binary: a parity-check matrix holds 0 and 1, not -1");
    }
    g_autofree Bit *bits = g_new(Bit, rows.width);
    for (size_t row = 0; row < rows.count; row++) {
        size_t weight = 0;
        for (size_t w = 0; w < bits_words(rows.width); w++) {
            uint64_t ones = rows_word(&rows, row * rows.width + 64 * w) & bits_mask(rows.width, w);
            for (; ones != 0; ones &= ones - 1)
                bits[weight++] = (Bit)(64 * w + bits_lowest(ones));
        }
        if (!matrix_add_row(matrix, reader, (Set){bits, weight}))
            return false;
    }
    return true;
}

void dense_write(const Code *code, FILE *stream)
{
    if (code->checks->count == 0)
        fprintf(stream, "%s %zu\n", NO_CHECKS, code->n);
    g_autofree char *line = g_malloc(2 * code->n);
    for (size_t row = 0; row < code->checks->count && !ferror(stream); row++) {
        for (size_t bit = 0; bit < code->n; bit++) {
            line[2 * bit] = '0';
            line[2 * bit + 1] = bit + 1 < code->n ? ' ' : '\n';
        }
        Set check = sets_at(code->checks, row);
        for (size_t i = 0; i < check.weight; i++)
            line[(size_t)2 * check.bits[i]] = '1';
        fwrite(line, 2, code->n, stream);
    }
}
