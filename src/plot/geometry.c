#include "plot/geometry.h"

#include <math.h>

Rect rect_meet(Rect a, Rect b)
{
    int x = MAX(a.x, b.x);
    int y = MAX(a.y, b.y);
    int right = MIN(a.x + a.width, b.x + b.width);
    int bottom = MIN(a.y + a.height, b.y + b.height);
    return (Rect){x, y, MAX(right - x, 0), MAX(bottom - y, 0)};
}

Rect rect_inset(Rect rect, int x, int y)
{
    return (Rect){rect.x + x, rect.y + y, MAX(rect.width - 2 * x, 0), MAX(rect.height - 2 * y, 0)};
}

static int at_most(int wanted, int there)
{
    return MAX(0, MIN(wanted, there));
}

Rect rect_cut_top(Rect *rect, int height)
{
    Rect strip = {rect->x, rect->y, rect->width, at_most(height, rect->height)};
    rect->y += strip.height;
    rect->height -= strip.height;
    return strip;
}

Rect rect_cut_bottom(Rect *rect, int height)
{
    height = at_most(height, rect->height);
    rect->height -= height;
    return (Rect){rect->x, rect->y + rect->height, rect->width, height};
}

Rect rect_cut_left(Rect *rect, int width)
{
    Rect strip = {rect->x, rect->y, at_most(width, rect->width), rect->height};
    rect->x += strip.width;
    rect->width -= strip.width;
    return strip;
}

Rect rect_cut_right(Rect *rect, int width)
{
    width = at_most(width, rect->width);
    rect->width -= width;
    return (Rect){rect->x + rect->width, rect->y, width, rect->height};
}

/* Moves `end` along the segment towards `other` until it is within the box, if it can be. */
static bool pull_inside(Point *end, Point other, Point least, Point most)
{
    double x = CLAMP(end->x, least.x, most.x);
    if (x != end->x) {
        if ((other.x - x) * (end->x - x) > 0)
            return false;
        *end = (Point){x, other.y + (end->y - other.y) * ((x - other.x) / (end->x - other.x))};
    }
    double y = CLAMP(end->y, least.y, most.y);
    if (y != end->y) {
        if ((other.y - y) * (end->y - y) > 0)
            return false;
        *end = (Point){other.x + (end->x - other.x) * ((y - other.y) / (end->y - other.y)), y};
    }
    return end->x >= least.x && end->x <= most.x;
}

bool segment_cut(Point *from, Point *to, Point least, Point most)
{
    return isfinite(from->x + from->y + to->x + to->y) && pull_inside(from, *to, least, most) &&
           pull_inside(to, *from, least, most);
}
