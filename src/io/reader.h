/* What the readers of codes and patterns share: a cursor over lines and fields, and messages that
 * say where it stands. A Reader is a plain value, so a copy looks ahead. */
#pragma once

#include "io/number.h"

/* A stretch of the text. */
typedef struct {
    const char *start, *end;
} Field;

static inline size_t field_length(Field field)
{
    return (size_t)(field.end - field.start);
}

/* Whether the field is `word`, in any letter case. */
bool field_is(Field field, const char *word);

/* Whether the whole field is a number, in any spelling that C or a decimal comma gives it. */
bool field_number(Field field, double *number);

/* The start of a field, printable and in quotes, for a message. */
typedef struct {
    char text[200];
} Quoted;
Quoted field_quoted(Field field);

typedef struct {
    const char *name; /* of the file, printable */
    GPtrArray *notes; /* or NULL */
    GError **error;
    const char *next; /* where the next line starts */
    Field rest;       /* what is still unread of this line, less any comment */
    size_t line;      /* its number, from 1 */
    size_t skipped;   /* blank and comment lines so far */
} Reader;

Reader reader_start(const char *text, const char *name, GPtrArray *notes, GError **error);

/* Moves to the next line, whatever it holds. False at the end of the text. */
bool reader_any_line(Reader *reader);

/* Moves to the next line that is neither blank nor a comment. False at the end of the text. */
bool reader_line(Reader *reader);

/* Takes this line's next field; blanks separate them. False at the end of the line. */
bool reader_field(Reader *reader, Field *field);
size_t reader_fields_left(const Reader *reader);

/* Takes a whole number, or fails saying that `what` was expected. A count is not negative. */
bool reader_integer(Reader *reader, const char *what, int64_t *value);
bool reader_count(Reader *reader, const char *what, size_t *value);

/* Sets the error, naming the file and this line. `return reader_fail(...)` yields false. */
void reader_fail_with(const Reader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);
#define reader_fail(...) (reader_fail_with(__VA_ARGS__), false)

/* Tells the user what was assumed or skipped, naming the file. */
void reader_note(const Reader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);
