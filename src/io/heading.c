#include "io/heading.h"

#include <math.h>

/* How many records decide the layout. It bounds the titles too. */
enum { SAMPLE = 24 };

typedef struct {
    Record record;
    Records after;
    Field first;   /* cell */
    size_t cells;  /* that are not empty */
    size_t words;  /* cells that are no number */
    size_t values; /* the other cells, and a run counts by its length */
    size_t rising; /* how many cells, up to the last, are whole numbers in ascending order */
} Census;

/* Whether the cell could number a row or a column. 0110 could not: it is four bits. */
static bool is_whole(Field cell, double *number)
{
    if (*cell.start == '0' && cell_kind(cell) == CELL_RUN)
        return false;
    return field_number(cell, number) && *number >= 0 && *number == floor(*number);
}

static Census census_of(Record record, const Records *after)
{
    Census census = {.record = record, .after = *after};
    double last = 0;
    for (Field cell; census.cells <= MAX_BITS && record_cell(&record, &cell);) {
        CellKind kind = cell_kind(cell);
        if (kind == CELL_EMPTY)
            continue;
        if (census.cells++ == 0)
            census.first = cell;
        census.words += kind == CELL_WORD;
        census.values += kind == CELL_RUN ? field_length(cell) : kind != CELL_WORD;
        double number = 0;
        if (!is_whole(cell, &number))
            census.rising = 0;
        else
            census.rising = number > last ? census.rising + 1 : 1;
        last = number;
    }
    return census;
}

/* Whether the header leaves the cell above the rows' first column empty, as pandas does. */
static bool has_empty_corner(const Census *header, const Census *row)
{
    return header->record.indent == row->record.indent + 1 && header->cells + 1 == row->cells;
}

/* Whether the record numbers the columns of the next: 0,1,2 and so on, perhaps with gaps. */
static bool numbers_columns(const Census *line, const Census *next)
{
    if (line->rising + MIN(line->words, 1) < line->cells)
        return false;
    if (has_empty_corner(line, next))
        return true;
    bool grouped_bits = line->record.separator == ' ' && cell_kind(line->first) == CELL_RUN;
    return line->rising >= 3 && !grouped_bits &&
           (next->cells == line->cells || next->cells == line->cells + 1);
}

static bool is_title(const Census *line, size_t most_values)
{
    return line->words > 0 && (line->values <= line->words || 2 * line->values < most_values);
}

static bool names_index(const Census *header, const Census *row)
{
    static const char *const names[] = {"index", "id", "idx", "row", "Unnamed: 0"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (field_is(header->first, names[i]) && header->cells == row->cells)
            return true;
    }
    return has_empty_corner(header, row) ||
           (header->rising >= 3 && header->rising + 1 == row->cells);
}

/* Whether the first column cannot be bits, and is all names or else counts the rows. Under a
 * header the count may have gaps. */
static bool column_is_index(const Census *rows, size_t count, bool headed)
{
    bool named = true;
    bool counting = count >= 3;
    bool binary = true;
    double last = 0;
    for (size_t i = 0; i < count; i++) {
        double number = 0;
        CellKind kind = cell_kind(rows[i].first);
        named &= kind == CELL_WORD;
        binary &= kind <= CELL_RUN;
        counting &= is_whole(rows[i].first, &number) &&
                    (i == 0 || number == last + 1 || (headed && number > last));
        last = number;
    }
    return (named && count >= 2) || (counting && !binary);
}

Heading heading_skip(Records *records)
{
    Census lines[SAMPLE];
    size_t count = 0;
    size_t most_values = 0;
    Records ahead = *records;
    for (Record record; count < SAMPLE && records_next(&ahead, &record); count++) {
        lines[count] = census_of(record, &ahead);
        most_values = MAX(most_values, lines[count].values);
    }
    size_t first = 0;
    while (first < count && is_title(&lines[first], most_values))
        first++;
    if (first + 1 < count && numbers_columns(&lines[first], &lines[first + 1]))
        first++;
    Heading heading = {0};
    if (first == count)
        return heading;
    for (size_t i = 0; i < first; i++) {
        *records = lines[i].after;
        heading.header = lines[i].record;
        reader_note(&records->reader, "skipped line %zu, a title or header: %s",
                    records->reader.line, field_quoted(heading.header.rest).text);
    }
    const Census *row = &lines[first];
    heading.indexed = row->cells > 1 && ((first > 0 && names_index(row - 1, row)) ||
                                         column_is_index(row, count - first, first > 0));
    if (heading.indexed)
        reader_note(&records->reader, "skipped the first column, which numbers or names the rows");
    return heading;
}
