/* Writes pieces of text along one row, leaving out whatever does not fit whole. */
#pragma once

#include "plot/canvas.h"

typedef struct {
    Canvas *canvas;
    int x, y;
    int end; /* the first column past the row */
} Pen;

/* At the left end of the top row of `rect`. A rect without height gives a pen without room. */
Pen pen_at(Canvas *canvas, Rect rect);

bool pen_fits(const Pen *pen, const char *text);

/* Returns the cells written, for canvas_target; they have no width if the text did not fit. */
Rect pen_write(Pen *pen, Role role, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The same from the right end of the row, which moves left. */
Rect pen_write_last(Pen *pen, Role role, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* One entry of a legend: a glyph in its role and a faint word for it. */
void pen_key(Pen *pen, Role role, const char *glyph, const char *meaning);
