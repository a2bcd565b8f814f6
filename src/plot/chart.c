#include "plot/chart.h"

#include "plot/chart/axes.h"
#include "plot/chart/series.h"

#include <math.h>

/* In the order in which their labels choose places. */
typedef enum { GUIDE_CURSOR, GUIDE_NOTE, GUIDE_LEVEL, GUIDE_MOMENT } GuideKind;

/* Anything on a chart that is not a series. */
typedef struct {
    GuideKind kind;
    Point at;
    Role role;
    char *label;
} Guide;

struct Chart {
    Axis x, y;
    char *x_label, *y_label;
    ChartStyle style;
    GPtrArray *series;
    GArray *guides;
};

static void series_free(void *pointer)
{
    Series *series = pointer;
    g_free(series->label);
    g_array_unref(series->data);
    g_free(series);
}

static void guide_clear(void *guide)
{
    g_free(((Guide *)guide)->label);
}

Chart *chart_new(Axis x, Axis y)
{
    Chart *chart = g_new0(Chart, 1);
    x.label = chart->x_label = g_strdup(x.label);
    y.label = chart->y_label = g_strdup(y.label);
    chart->x = x;
    chart->y = y;
    chart->series = g_ptr_array_new_with_free_func(series_free);
    chart->guides = g_array_new(FALSE, FALSE, sizeof(Guide));
    g_array_set_clear_func(chart->guides, guide_clear);
    return chart;
}

void chart_free(Chart *chart)
{
    g_free(chart->x_label);
    g_free(chart->y_label);
    g_ptr_array_unref(chart->series);
    g_array_unref(chart->guides);
    g_free(chart);
}

void chart_style(Chart *chart, ChartStyle style)
{
    chart->style = style;
}

Series *chart_series(Chart *chart, SeriesKind kind, Role role, const char *label)
{
    Series *series = g_new(Series, 1);
    *series = (Series){kind,
                       role,
                       g_strdup(label),
                       g_array_new(FALSE, FALSE, sizeof(Datum)),
                       .mark = MARK_DISC,
                       .bar_width = 1};
    if (role == ROLE_THEORY || role == ROLE_PIN)
        series->stroke = role == ROLE_THEORY ? STROKE_DOTTED : STROKE_DASHED;
    g_ptr_array_add(chart->series, series);
    return series;
}

Series *chart_series_behind(Chart *chart, SeriesKind kind, Role role)
{
    Series *series = chart_series(chart, kind, role, NULL);
    g_ptr_array_insert(chart->series, 0,
                       g_ptr_array_steal_index(chart->series, chart->series->len - 1));
    return series;
}

void series_add(Series *series, double x, double y)
{
    series_add_bubble(series, x, y, 1);
}

void series_add_bubble(Series *series, double x, double y, double share)
{
    g_array_append_vals(series->data, &(Datum){x, y, share}, 1);
}

static void add_guide(Chart *chart, GuideKind kind, Point at, Role role, const char *label)
{
    g_array_append_vals(chart->guides, &(Guide){kind, at, role, g_strdup(label)}, 1);
}

void chart_level(Chart *chart, double y, Role role, const char *label)
{
    add_guide(chart, GUIDE_LEVEL, (Point){NAN, y}, role, label);
}

void chart_moment(Chart *chart, double x, Role role, const char *label)
{
    add_guide(chart, GUIDE_MOMENT, (Point){x, NAN}, role, label);
}

void chart_cursor(Chart *chart, double x, const char *label)
{
    add_guide(chart, GUIDE_CURSOR, (Point){x, NAN}, ROLE_ACCENT, label);
}

void chart_note(Chart *chart, Point at, Role role, const char *label)
{
    add_guide(chart, GUIDE_NOTE, at, role, label);
}

static bool has_bars(const Chart *chart)
{
    for (guint i = 0; i < chart->series->len; i++) {
        if (((const Series *)chart->series->pdata[i])->kind == SERIES_BARS)
            return true;
    }
    return false;
}

