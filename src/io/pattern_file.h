/* Patterns in files, one a line, as grokscope-formats(5) describes them.
 *
 * `notes` may be NULL. It gains a printable line, to be released with g_free, for whatever the
 * reader assumed or skipped. A bad file is a GROK_ERROR_INPUT that names file, line and cause. */
#pragma once

#include "core/patterns.h"

#include <stdio.h>

/* `path` is "-" for standard input. `n` is the length expected, or 0. It cuts a file that is one
 * long stream; rows of another length are returned as they are, for the caller to judge. There is
 * at least one pattern. */
Patterns *pattern_file_read(const char *path, size_t n, GPtrArray *notes, GError **error);

/* The same for text as text_load gives it. `name` is only for messages. */
Patterns *pattern_file_parse(const char *text, const char *name, size_t n, GPtrArray *notes,
                             GError **error);

/* The first `count` patterns as lines of 0 and 1. A failure shows in ferror(stream). */
void pattern_file_write(const Patterns *patterns, size_t count, FILE *stream);
