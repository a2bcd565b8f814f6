/* Roles as the attributes and colour pairs of the curses screen in use. */
#pragma once

#include "plot/cells.h"

#include <curses.h>

typedef struct {
    int colours; /* 256, 8 or 0 */
    short pair_count;
    short pairs[257][257]; /* by foreground and background from -1; 0 until first needed */
} Theme;

/* Starts colour, unless the terminal has none or NO_COLOR is set. For g_free. */
Theme *theme_new(void);

/* `presenting` raises the contrast. */
cchar_t theme_paint(Theme *theme, Cell cell, bool presenting);
