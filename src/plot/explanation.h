/* What a panel says about itself, for a student who knows some machine learning and no coding
 * theory. */
#pragma once

#include "plot/canvas.h"

typedef struct {
    const char *shows;   /* paragraphs, split by newlines */
    const char *formula; /* a line each, with the paper's equation; or NULL */
    const char *symbols; /* a line each: the symbol, a tab, its meaning; or NULL */
} Explanation;

/* Draws one page of it, counting round and round, and returns how many pages there are. `spaced`
 * leaves a blank line after every paragraph. */
unsigned explanation_draw(const Explanation *explanation, Canvas *canvas, Rect area, bool spaced,
                          unsigned page);
