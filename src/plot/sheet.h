/* A canvas that draws through cairo, as on white paper. */
#pragma once

#include "plot/canvas.h"

#ifdef HAVE_CAIRO

#include <cairo.h>

typedef struct Sheet Sheet;

/* In points. */
enum { CELL_WIDTH = 6, CELL_HEIGHT = 12 };

/* Of this many cells, from the context's origin. The context is borrowed. */
Sheet *sheet_new(cairo_t *cairo, int width, int height);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

Canvas *sheet_canvas(Sheet *sheet);

#endif
