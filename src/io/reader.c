#include "io/reader.h"

#include "io/text.h"

#include <math.h>
#include <string.h>

enum { LONGEST_NUMBER = 63, LONGEST_QUOTE = 40, EXACT_DIGITS = 15 };

bool field_is(Field field, const char *word)
{
    return field_length(field) == strlen(word) &&
           g_ascii_strncasecmp(field.start, word, field_length(field)) == 0;
}

/* The common case, which needs no strtod. */
static bool is_short_whole(Field field, double *number)
{
    uint64_t whole = 0;
    for (const char *c = field.start; c < field.end; c++) {
        if (!g_ascii_isdigit(*c) || c - field.start == EXACT_DIGITS)
            return false;
        whole = 10 * whole + (uint64_t)(*c - '0');
    }
    *number = (double)whole;
    return true;
}

bool field_number(Field field, double *number)
{
    static const char typeset_minus[] = "−";
    size_t length = field_length(field);
    if (length == 0 || length > LONGEST_NUMBER)
        return false;
    if (is_short_whole(field, number))
        return true;
    char copy[LONGEST_NUMBER + 1] = {0};
    char *start = memcpy(copy, field.start, length);
    if (g_str_has_prefix(start, typeset_minus)) {
        start += strlen(typeset_minus) - 1;
        *start = '-';
    }
    char *end;
    *number = g_ascii_strtod(g_strdelimit(start, ",", '.'), &end);
    return *end == '\0';
}

Quoted field_quoted(Field field)
{
    size_t length = MIN(field_length(field), LONGEST_QUOTE);
    while (length > 1 && length < field_length(field) && (field.start[length] & 0xc0) == 0x80)
        length--; /* keeps a character whole */
    g_autofree char *start = g_strndup(field.start, length);
    g_autofree char *shown = text_printable(g_strdelimit(start, "\t\n", ' '));
    Quoted quoted;
    g_snprintf(quoted.text, sizeof quoted.text, "\"%s%s\"", shown,
               length < field_length(field) ? "..." : "");
    return quoted;
}

Reader reader_start(const char *text, const char *name, GPtrArray *notes, GError **error)
{
    return (Reader){name, notes, error, text, {text, text}, 0, 0};
}

static const char *after_blanks(Field field)
{
    while (field.start < field.end && g_ascii_isspace(*field.start))
        field.start++;
    return field.start;
}

bool reader_any_line(Reader *reader)
{
    const char *start = reader->next;
    if (*start == '\0')
        return false;
    const char *end = strchr(start, '\n');
    reader->rest = (Field){start, end != NULL ? end : start + strlen(start)};
    reader->next = reader->rest.end + (end != NULL);
    reader->line++;
    return true;
}

/* A spreadsheet's #N/A or #DIV/0! is a faulty value, which must not pass for a comment. */
static bool is_spreadsheet_error(const char *hash)
{
    size_t length = strspn(hash + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    return g_str_has_prefix(hash, "#N/A") ||
           (length >= 3 && (hash[length + 1] == '!' || hash[length + 1] == '?'));
}

bool reader_line(Reader *reader)
{
    for (; reader_any_line(reader); reader->skipped++) {
        const char *hash = memchr(reader->rest.start, '#', field_length(reader->rest));
        if (hash != NULL && !is_spreadsheet_error(hash))
            reader->rest.end = hash;
        const char *first = after_blanks(reader->rest);
        if (first < reader->rest.end && *first != '%' && strncmp(first, "//", 2) != 0 &&
            strncmp(first, "```", 3) != 0)
            return true;
    }
    reader->rest.start = reader->rest.end;
    return false;
}

bool reader_field(Reader *reader, Field *field)
{
    field->start = field->end = after_blanks(reader->rest);
    while (field->end < reader->rest.end && !g_ascii_isspace(*field->end))
        field->end++;
    reader->rest.start = field->end;
    return field->start < field->end;
}

size_t reader_fields_left(const Reader *reader)
{
    Reader ahead = *reader;
    size_t count = 0;
    for (Field field; reader_field(&ahead, &field);)
        count++;
    return count;
}

static bool take_whole(Reader *reader, const char *what, double least, double *number)
{
    Field field;
    if (!reader_field(reader, &field))
        return reader_fail(reader, "expected %s, but the line ends", what);
    if (!field_number(field, number) || *number != floor(*number) || *number < least)
        return reader_fail(reader, "expected %s, not %s", what, field_quoted(field).text);
    return fabs(*number) <= UINT32_MAX ||
           reader_fail(reader, "%s is far beyond the limit for %s", field_quoted(field).text, what);
}

bool reader_integer(Reader *reader, const char *what, int64_t *value)
{
    double number;
    if (!take_whole(reader, what, -HUGE_VAL, &number))
        return false;
    *value = (int64_t)number;
    return true;
}

bool reader_count(Reader *reader, const char *what, size_t *value)
{
    double number;
    if (!take_whole(reader, what, 0, &number))
        return false;
    *value = (size_t)number;
    return true;
}

void reader_fail_with(const Reader *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fail_with(reader->error, GROK_ERROR_INPUT, "%s:%zu: %s", reader->name, MAX(reader->line, 1),
              cause);
}

void reader_note(const Reader *reader, const char *format, ...)
{
    if (reader->notes == NULL)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(reader->notes, g_strdup_printf("%s: %s", reader->name, note));
}
