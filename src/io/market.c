/* Matrix Market: a banner, the size, then entries by coordinate or column by column. */
#include "io/matrix.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    bool coordinate, valued, symmetric;
    size_t rows, columns;
    uint64_t declared; /* entries in the file */
} Banner;

typedef struct {
    Bit row, column;
    uint32_t line;
    bool one;
} Entry;

/* Moves past the first word of the text, if that is the banner's. */
static bool find_banner(Reader *reader)
{
    Field word;
    while (reader_any_line(reader)) {
        if (reader_field(reader, &word) && *word.start != '#')
            return *word.start == '%' && g_ascii_strncasecmp(word.start + strspn(word.start, "%"),
                                                             "MatrixMarket", 12) == 0;
    }
    return false;
}

bool market_recognises(Reader reader)
{
    return find_banner(&reader);
}

static bool read_banner(Reader *reader, Banner *banner)
{
    Field words[4];
    find_banner(reader);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        reader_field(reader, &words[i]);
    banner->coordinate = field_is(words[1], "coordinate");
    banner->valued = field_is(words[2], "integer") || field_is(words[2], "real");
    banner->symmetric = field_is(words[3], "symmetric");
    if (field_is(words[2], "complex") || field_is(words[3], "skew-symmetric"))
        return reader_fail(reader, "not binary: the matrix is complex or skew-symmetric");
    if (!field_is(words[0], "matrix") || !(banner->coordinate || field_is(words[1], "array")) ||
        !(banner->valued || (banner->coordinate && field_is(words[2], "pattern"))) ||
        !(banner->symmetric || field_is(words[3], "general"))) {
        return reader_fail(reader, "the banner should go on: matrix, coordinate or array, integer "
                                   "or real or pattern, general or symmetric");
    }
    return true;
}

/* Collections of quantum codes name their field only in a comment: "% Field: GF(7)". */
static bool check_field(Reader reader)
{
    while (reader_any_line(&reader)) {
        Field word;
        if (!reader_field(&reader, &word))
            continue;
        if (*word.start != '%')
            break;
        if ((field_is(word, "%Field:") ||
             (reader_field(&reader, &word) && field_is(word, "Field:"))) &&
            reader_field(&reader, &word) && g_str_has_prefix(word.start, "GF(") &&
            !field_is(word, "GF(2)"))
            return reader_fail(&reader, "not binary: the matrix is over %s",
                               field_quoted(word).text);
    }
    return true;
}

static bool check_line_end(Reader *reader)
{
    Field extra;
    return !reader_field(reader, &extra) ||
           reader_fail(reader, "%s is one number too many on this line", field_quoted(extra).text);
}

static bool read_size(Reader *reader, Banner *banner, Matrix *matrix)
{
    size_t entries = 0;
    if (!reader_line(reader))
        return reader_fail(reader, "truncated: the file ends before the size of the matrix");
    if (!reader_count(reader, "the number of rows", &banner->rows) ||
        !reader_count(reader, "the number of columns", &banner->columns) ||
        (banner->coordinate && !reader_count(reader, "the number of entries", &entries)) ||
        !check_line_end(reader) || !matrix_size(matrix, reader, banner->rows, banner->columns))
        return false;
    if (banner->symmetric && banner->rows != banner->columns)
        return reader_fail(reader, "the matrix is declared symmetric, but is not square");
    uint64_t rows = banner->rows;
    uint64_t cells = banner->symmetric ? rows * (rows + 1) / 2 : rows * banner->columns;
    banner->declared = banner->coordinate ? entries : cells;
    return matrix_ones_fit(reader, entries);
}

static bool read_index(Reader *reader, const char *noun, size_t count, Bit *index)
{
    size_t number;
    if (!reader_count(reader, "an index", &number))
        return false;
    *index = (Bit)(number - 1);
    return (number >= 1 && number <= count) ||
           reader_fail(reader, "there is no %s %zu: they run from 1 to %zu", noun, number, count);
}

static bool read_value(Reader *reader, bool *one)
{
    Field field;
    double value;
    if (!reader_field(reader, &field))
        return reader_fail(reader, "truncated: the entry has no value");
    if (!field_number(field, &value) || (value != 0 && value != 1))
        return reader_fail(reader, "not binary: the entry is %s", field_quoted(field).text);
    *one = value == 1;
    return true;
}

