#include "plot/chart/axes.h"

#include <math.h>
#include <string.h>

static int widest(const Canvas *canvas, const Ticks *ticks)
{
    int width = 0;
    for (size_t i = 0; i < ticks->count; i++) {
        int own = canvas_width(canvas, ticks->labels[i].text);
        width = MAX(width, own);
    }
    return width;
}

/* The label, or failing that its last word, or NULL. */
static const char *shortened(const Canvas *canvas, const char *label, int room)
{
    if (label == NULL || canvas_width(canvas, label) <= room)
        return label;
    const char *space = strrchr(label, ' ');
    return space != NULL ? shortened(canvas, space + 1, room) : NULL;
}

static double tick_x(const Axes *axes, size_t i)
{
    return plot_place(&axes->plot, (Point){axes->x_ticks.values[i], 1}).x;
}

static double tick_y(const Axes *axes, size_t i)
{
    return plot_place(&axes->plot, (Point){1, axes->y_ticks.values[i]}).y;
}

static Ticks choose_y_ticks(const Axis *axis, double length)
{
    double rows = length < 4 ? 1 : length < 9 ? 1.5 : length < 20 ? 2 : 3;
    return axis_ticks(axis, rows / fmax(length, 0.5));
}

/* Wider labels need a wider gap, which may change the labels. */
static Ticks choose_x_ticks(const Canvas *canvas, const Axis *axis, double length)
{
    int columns = length < 50 ? 5 : 8;
    for (;;) {
        Ticks ticks = axis_ticks(axis, columns / fmax(length, 1));
        int needed = widest(canvas, &ticks) + 3;
        if (needed <= columns)
            return ticks;
        columns = needed;
    }
}

/* Takes the y ticks' labels, and `beside` more columns, from the left of the area. */
static void make_room_for_y(Axes *axes, const Canvas *canvas, double length, int beside)
{
    Rect *area = &axes->plot.area;
    if (axes->plot.y.ticks == TICKS_NONE)
        return;
    axes->y_ticks = choose_y_ticks(&axes->plot.y, length);
    if (widest(canvas, &axes->y_ticks) + beside > area->width / 2)
        axes->y_ticks.count = 0;
    int taken = widest(canvas, &axes->y_ticks) + beside;
    area->x += taken;
    area->width -= taken;
}

static void arrange_cells(Axes *axes, const Canvas *canvas)
{
    Plot *plot = &axes->plot;
    Rect *area = &plot->area;
    if (area->height < 3)
        plot->x.ticks = TICKS_NONE;
    axes->roomy = area->height >= 12;
    if (plot->x.ticks != TICKS_NONE)
        area->height -= 1 + axes->roomy;
    axes->y_label = axes->roomy ? shortened(canvas, plot->y.label, area->width) : NULL;
    if (axes->y_label != NULL) {
        area->y++;
        area->height--;
    }
    /* Both ends are at the centres of dots. */
    plot->high.y = area->y + 0.375;
    plot->low.y = area->y + area->height - 0.125;
    make_room_for_y(axes, canvas, area->height - 1, 1);
    plot->low.x = area->x + 0.25;
    plot->high.x = area->x + area->width - 0.75;
}

/* On cells the label ends the axis line, and is shortened rather than hide a tick. */
static const char *cell_x_label(const Axes *axes, const Canvas *canvas)
{
    const Plot *plot = &axes->plot;
    int room = plot->area.width / 4;
    if (axes->x_ticks.count == 0)
        return NULL;
    int spare = (int)(plot->high.x - tick_x(axes, axes->x_ticks.count - 1)) - (axes->roomy ? 1 : 4);
    const char *clear = shortened(canvas, plot->x.label, CLAMP(spare, MIN(room, 2), room));
    return clear != NULL ? clear : shortened(canvas, plot->x.label, room);
}

static void arrange_page(Axes *axes, const Canvas *canvas, bool flush)
{
    Plot *plot = &axes->plot;
    Rect *area = &plot->area;
    if (plot->x.ticks != TICKS_NONE) {
        axes->x_label = area->height >= 6 ? shortened(canvas, plot->x.label, area->width) : NULL;
        area->height -= axes->x_label != NULL ? 3 : 2;
    }
    if (plot->y.ticks != TICKS_NONE && area->width >= 20)
        axes->y_label = shortened(canvas, plot->y.label, 2 * area->height);
    plot->high.y = area->y + 0.5;
    plot->low.y = area->y + area->height + (flush ? 0.3 : 0) - (plot->x.ticks == TICKS_NONE) * 0.3;
    make_room_for_y(axes, canvas, area->height - 1, axes->y_label != NULL ? 5 : 2);
    plot->low.x = area->x + 0.3;
    plot->high.x = area->x + area->width - (plot->x.ticks != TICKS_NONE ? 1.5 : 0.3);
}

Axes axes_arrange(const Canvas *canvas, Rect rect, Axis x, Axis y, bool flush)
{
    Axes axes = {.plot = {.area = rect, .x = x, .y = y}, .rect = rect};
    Plot *plot = &axes.plot;
    if (canvas_is_page(canvas))
        arrange_page(&axes, canvas, flush);
    else
        arrange_cells(&axes, canvas);
    axes.x_ticks = choose_x_ticks(canvas, &plot->x, plot->high.x - plot->low.x);
    if (!canvas_is_page(canvas) && plot->area.width >= 2)
        axes.x_label = cell_x_label(&axes, canvas);
    plot->x.label = plot->y.label = NULL;
    if (plot->area.width < 2 || plot->area.height < 1)
        plot->area = (Rect){rect.x, rect.y, 0, 0};
    return axes;
}

