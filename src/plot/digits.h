/* Large digits, to be read from the back of a room. */
#pragma once

#include "plot/canvas.h"

/* Rows at scale 1; a digit is then three columns wide, and one more separates it from the next. */
enum { DIGITS_HEIGHT = 3 };

/* Draws like canvas_text, from row y down through DIGITS_HEIGHT * scale rows. Digits, superscript
 * digits and . , % - + = / × ? k M P are large; anything else is ordinary text on the bottom row.
 */
int digits_draw(Canvas *canvas, int x, int y, Align align, Role role, int scale, const char *text);
