/* Something to draw on: terminal cells or a cairo page. Drawing names a role, and whoever shows
 * the canvas turns roles into colours.
 *
 * Coordinates are in cells, x rightwards and y downwards; a cell is twice as tall as it is wide,
 * and the centre of the top left one is (0.5, 0.5). Everything is clipped, at any size. */
#pragma once

#include "plot/geometry.h"

typedef enum {
    ROLE_TEXT,
    ROLE_STRONG, /* values and headings */
    ROLE_FAINT,  /* hints, axes, asides */
    ROLE_FRAME,
    ROLE_ACCENT,   /* keys, the focused frame */
    ROLE_SELECTED, /* stands out even without colour */
    ROLE_DATA,     /* a measured curve */
    ROLE_THEORY,
    ROLE_PIN, /* an earlier run */
    ROLE_TRUE,
    ROLE_JUNK,
    ROLE_DEAD, /* a check killed just now; a wrong spin; an error */
    ROLE_TRAIN,
    ROLE_TEST,
    ROLE_LATENT,
    ROLES,
} Role;

typedef enum { STROKE_SOLID, STROKE_DASHED, STROKE_DOTTED, STROKE_HEAVY } Stroke;

typedef enum {
    MARK_DOT,
    MARK_DISC,
    MARK_CIRCLE,
    MARK_SQUARE,
    MARK_DIAMOND,
    MARK_CROSS,
} Mark;

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

typedef struct Canvas Canvas;

Rect canvas_bounds(const Canvas *canvas);

/* Whether this is a page, with proportional type and exact positions, rather than cells. */
bool canvas_is_page(const Canvas *canvas);

/* Whether single dots of a line can be told apart: on a page or in braille, but not in half blocks
 * or ASCII. */
bool canvas_has_dots(const Canvas *canvas);

/* Confines drawing to `rect`, and returns the previous clip for the caller to restore. */
Rect canvas_clip(Canvas *canvas, Rect rect);

/* The same, but never beyond the present clip. */
Rect canvas_narrow(Canvas *canvas, Rect rect);

/* As fine as the device allows: braille dots, half blocks or ASCII on a terminal. */
void canvas_line(Canvas *canvas, Point from, Point to, Role role, Stroke stroke);

/* The same through several points, with the dashes running on round the corners. */
void canvas_path(Canvas *canvas, const Point *points, size_t count, Role role, Stroke stroke);

/* A horizontal or vertical rule through the centres of these cells, in box-drawing characters
 * that join where rules meet. `rect` is one cell wide or one cell high. */
void canvas_rule(Canvas *canvas, Rect rect, Role role, Stroke stroke);
void canvas_frame(Canvas *canvas, Rect rect, Role role);

void canvas_mark(Canvas *canvas, Point at, Mark mark, Role role);

/* A disc whose area is `share` (0 to 1) of the largest, for bubble plots. */
void canvas_bubble(Canvas *canvas, Point at, double share, Role role);

/* A solid box between two corners, to half a cell's height or better. */
void canvas_fill(Canvas *canvas, Point from, Point to, Role role);
void canvas_clear(Canvas *canvas, Rect rect);

/* One line of UTF-8 that starts at, is centred on, or ends just before column x. It covers what
 * is under it. Control characters are shown as text, and an ASCII terminal gets a spelling such as
 * "k^" for "k̂". Returns the width. */
int canvas_text(Canvas *canvas, int x, int y, Align align, Role role, const char *text);
int canvas_printf(Canvas *canvas, int x, int y, Align align, Role role, const char *format, ...)
    G_GNUC_PRINTF(6, 7);
int canvas_width(const Canvas *canvas, const char *text);

/* Like canvas_text from the left, but cut with an ellipsis to at most `width` columns. */
int canvas_text_within(Canvas *canvas, int x, int y, int width, Role role, const char *text);

/* Text whose left end, middle or right end is at a point, as exactly as the device allows. */
void canvas_label(Canvas *canvas, Point at, Align align, Role role, const char *text);

/* Text that reads upwards, centred on a point. Only a page can show it. */
void canvas_upright(Canvas *canvas, Point at, Role role, const char *text);

/* The lines, as strings, of `text` broken at newlines and word-wrapped to `width` columns. */
GPtrArray *canvas_wrap(const Canvas *canvas, int width, const char *text);

/* Word-wraps `text` into `rect`, ending with an ellipsis if it does not fit. Returns the number
 * of lines that all of it needs; with a rect of no height it only measures. */
int canvas_paragraph(Canvas *canvas, Rect rect, Role role, const char *text);

/* A click inside `rect` runs this command line. Later targets cover earlier ones. */
void canvas_target(Canvas *canvas, Rect rect, const char *format, ...) G_GNUC_PRINTF(3, 4);