static Axis fitted(const Chart *chart, bool vertical)
{
    Axis axis = vertical ? chart->y : chart->x;
    if (axis.min != axis.max && isfinite(axis.max - axis.min))
        return axis;
    double low = vertical && axis.scale == SCALE_LINEAR && has_bars(chart) ? 0 : INFINITY;
    double high = -INFINITY;
    for (guint i = 0; i < chart->series->len; i++) {
        const Series *series = chart->series->pdata[i];
        double reach = !vertical && series->kind == SERIES_BARS ? series->bar_width / 2 : 0;
        for (guint j = 0; j < series->data->len; j++) {
            const Datum *datum = &g_array_index(series->data, Datum, j);
            double value = vertical ? datum->y : datum->x;
            if (isfinite(datum->x + datum->y) && (value > 0 || axis.scale != SCALE_LOG)) {
                low = fmin(low, value - reach);
                high = fmax(high, value + reach);
            }
        }
    }
    axis_fit(&axis, low, high);
    return axis;
}

/* Returns the guide's number in the room. */
static unsigned draw_guide(const Guide *guide, const Easel *easel)
{
    const Plot *plot = easel->plot;
    unsigned thing = room_begin(easel->room, COVER_RULE);
    Point from = plot_place(plot, guide->at);
    Point to = from;
    if (guide->kind == GUIDE_LEVEL) {
        from.x = plot->low.x;
        to.x = plot->high.x;
    } else if (guide->kind != GUIDE_NOTE) {
        from.y = plot->low.y;
        to.y = plot->high.y;
    }
    if (!plot_shows(plot, from))
        return thing;
    room_trace(easel->room, from, to);
    if (guide->kind == GUIDE_NOTE)
        return thing;
    Stroke stroke = guide->kind == GUIDE_CURSOR ? STROKE_SOLID : STROKE_DASHED;
    Rect area = plot->area;
    Rect rule = guide->kind == GUIDE_LEVEL ? (Rect){area.x, (int)to.y, area.width, 1}
                                           : (Rect){(int)to.x, area.y, 1, area.height};
    if (canvas_is_page(easel->canvas)) {
        canvas_line(easel->canvas, from, to, guide->role, stroke);
    } else if (rule.width * rule.height > 1) {
        canvas_clear(easel->canvas, rule); /* guides cross without joining */
        canvas_rule(easel->canvas, rule, guide->role, stroke);
    }
    return thing;
}

static void mark_cursor(const Chart *chart, const Easel *easel, double x)
{
    for (guint i = 0; i < chart->series->len; i++) {
        const Series *series = chart->series->pdata[i];
        for (guint j = 0; j < series->data->len && series->role != ROLE_THEORY; j++) {
            const Datum *datum = &g_array_index(series->data, Datum, j);
            Point place = plot_place(easel->plot, (Point){datum->x, datum->y});
            if (datum->x == x && series->kind != SERIES_BUBBLES && plot_shows(easel->plot, place))
                canvas_mark(easel->canvas, place, MARK_DIAMOND, series->role);
        }
    }
}

static bool draw_label(const Easel *easel, unsigned thing, Spots spots, Role role,
                       const char *label)
{
    Rect place;
    if (label == NULL ||
        !room_for_label(easel->room, thing, spots, canvas_width(easel->canvas, label), &place))
        return false;
    /* A rule stops short of the label that sits on it. */
    for (int x = place.x - 1; x <= place.x + place.width; x += place.width + 1) {
        if ((spots & SPOT_ON) && room_thing_at(easel->room, x, place.y) == thing)
            canvas_clear(easel->canvas, (Rect){x, place.y, 1, 1});
    }
    Point middle = {place.x + place.width / 2.0, place.y + 0.5};
    canvas_label(easel->canvas, middle, ALIGN_CENTRE, role, label);
    return true;
}

