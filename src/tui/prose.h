/* Markdown as lines on a terminal: paragraphs, lists, emphasis and code. */
#pragma once

#include "plot/canvas.h"

/* Wraps it to `width` columns, spelled for an ASCII terminal or not, and appends the lines to
 * `lines`, which prose_new made. `spaced` leaves a blank line between blocks. */
GPtrArray *prose_new(void);
void prose_add(GPtrArray *lines, const char *markdown, int width, bool ascii, bool spaced);

/* Draws as many lines from `first` on as `area` holds. Unless `emphasized`, all is in `role`. */
void prose_draw(Canvas *canvas, Rect area, const GPtrArray *lines, guint first, Role role,
                bool emphasized);
