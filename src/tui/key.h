/* Keys and clicks, decoded from the bytes that a terminal sends. Curses is not asked to do this:
 * it knows one spelling of each key, passes the rest on as letters, which here are commands, and
 * under most terminal descriptions cannot report a click past column 223. */
#pragma once

#include "core/base.h"

typedef struct {
    char name[24];      /* as in a Binding; or Delete, Ctrl-A, Click; or "" if it means nothing */
    gunichar character; /* what it types, or 0 */
    int x, y;           /* the cell of a click or a turn of the wheel */
} Key;

/* Decodes the first key, and returns the number of bytes that it took: 0 if they are only its
 * beginning. With `final`, no more are coming, so Esc is Esc and some bytes are always taken. */
size_t key_decode(const char *bytes, size_t count, bool final, Key *key);

Key key_named(const char *name);

static inline bool key_is(const Key *key, const char *name)
{
    return g_str_equal(key->name, name);
}

/* A key's name as the screen shows it: "←" for Left. */
const char *key_legend(const char *name);
