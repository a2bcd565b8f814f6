/* Turns a user's file into text, and a user's text into something safe to show. */
#pragma once

#include "core/base.h"

enum { MAX_TEXT_BYTES = 1 << 30 };

/* The whole of a file, or of standard input for "-". Lines end in LF whatever they ended in, a
 * byte order mark is gone, and UTF-16 that began with one is UTF-8; other bytes stay as they were.
 * Binary and oversized input is refused as soon as it shows. Release the result with g_free. */
char *text_load(const char *path, GError **error);

/* One line of valid UTF-8 that a terminal will not obey: control characters and stray bytes are
 * spelled out, as in \x1b. Applying it again changes nothing. Release the result with g_free. */
char *text_printable(const char *text);

/* What messages call the file at `path`: printable, and "standard input" for "-". Release the
 * result with g_free. */
char *text_name(const char *path);
