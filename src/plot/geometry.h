/* Rectangles of whole cells, and points between them. */
#pragma once

#include "core/base.h"

typedef struct {
    int x, y, width, height;
} Rect;

typedef struct {
    double x, y;
} Point;

/* What the two share; of no width or height if that is nothing. */
Rect rect_meet(Rect a, Rect b);

/* Smaller by x columns on each side and y rows above and below, down to nothing. */
Rect rect_inset(Rect rect, int x, int y);

/* Each cuts a strip off `rect`, of at most what there is, and returns it. */
Rect rect_cut_top(Rect *rect, int height);
Rect rect_cut_bottom(Rect *rect, int height);
Rect rect_cut_left(Rect *rect, int width);
Rect rect_cut_right(Rect *rect, int width);

static inline bool rect_holds(Rect rect, int x, int y)
{
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

/* Cuts a segment down to the box with corners `least` and `most`. False if none of it is left. */
bool segment_cut(Point *from, Point *to, Point least, Point most);
