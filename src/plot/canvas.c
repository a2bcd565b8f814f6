/* The drawing that every device shares. Text is in lettering.c. */
#include "plot/device.h"

#include <math.h>

Rect canvas_bounds(const Canvas *canvas)
{
    return canvas->bounds;
}

bool canvas_is_page(const Canvas *canvas)
{
    return canvas->page;
}

bool canvas_has_dots(const Canvas *canvas)
{
    return !canvas->coarse;
}

Rect canvas_clip(Canvas *canvas, Rect rect)
{
    Rect previous = canvas->clip;
    canvas->clip = rect_meet(rect, canvas->bounds);
    return previous;
}

Rect canvas_narrow(Canvas *canvas, Rect rect)
{
    return canvas_clip(canvas, rect_meet(rect, canvas->clip));
}

/* The corners of the canvas with a margin, beyond which nothing can show. */
static Point near_corner(void)
{
    return (Point){-2, -2};
}

static Point far_corner(const Canvas *canvas)
{
    return (Point){canvas->bounds.width + 2, canvas->bounds.height + 2};
}

static bool in_sight(const Canvas *canvas, Point at)
{
    return segment_cut(&at, &at, near_corner(), far_corner(canvas));
}

void canvas_line(Canvas *canvas, Point from, Point to, Role role, Stroke stroke)
{
    if (segment_cut(&from, &to, near_corner(), far_corner(canvas)))
        canvas->device->path(canvas, (Point[]){from, to}, 2, role, stroke);
}

void canvas_path(Canvas *canvas, const Point *points, size_t count, Role role, Stroke stroke)
{
    size_t start = 0;
    for (size_t i = 0; i <= count; i++) {
        if (i < count && in_sight(canvas, points[i]))
            continue;
        if (i > start)
            canvas->device->path(canvas, points + start, i - start, role, stroke);
        if (i < count && i > start)
            canvas_line(canvas, points[i - 1], points[i], role, stroke);
        if (i + 1 < count)
            canvas_line(canvas, points[i], points[i + 1], role, stroke);
        start = i + 1;
    }
}

void canvas_rule(Canvas *canvas, Rect rect, Role role, Stroke stroke)
{
    if (rect.width > 0 && rect.height > 0)
        canvas->device->rule(canvas, rect, role, stroke);
}

void canvas_frame(Canvas *canvas, Rect rect, Role role)
{
    if (rect.width > 1 && rect.height > 1)
        canvas->device->frame(canvas, rect, role);
}

void canvas_mark(Canvas *canvas, Point at, Mark mark, Role role)
{
    if (in_sight(canvas, at))
        canvas->device->mark(canvas, at, mark, role);
}

void canvas_bubble(Canvas *canvas, Point at, double share, Role role)
{
    if (share > 0 && in_sight(canvas, at))
        canvas->device->bubble(canvas, at, MIN(share, 1), role);
}

void canvas_fill(Canvas *canvas, Point from, Point to, Role role)
{
    Rect clip = canvas->clip;
    Point least = {fmax(fmin(from.x, to.x), clip.x), fmax(fmin(from.y, to.y), clip.y)};
    Point most = {fmin(fmax(from.x, to.x), clip.x + clip.width),
                  fmin(fmax(from.y, to.y), clip.y + clip.height)};
    if (least.x < most.x && least.y < most.y)
        canvas->device->fill(canvas, least, most, role);
}

void canvas_clear(Canvas *canvas, Rect rect)
{
    canvas->device->clear(canvas, rect_meet(rect, canvas->clip));
}

void canvas_target(Canvas *canvas, Rect rect, const char *format, ...)
{
    if (canvas->device->target == NULL)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    canvas->device->target(canvas, rect_meet(rect, canvas->clip), command);
}
