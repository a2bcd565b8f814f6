/* A canvas of terminal cells that knows nothing of any terminal: a grid of glyphs and roles. */
#pragma once

#include "app/settings.h"
#include "plot/canvas.h"

#include <stdio.h>

typedef struct Cells Cells;

typedef struct {
    gunichar glyph;  /* 0 in the second column of a wide one */
    gunichar accent; /* a combining character, or 0 */
    Role role;
    Role behind; /* the rest of a partial block, which makes it whole without colour; or ROLES */
} Cell;

/* With GLYPHS_AUTO: braille if the locale is UTF-8, else ASCII. */
Cells *cells_new(int width, int height, Glyphs glyphs);
void cells_free(Cells *cells);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cells, cells_free)

/* Owned by the cells. */
Canvas *cells_canvas(Cells *cells);

Cell cells_at(const Cells *cells, int x, int y);

/* The cell's character where there is no colour. */
gunichar cell_plain(Cell cell);

/* The command line that a click there runs, or NULL. */
const char *cells_target(const Cells *cells, int x, int y);

/* Plain text, a line for each row, without trailing spaces; for g_free. */
char *cells_text(const Cells *cells);
void cells_print(const Cells *cells, FILE *out);
