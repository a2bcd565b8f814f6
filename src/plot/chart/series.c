#include "plot/chart/series.h"

#include <math.h>

/* The corners of the plot, with slack for rounding. */
static Point top_left(const Plot *plot)
{
    return (Point){plot->low.x - 1e-6, plot->high.y - 1e-6};
}

static Point bottom_right(const Plot *plot)
{
    return (Point){plot->high.x + 1e-6, plot->low.y + 1e-6};
}

bool plot_shows(const Plot *plot, Point place)
{
    return segment_cut(&place, &place, top_left(plot), bottom_right(plot));
}

static Point place_of(const Series *series, const Plot *plot, guint i)
{
    const Datum *datum = &g_array_index(series->data, Datum, i);
    return plot_place(plot, (Point){datum->x, datum->y});
}

static Stroke stroke_of(const Series *series, const Easel *easel)
{
    return easel->heavy && series->stroke == STROKE_SOLID ? STROKE_HEAVY : series->stroke;
}

static void finish_path(const Series *series, const Easel *easel, GArray *path)
{
    canvas_path(easel->canvas, (Point *)(void *)path->data, path->len, series->role,
                stroke_of(series, easel));
    g_array_set_size(path, 0);
}

/* Adds what shows of a segment to the path, or starts a new path if it does not join on. */
static void extend_path(const Series *series, const Easel *easel, GArray *path, Point from,
                        Point to)
{
    if (!segment_cut(&from, &to, top_left(easel->plot), bottom_right(easel->plot)))
        return;
    const Point *end = path->len > 0 ? &g_array_index(path, Point, path->len - 1) : NULL;
    if (end == NULL || end->x != from.x || end->y != from.y) {
        finish_path(series, easel, path);
        g_array_append_val(path, from);
    }
    g_array_append_val(path, to);
    room_trace(easel->room, from, to);
}

static void draw_line(const Series *series, const Easel *easel)
{
    g_autoptr(GArray) path = g_array_new(FALSE, FALSE, sizeof(Point));
    Point previous = {NAN, NAN};
    for (guint i = 0; i < series->data->len; i++) {
        Point place = place_of(series, easel->plot, i);
        if (isnan(previous.x + previous.y))
            previous = place;
        extend_path(series, easel, path, previous, place);
        previous = place;
    }
    finish_path(series, easel, path);
}

static void draw_marks(const Series *series, const Easel *easel, guint first, guint end)
{
    for (guint i = first; i < end; i++) {
        Point place = place_of(series, easel->plot, i);
        if (!plot_shows(easel->plot, place))
            continue;
        if (series->kind == SERIES_BUBBLES) {
            canvas_bubble(easel->canvas, place, g_array_index(series->data, Datum, i).share,
                          series->role);
        } else {
            canvas_mark(easel->canvas, place, series->mark, series->role);
        }
        room_trace(easel->room, place, place);
    }
}

/* Whether marks on a line's points would leave the line itself to be seen. */
static bool spread_out(const Series *series, const Easel *easel)
{
    guint count = series->data->len;
    double needed = canvas_is_page(easel->canvas) ? 0.9 : 3;
    return count < 2 || fabs(place_of(series, easel->plot, count - 1).x -
                             place_of(series, easel->plot, 0).x) >= needed * (count - 1);
}

static void draw_bar(const Series *series, const Easel *easel, Datum datum)
{
    const Plot *plot = easel->plot;
    Point top = plot_place(plot, (Point){datum.x - series->bar_width / 2, datum.y});
    double right = plot_place(plot, (Point){datum.x + series->bar_width / 2, datum.y}).x;
    if (!(top.y < plot->low.y) || !(right > plot->low.x) || !(top.x < plot->high.x))
        return;
    top = (Point){fmax(top.x, plot->area.x), fmax(top.y, plot->high.y)};
    Point foot = {fmin(right, plot->area.x + plot->area.width), plot->low.y};
    double width = foot.x - top.x;
    if (canvas_is_page(easel->canvas)) {
        top.x += width * 0.06;
        foot.x -= width * 0.06;
    } else {
        /* Whole columns, with a gap between bars that can spare one. Neighbours must round the
         * edge that they share the same way, even when it falls on a half. */
        top.x = width < 1 ? floor(top.x + width / 2) : round(top.x + 1e-6);
        foot.x = width < 3 ? round(foot.x + 1e-6) : top.x + floor(width) - 1;
        foot.x = width < 1 ? top.x + 1 : foot.x;
        foot.y = ceil(foot.y);
    }
    canvas_fill(easel->canvas, top, foot, series->role);
    room_cover(easel->room,
               (Rect){(int)top.x, (int)top.y, (int)ceil(foot.x) - (int)top.x, plot->area.height});
    room_trace(easel->room, top, top);
}

unsigned series_draw(const Series *series, const Easel *easel)
{
    bool faint = series->role == ROLE_THEORY || series->role == ROLE_PIN;
    unsigned thing = room_begin(easel->room, faint ? COVER_THEORY : COVER_DATA);
    guint count = series->data->len;
    switch (series->kind) {
    case SERIES_LINE:

        draw_line(series, easel);
        if (series->marked && spread_out(series, easel))
            draw_marks(series, easel, 0, count);
        else if (series->tipped && count > 0)
            draw_marks(series, easel, count - 1, count);
        break;
    case SERIES_MARKS:
    case SERIES_BUBBLES:
        draw_marks(series, easel, 0, count);
        break;
    case SERIES_BARS:
        for (guint i = 0; i < count; i++)
            draw_bar(series, easel, g_array_index(series->data, Datum, i));
        break;
    }
    return thing;
}

void series_draw_sample(const Series *series, const Easel *easel, int x, int y)
{
    Point middle = {x + SAMPLE_WIDTH / 2.0, y + 0.5};
    bool line = series->kind == SERIES_LINE;
    if (line) {
        canvas_line(easel->canvas, (Point){x, middle.y}, (Point){x + SAMPLE_WIDTH - 0.1, middle.y},
                    series->role, stroke_of(series, easel));
    }
    if (series->kind == SERIES_BARS)
        canvas_mark(easel->canvas, middle, MARK_SQUARE, series->role);
    else if (series->kind == SERIES_BUBBLES)
        canvas_bubble(easel->canvas, middle, 0.5, series->role);
    else if (!line || series->marked)
        canvas_mark(easel->canvas, middle, series->mark, series->role);
}
