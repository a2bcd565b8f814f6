/* The terminal: cells go out through curses, and keys come in. */
#pragma once

#include "plot/cells.h"
#include "tui/key.h"

typedef struct Terminal Terminal;

/* Finds the terminal and makes sure that it will do, but leaves it as it is. */
Terminal *terminal_new(GError **error);

/* Takes over the screen. */
bool terminal_start(Terminal *terminal, GError **error);

/* Gives it back. If a signal asked the program to end, that signal now ends it. */
void terminal_free(Terminal *terminal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Terminal, terminal_free)

/* Blank cells the size of the screen. GLYPHS_AUTO gives what the terminal is sure to show. */
Cells *terminal_cells(const Terminal *terminal, Glyphs glyphs);

/* Sends whatever differs from the last frame. */
void terminal_show(Terminal *terminal, const Cells *cells, bool presenting);

/* While it is not listened to, the mouse selects text as usual. */
void terminal_listen_to_mouse(Terminal *terminal, bool listen);

typedef enum {
    WAKE_QUIET,
    WAKE_REPAINT, /* it was resized or resumed */
    WAKE_END,     /* it has gone, or a signal asks the program to end */
} Wake;

/* Waits for a key, a signal or `descriptor`, for at most `milliseconds` (-1: for ever). */
Wake terminal_wait(Terminal *terminal, int descriptor, int milliseconds);

/* The next key that has arrived, if there is one. */
bool terminal_key(Terminal *terminal, Key *key);
