/* The character that best shows what has been drawn in one cell. */
#pragma once

#include "app/settings.h"
#include "plot/canvas.h"

/* A cell is this many dots across and down, and this many bands down. */
enum { DOTS_ACROSS = 2, DOTS_DOWN = 4, BANDS = 8 };

enum { ARM_UP = 1, ARM_RIGHT = 2, ARM_DOWN = 4, ARM_LEFT = 8 };

/* Bit row * DOTS_ACROSS + column is a dot. `stroke` is the line that they belong to. */
gunichar glyph_of_dots(unsigned dots, Stroke stroke, Glyphs glyphs);

/* Rules that leave the cell's centre. */
gunichar glyph_of_arms(unsigned arms, Stroke stroke);

/* Bit 0 is the top band. */
gunichar glyph_of_bands(unsigned bands);

/* A block that covers this many eighths of the cell, 1 to 8, from the left. */
gunichar glyph_of_eighths(int eighths);

gunichar glyph_of_mark(Mark mark);

/* Bubbles come in sizes 1 to 3. */
unsigned bubble_size(double share);
gunichar glyph_of_bubble(unsigned size, Glyphs glyphs);