/* An array's entry stays at the place that `entry` comes with. */
static bool read_entry(Reader *reader, const Banner *banner, Entry *entry)
{
    entry->line = (uint32_t)reader->line;
    entry->one = true;
    if (banner->coordinate && (!read_index(reader, "row", banner->rows, &entry->row) ||
                               !read_index(reader, "column", banner->columns, &entry->column)))
        return false;
    return (!banner->valued || read_value(reader, &entry->one)) && check_line_end(reader);
}

/* Zeros given by coordinate are kept, to be checked against the ones. */
static bool read_entries(Reader *reader, const Banner *banner, Entry *entries, size_t *count)
{
    Entry entry = {0};
    for (uint64_t i = 0; i < banner->declared; i++) {
        if (!reader_line(reader)) {
            return reader_fail(reader, "truncated: the file ends after %.0f of its %.0f entries",
                               (double)i, (double)banner->declared);
        }
        if (!read_entry(reader, banner, &entry))
            return false;
        if (entry.one || banner->coordinate) {
            entries[(*count)++] = entry;
            if (banner->symmetric && entry.row != entry.column)
                entries[(*count)++] = (Entry){entry.column, entry.row, entry.line, entry.one};
        }
        if (!matrix_ones_fit(reader, *count))
            return false;
        if (++entry.row == banner->rows) {
            entry.column++;
            entry.row = banner->symmetric ? entry.column : 0;
        }
    }
    return !reader_line(reader) ||
           reader_fail(reader, "more entries than the %.0f declared", (double)banner->declared);
}

static int compare_entries(const void *a, const void *b)
{
    const Entry *left = a;
    const Entry *right = b;
    if (left->row != right->row)
        return left->row < right->row ? -1 : 1;
    if (left->column != right->column)
        return left->column < right->column ? -1 : 1;
    return (left->line > right->line) - (left->line < right->line);
}

/* Programs disagree on whether a repeated entry adds, cancels or replaces, so it is refused. */
static bool gather_rows(Reader *reader, size_t rows, Entry *entries, size_t count, Matrix *matrix)
{
    qsort(entries, count, sizeof *entries, compare_entries);
    g_autofree Bit *bits = g_new(Bit, matrix->columns);
    for (size_t row = 0, i = 0; row < rows; row++) {
        size_t weight = 0;
        for (size_t first = i; i < count && entries[i].row == row; i++) {
            if (i > first && entries[i].column == entries[i - 1].column) {
                reader->line = entries[i].line;
                return reader_fail(reader, "row %zu, column %u was already given on line %u",
                                   row + 1, entries[i].column + 1, entries[i - 1].line);
            }
            if (entries[i].one)
                bits[weight++] = entries[i].column;
        }
        if (!matrix_add_row(matrix, reader, (Set){bits, weight}))
            return false;
    }
    return true;
}

bool market_parse(Reader *reader, Matrix *matrix)
{
    Banner banner;
    if (!read_banner(reader, &banner) || !check_field(*reader) ||
        !read_size(reader, &banner, matrix))
        return false;
    size_t lines = strlen(reader->next) / 2 + 1; /* at most: a false header gets no memory */
    size_t room = MIN(MIN(banner.declared, lines) << banner.symmetric, MAX_ONES + 2);
    g_autofree Entry *entries = alloc_large(room, sizeof *entries, reader->error);
    size_t count = 0;
    return entries != NULL && read_entries(reader, &banner, entries, &count) &&
           gather_rows(reader, banner.rows, entries, count, matrix);
}

void market_write(const Code *code, FILE *stream)
{
    const Sets *checks = code->checks;
    fputs("%%MatrixMarket matrix coordinate integer general\n", stream);
    fprintf(stream, "%zu %zu %zu\n", checks->count, code->n, checks->starts[checks->count]);
    for (size_t row = 0; row < checks->count; row++) {
        Set check = sets_at(checks, row);
        for (size_t i = 0; i < check.weight; i++)
            fprintf(stream, "%zu %u 1\n", row + 1, check.bits[i] + 1);
    }
}