static void label_guides(const Chart *chart, const Easel *easel, const unsigned *things,
                         GuideKind kind)
{
    Spots spots = kind == GUIDE_NOTE ? SPOT_BESIDE | SPOT_ABOVE_OR_BELOW : SPOT_BESIDE;
    if (kind == GUIDE_LEVEL)
        spots = SPOT_ABOVE_OR_BELOW | (canvas_is_page(easel->canvas) ? 0 : SPOT_ON);
    for (guint i = 0; i < chart->guides->len; i++) {
        const Guide *guide = &g_array_index(chart->guides, Guide, i);
        if (guide->kind != kind)
            continue;
        if (kind == GUIDE_CURSOR)
            mark_cursor(chart, easel, guide->at.x);
        g_auto(GStrv) wordings = g_strsplit(guide->label != NULL ? guide->label : "", "\n", -1);
        for (char **wording = wordings; *wording != NULL; wording++) {
            if (draw_label(easel, things[i], spots, guide->role, *wording))
                break;
        }
    }
}

/* False if there is no room for it. */
static bool draw_legend(const Chart *chart, const Easel *easel)
{
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    int width = 0;
    for (guint i = chart->series->len; i-- > 0;) {
        Series *series = chart->series->pdata[i];
        if (series->label != NULL) {
            g_ptr_array_add(named, series);
            width = MAX(width, SAMPLE_WIDTH + 1 + canvas_width(easel->canvas, series->label));
        }
    }
    Rect box;
    if (!room_for_box(easel->room, width, (int)named->len, &box))
        return false;
    canvas_clear(easel->canvas, box);
    for (int row = 0; row < box.height; row++) {
        const Series *series = named->pdata[row];
        series_draw_sample(series, easel, box.x, box.y + row);
        canvas_text(easel->canvas, box.x + SAMPLE_WIDTH + 1, box.y + row, ALIGN_LEFT, ROLE_TEXT,
                    series->label);
    }
    return true;
}

static void draw_contents(const Chart *chart, const Easel *easel)
{
    g_autofree unsigned *guides = g_new(unsigned, chart->guides->len);
    g_autofree unsigned *curves = g_new(unsigned, chart->series->len);
    for (guint i = 0; i < chart->guides->len; i++)
        guides[i] = draw_guide(&g_array_index(chart->guides, Guide, i), easel);
    for (guint i = 0; i < chart->series->len; i++)
        curves[i] = series_draw(chart->series->pdata[i], easel);

    bool listed = chart->style.legend && draw_legend(chart, easel);
    for (GuideKind kind = GUIDE_CURSOR; kind <= GUIDE_MOMENT; kind++)
        label_guides(chart, easel, guides, kind);
    for (guint i = chart->series->len; i-- > 0 && !listed;) {
        const Series *series = chart->series->pdata[i];
        draw_label(easel, curves[i], SPOT_BESIDE | SPOT_ABOVE_OR_BELOW, series->role,
                   series->label);
    }
}

Plot chart_draw(const Chart *chart, Canvas *canvas, Rect rect)
{
    Axes axes =
        axes_arrange(canvas, rect, fitted(chart, false), fitted(chart, true), has_bars(chart));
    if (axes.plot.area.width == 0)
        return axes.plot;
    Rect outer = canvas_narrow(canvas, rect);
    axes_draw(&axes, canvas);
    if (!canvas_is_page(canvas))
        canvas_narrow(canvas, axes.plot.area);
    g_autoptr(Room) room = room_new(axes.plot.area);
    draw_contents(chart, &(Easel){canvas, &axes.plot, room, chart->style.heavy});
    canvas_clip(canvas, outer);
    return axes.plot;
}

Point plot_place(const Plot *plot, Point datum)
{
    return (Point){plot->low.x + axis_fraction(&plot->x, datum.x) * (plot->high.x - plot->low.x),
                   plot->low.y + axis_fraction(&plot->y, datum.y) * (plot->high.y - plot->low.y)};
}

void plot_targets(const Plot *plot, Canvas *canvas, const char *command, size_t least, size_t most)
{
    Rect area = plot->area;
    for (int x = area.x; x < area.x + area.width; x++) {
        double value =
            round(axis_value(&plot->x, (x + 0.5 - plot->low.x) / (plot->high.x - plot->low.x)));
        canvas_target(canvas, (Rect){x, area.y, 1, area.height}, "%s %.0f", command,
                      fmin(fmax(value, (double)least), (double)most));
    }
}
