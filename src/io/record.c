#include "io/record.h"

#include <string.h>

static bool is_padding(char c)
{
    return g_ascii_isspace(c) || c == '"' || c == '\'';
}

static bool is_separator(char c)
{
    return c == ',' || c == ';' || c == '|' || c == '\t';
}

/* What may stand around a record without being part of it. */
static bool is_margin(char c)
{
    return is_padding(c) || is_separator(c) || c == '(' || c == ')' || c == '{' || c == '}';
}

static const char *find(Field field, char c)
{
    return memchr(field.start, c, field_length(field));
}

/* Beside a semicolon, a bar or a tab, a comma is a decimal one. */
static char separator_of(Field text)
{
    if (find(text, ';') != NULL)
        return ';';
    if (find(text, '|') != NULL)
        return '|';
    const char *comma = find(text, ',');
    if (comma == NULL)
        return ' ';
    return find(text, '\t') != NULL && g_ascii_isdigit(comma[1]) ? '\t' : ',';
}

/* False if the text holds no cell. */
static bool record_of(Field text, Record *record)
{
    const char *margin = text.start;
    while (text.start < text.end && is_margin(*text.start))
        text.start++;
    if (text.start >= text.end)
        return false;
    while (is_margin(text.end[-1]))
        text.end--;
    *record = (Record){text, separator_of(text), 0};
    for (; margin < text.start; margin++)
        record->indent += is_separator(*margin) && (*margin != '\t' || find(text, '\t') != NULL);
    return true;
}

/* The bracket that opens an array on this line, perhaps after "H = " or "array(", or NULL. */
static const char *opening_bracket(Field line)
{
    const char *bracket = find(line, '[');
    if (bracket == NULL)
        return NULL;
    const char *before = bracket;
    while (before > line.start && is_padding(before[-1]))
        before--;
    return before == line.start || strchr("(=:", before[-1]) != NULL ? bracket : NULL;
}

/* Takes the text up to the next bracket or, as MATLAB ends a row, semicolon. */
static bool take_bracketed(Records *records, Field *text)
{
    Reader *reader = &records->reader;
    text->start = reader->rest.start;
    text->end = text->start + strcspn(text->start, "[];");
    while (text->end >= reader->next && reader_any_line(reader))
        continue;
    if (*text->end == '\0')
        return false;
    records->depth += *text->end == '[';
    records->depth -= *text->end == ']';
    reader->rest.start = text->end + 1;
    reader->rest.end = MAX(reader->rest.end, reader->rest.start);
    return true;
}

/* Passes over what follows an array on its line, such as ", dtype=uint8)". Numbers stay. */
static void skip_tail(Field *rest)
{
    while (rest->start < rest->end && is_margin(*rest->start))
        rest->start++;
    if (*rest->start == '#' || *rest->start == '%' ||
        (g_ascii_islower(*rest->start) && find(*rest, '[') == NULL))
        rest->start = rest->end;
}

bool records_next(Records *records, Record *record)
{
    Reader *reader = &records->reader;
    for (;;) {
        if (records->depth > 0) {
            Field text;
            if (!take_bracketed(records, &text))
                return false;
            if (records->depth == 0)
                skip_tail(&reader->rest);
            if (!record_of(text, record))
                continue;
            records->joined |= find(record->rest, '\n') != NULL;
            return true;
        }
        if (reader->rest.start == reader->rest.end && !reader_line(reader))
            return false;
        const char *bracket = opening_bracket(reader->rest);
        if (bracket != NULL) {
            reader->rest.start = bracket + 1;
            records->depth = 1;
            continue;
        }
        Field line = reader->rest;
        reader->rest.start = reader->rest.end;
        if (record_of(line, record))
            return true;
        reader->skipped++;
    }
}

/* In a run of blanks, each tab after the first ends an empty cell. */
static Field take_between_blanks(Field *rest)
{
    Field cell = {rest->start, rest->start};
    while (cell.end < rest->end && !g_ascii_isspace(*cell.end))
        cell.end++;
    bool tab = false;
    for (rest->start = cell.end; rest->start < rest->end && g_ascii_isspace(*rest->start);
         rest->start++) {
        if (tab && *rest->start == '\t')
            break;
        tab |= *rest->start == '\t';
    }
    return cell;
}

static Field take_until(Field *rest, char separator)
{
    const char *end = find(*rest, separator);
    Field cell = {rest->start, end != NULL ? end : rest->end};
    rest->start = cell.end + (end != NULL);
    return cell;
}

bool record_cell(Record *record, Field *cell)
{
    if (record->rest.start == record->rest.end)
        return false;
    *cell = record->separator == ' ' ? take_between_blanks(&record->rest)
                                     : take_until(&record->rest, record->separator);
    while (cell->start < cell->end && is_padding(*cell->start))
        cell->start++;
    while (cell->start < cell->end && is_padding(cell->end[-1]))
        cell->end--;
    return true;
}

static CellKind kind_of_number(double number)
{
    if (number == 0)
        return CELL_ZERO;
    if (number == 1)
        return CELL_ONE;
    return number == -1 ? CELL_MINUS_ONE : CELL_NUMBER;
}

CellKind cell_kind(Field cell)
{
    size_t length = field_length(cell);
    if (length == 0)
        return CELL_EMPTY;
    size_t digits = 0;
    size_t signs = 0;
    for (const char *c = cell.start; c < cell.end; c++) {
        digits += *c == '0' || *c == '1';
        signs += (*c == '+' || *c == '-') && c + 1 < cell.end && c[1] == '1';
    }
    if (digits > 1 && digits + signs == length)
        return CELL_RUN;
    double number;
    if (field_number(cell, &number))
        return kind_of_number(number);
    if (field_is(cell, "true") || field_is(cell, "false"))
        return length == 4 ? CELL_ONE : CELL_ZERO;
    return 4 * (digits + signs) >= 3 * length ? CELL_NUMBER : CELL_WORD;
}