static void draw_cell_x(const Axes *axes, Canvas *canvas)
{
    Rect area = axes->plot.area;
    int row = area.y + area.height;
    int end = area.x + area.width;
    canvas_rule(canvas, (Rect){area.x, row, area.width, 1}, ROLE_FRAME, STROKE_SOLID);
    if (axes->plot.y.ticks != TICKS_NONE)
        canvas_text(canvas, area.x - 1, row, ALIGN_LEFT, ROLE_FRAME, "└");
    int rule_end = end;
    if (axes->x_label != NULL)
        rule_end -= canvas_printf(canvas, end, row, ALIGN_RIGHT, ROLE_FAINT, " %s", axes->x_label);
    int limit = axes->roomy ? end : rule_end;
    int unused = axes->roomy ? axes->rect.x : area.x;
    for (size_t i = 0; i < axes->x_ticks.count; i++) {
        const char *label = axes->x_ticks.labels[i].text;
        int column = (int)floor(tick_x(axes, i));
        int width = canvas_width(canvas, label);
        int left = MAX(MIN(column - (width - 1) / 2, limit - width), MIN(unused, column));
        if (left < unused || left + width > limit || left + width <= column)
            continue;
        if (axes->roomy && column < rule_end)
            canvas_text(canvas, column, row, ALIGN_LEFT, ROLE_FRAME, "┬");
        if (!axes->roomy) /* the line would read as a minus sign */
            canvas_clear(canvas, rect_meet((Rect){left - 1, row, width + 2, 1},
                                           (Rect){area.x, row, rule_end - area.x, 1}));
        canvas_text(canvas, left, row + axes->roomy, ALIGN_LEFT, ROLE_FAINT, label);
        unused = left + width + 1;
    }
}

static void draw_cell_y(const Axes *axes, Canvas *canvas)
{
    Rect area = axes->plot.area;
    for (int row = area.y; row < area.y + area.height; row++)
        canvas_text(canvas, area.x - 1, row, ALIGN_LEFT, ROLE_FRAME, "│");
    int previous = G_MININT;
    for (size_t i = 0; i < axes->y_ticks.count; i++) {
        int row = (int)floor(tick_y(axes, i));
        if (row == previous)
            continue;
        canvas_text(canvas, area.x - 1, row, ALIGN_LEFT, ROLE_FRAME, "┤");
        canvas_text(canvas, area.x - 1, row, ALIGN_RIGHT, ROLE_FAINT, axes->y_ticks.labels[i].text);
        previous = row;
    }
    if (axes->y_label != NULL)
        canvas_text(canvas, axes->rect.x, axes->rect.y, ALIGN_LEFT, ROLE_FAINT, axes->y_label);
}

static void hairline(Canvas *canvas, Point from, Point to)
{
    canvas_line(canvas, from, to, ROLE_TEXT, STROKE_SOLID);
}

/* On a page the axes stand a little apart from the data, and their ticks point outwards. */
static Point page_origin(const Plot *plot)
{
    return (Point){plot->area.x - 0.4, plot->area.y + plot->area.height + 0.3};
}

static void draw_page_x(const Axes *axes, Canvas *canvas)
{
    const Plot *plot = &axes->plot;
    Point origin = page_origin(plot);
    hairline(canvas, origin, (Point){plot->high.x, origin.y});
    for (size_t i = 0; i < axes->x_ticks.count; i++) {
        const char *label = axes->x_ticks.labels[i].text;
        double x = tick_x(axes, i);
        double limit = axes->rect.x + axes->rect.width - canvas_width(canvas, label) / 2.0;
        hairline(canvas, (Point){x, origin.y}, (Point){x, origin.y + 0.25});
        canvas_label(canvas, (Point){fmin(x, limit), origin.y + 0.85}, ALIGN_CENTRE, ROLE_TEXT,
                     label);
    }
    if (axes->x_label != NULL) {
        Point middle = {(plot->low.x + plot->high.x) / 2, origin.y + 2.05};
        canvas_label(canvas, middle, ALIGN_CENTRE, ROLE_TEXT, axes->x_label);
    }
}

static void draw_page_y(const Axes *axes, Canvas *canvas)
{
    const Plot *plot = &axes->plot;
    Point origin = page_origin(plot);
    double foot = plot->x.ticks != TICKS_NONE ? origin.y : plot->low.y;
    hairline(canvas, (Point){origin.x, foot}, (Point){origin.x, plot->high.y});
    for (size_t i = 0; i < axes->y_ticks.count; i++) {
        double y = tick_y(axes, i);

        hairline(canvas, (Point){origin.x - 0.5, y}, (Point){origin.x, y});
        canvas_label(canvas, (Point){origin.x - 1, y}, ALIGN_RIGHT, ROLE_TEXT,
                     axes->y_ticks.labels[i].text);
    }
    if (axes->y_label != NULL) {
        Point middle = {axes->rect.x + 1.3, (plot->low.y + plot->high.y) / 2};
        canvas_upright(canvas, middle, ROLE_TEXT, axes->y_label);
    }
}

void axes_draw(const Axes *axes, Canvas *canvas)
{
    bool page = canvas_is_page(canvas);
    if (axes->plot.y.ticks != TICKS_NONE)
        (page ? draw_page_y : draw_cell_y)(axes, canvas);
    if (axes->plot.x.ticks != TICKS_NONE)
        (page ? draw_page_x : draw_cell_x)(axes, canvas);
}
