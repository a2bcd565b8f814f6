/* Parity-check matrices in files, as grokscope-formats(5) describes them: alist, Matrix Market,
 * AFF3CT's quasi-cyclic tables and rows of 0 and 1.
 *
 * `notes` may be NULL. It gains a printable line, to be released with g_free, for whatever a
 * reader assumed or skipped. A bad file is a GROK_ERROR_INPUT that names file, line and cause. */
#pragma once

#include "core/code.h"

#include <stdio.h>

/* The formats that can be written. */
typedef enum { CODE_ALIST, CODE_MATRIX_MARKET, CODE_DENSE } CodeFormat;

/* `name` is a path, "-" or, where no such file exists, the name of a bundled code. The format is
 * told from the content. `transpose` swaps bits and checks, against what would be assumed. */
Code *code_file_read(const char *name, bool transpose, GPtrArray *notes, GError **error);

/* The same for text as text_load gives it. `name` is only for messages. */
Code *code_file_parse(const char *text, const char *name, bool transpose, GPtrArray *notes,
                      GError **error);

/* By the path's extension; alist if that names no format, or the path is NULL. */
CodeFormat code_format_for(const char *path);

/* Whether the extension is that of a format which only codes have. */
bool code_file_named(const char *path);

/* What is written reads back as the same code. A failure shows in ferror(stream). */
void code_file_write(const Code *code, CodeFormat format, FILE *stream);

/* The names of the bundled codes, separated by ", ". Release the result with g_free. */
char *code_file_bundled_names(void);
