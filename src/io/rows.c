#include "io/rows.h"

#include "core/bits.h"
#include "io/heading.h"

#include <string.h>

typedef struct {
    Rows *rows;
    const Reader *reader;
    size_t length;                     /* values so far */
    size_t row;                        /* of those, before this row */
    size_t columns;                    /* cells before this row's first value */
    Field spelled[CELL_MINUS_ONE + 1]; /* how each value was last written: seldom does it change */
} Filler;

/* Appends up to 64 values, the first in the lowest bit, and says whether 0 or -1 is among them. */
static inline void append(Filler *filler, uint64_t ones, unsigned count, bool zero, bool minus)
{
    Rows *rows = filler->rows;
    uint64_t *at = rows->ones + filler->length / 64;
    at[0] |= ones << filler->length % 64;
    if (filler->length % 64 + count > 64)
        at[1] = ones >> (64 - filler->length % 64);
    filler->length += count;
    if (rows->zero_line == 0)
        rows->zero_line = zero * filler->reader->line;
    if (rows->minus_line == 0)
        rows->minus_line = minus * filler->reader->line;
}

#define EACH_BYTE UINT64_C(0x0101010101010101)

static inline uint64_t eight_bytes(const char *text)
{
    uint64_t bytes;
    memcpy(&bytes, text, sizeof bytes);
    return GUINT64_FROM_LE(bytes);
}

/* Takes 0 and 1 run together, eight at a time, for as long as they last. */
static void take_octets(Filler *filler, Field *text)
{
    for (; field_length(*text) >= 8; text->start += 8) {
        uint64_t ones = eight_bytes(text->start) ^ '0' * EACH_BYTE;
        if ((ones & ~EACH_BYTE) != 0)
            break;
        uint64_t gathered = ones * UINT64_C(0x0102040810204080) >> 56;
        append(filler, gathered, 8, ones != EACH_BYTE, false);
    }
}

/* Takes up to 64 cells that are plainly 0, 1, +1 or -1, and returns how many. Their values are
 * random, so no branch depends on them. The last cell is left to the general rules. */
static unsigned take_plain_cells(Filler *filler, Record *record)
{
    const char *at = record->rest.start;
    int other = record->separator == ' ' ? '\t' : record->separator;
    uint64_t ones = 0;
    bool zero = false;
    bool minus = false;
    unsigned count = 0;
    for (; count < 64 && record->rest.end - at > 4; count++) {
        bool negative = *at == '-';
        bool sign = negative | (*at == '+');
        const char *digit = at + sign;
        unsigned value = (unsigned)(*digit - '0');
        if (value > 1 || value < sign || (digit[1] != record->separator && digit[1] != other))
            break;
        const char *next = digit + 2;
        if (*next <= ' ' && (*next++ != ' ' || *next <= ' '))
            break;
        ones |= (uint64_t)(value - negative) << count;
        zero |= value == 0;
        minus |= negative;
        at = next;
    }
    record->rest.start = at;
    append(filler, ones, count, zero, minus);
    return count;
}

/* Takes values that are run together. False at the first character that is none. */
static bool take_run(Filler *filler, Field *text)
{
    take_octets(filler, text);
    for (; text->start < text->end; text->start++) {
        const char *c = text->start;
        if ((*c == '-' || *c == '+') && c + 1 < text->end && c[1] == '1')
            text->start++;
        else if (*c != '0' && *c != '1')
            return false;
        append(filler, *c == '1' || *c == '+', 1, *c == '0', *c == '-');
    }
    return true;
}

static CellKind kind_of(Filler *filler, Field cell)
{
    size_t length = field_length(cell);
    for (CellKind kind = CELL_ZERO; kind <= CELL_MINUS_ONE && length > 0; kind++) {
        Field known = filler->spelled[kind];
        if (field_length(known) == length && *known.start == *cell.start &&
            (length == 1 || memcmp(known.start, cell.start, length) == 0))
            return kind;
    }
    CellKind kind = cell_kind(cell);
    if (kind <= CELL_MINUS_ONE)
        filler->spelled[kind] = cell;
    return kind;
}

static bool fail_at_cell(const Filler *filler, Field cell)
{
    size_t column = filler->columns + filler->length - filler->row + 1;
    if (field_length(cell) == 0)
        return reader_fail(filler->reader, "column %zu is empty", column);
    if (g_strstr_len(cell.start, (gssize)field_length(cell), "...") != NULL) {
        return reader_fail(filler->reader,
                           "\"...\" stands where values were left out: save the whole array, as "
                           "numpy.savetxt does");
    }
    if (filler->length == 0 && filler->columns == 0 && cell_kind(cell) == CELL_WORD) {
        return reader_fail(filler->reader,
                           "expected a row of 0 and 1, but this line begins with %s",
                           field_quoted(cell).text);
    }
    return reader_fail(filler->reader, "not binary: column %zu holds %s, where 0, 1 or -1 belongs",
                       column, field_quoted(cell).text);
}

/* Takes a row whose values are run together, perhaps in groups with blanks between. */
static bool take_groups(Filler *filler, Record record)
{
    for (Field group; record_cell(&record, &group);) {
        if (!take_run(filler, &group))
            return fail_at_cell(filler, group);
    }
    return true;
}

static bool take_cells(Filler *filler, Record record)
{
    while (take_plain_cells(filler, &record) == 64)
        continue;
    for (Field cell; record_cell(&record, &cell);) {
        CellKind kind = kind_of(filler, cell);
        if (kind > CELL_MINUS_ONE)
            return fail_at_cell(filler, cell);
        append(filler, kind == CELL_ONE, 1, kind == CELL_ZERO, kind == CELL_MINUS_ONE);
    }
    return true;
}

/* Among other cells, 10 and 11 are numbers; only three digits or more begin a row of groups. */
static bool is_run_together(Filler *filler, Record record)
{
    Field first;
    if (!record_cell(&record, &first))
        return false;
    bool alone = field_length(record.rest) == 0;
    if (!alone && (record.separator != ' ' || field_length(first) < 3))
        return false;
    CellKind kind = kind_of(filler, first);
    return kind == CELL_RUN || (alone && kind == CELL_NUMBER && field_length(first) > 3 &&
                                memchr(first.start, '.', field_length(first)) == NULL);
}

static bool take_row(Filler *filler, Record record)
{
    Field text = record.rest;
    if (field_length(text) >= 8 && (eight_bytes(text.start) & ~EACH_BYTE) == '0' * EACH_BYTE &&
        record.separator == ' ') {
        /* The commonest row of all needs no splitting into cells. */
        return take_run(filler, &record.rest) || take_groups(filler, record);
    }
    return is_run_together(filler, record) ? take_groups(filler, record)
                                           : take_cells(filler, record);
}

/* Files that were joined end to end repeat their header. */
static bool is_repeat(Record record, Record header)
{
    return record.indent == header.indent &&
           field_length(record.rest) == field_length(header.rest) &&
           memcmp(record.rest.start, header.rest.start, field_length(header.rest)) == 0;
}

/* Checks the row just taken against those before it, the first of which is on `first_line`. */
static bool end_row(Filler *filler, size_t first_line)
{
    Rows *rows = filler->rows;
    size_t width = filler->length - filler->row;
    filler->row = filler->length;
    if (rows->count++ == 0)
        rows->width = width;
    if (width != rows->width) {
        return reader_fail(filler->reader,
                           "ragged or truncated: this row has %zu value%s, but line %zu has %zu",
                           width, plural(width), first_line, rows->width);
    }
    if (rows->zero_line != 0 && rows->minus_line != 0) {
        return reader_fail(filler->reader,
                           "not binary: line %zu holds 0 and line %zu holds -1; use 0 and 1, or +1 "
                           "and -1",
                           rows->zero_line, rows->minus_line);
    }
    return rows->count <= MAX_PATTERNS || width == 1 ||
           reader_fail(filler->reader, "more rows than the limit of %d", MAX_PATTERNS);
}

static bool take_rows(Records *records, Heading heading, Rows *rows)
{
    Reader *reader = &records->reader;
    Filler filler = {.rows = rows, .reader = reader};
    size_t first_line = 0;
    size_t repeats = 0;
    for (Record record; records_next(records, &record);) {
        if (is_repeat(record, heading.header)) {
            repeats++;
            continue;
        }
        Field name;
        if (heading.indexed)
            record_cell(&record, &name);
        if (rows->count == 0) {
            first_line = reader->line;
            filler.columns = record.indent + heading.indexed;
            rows->plus = *record.rest.start == '+';
        }
        if (record.indent + heading.indexed != filler.columns) {
            return reader_fail(reader, "a value is missing at the start of this row or of line %zu",
                               first_line);
        }
        if (!take_row(&filler, record) || !end_row(&filler, first_line))
            return false;
    }
    if (repeats > 0)
        reader_note(reader, "skipped %zu repeat%s of the header", repeats, plural(repeats));
    return true;
}

bool rows_read(Reader *reader, Rows *rows)
{
    size_t most = strlen(reader->next); /* a value takes a character at least */
    *rows = (Rows){.ones = alloc_large(bits_words(most) + 1, sizeof *rows->ones, reader->error)};
    if (rows->ones == NULL)
        return false;
    Records records = {.reader = *reader};
    if (!take_rows(&records, heading_skip(&records), rows))
        return false;
    *reader = records.reader;
    if (records.depth > 0)
        return reader_fail(reader, "truncated: the file ends inside square brackets");
    if (records.joined)
        reader_note(reader, "joined the lines within each pair of square brackets into one row");
    return rows->count > 0 || reader_fail(reader, "the file is empty, or holds only comments");
}

void rows_clear(Rows *rows)
{
    g_clear_pointer(&rows->ones, g_free);
}
