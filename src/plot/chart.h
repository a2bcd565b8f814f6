/* A chart, for a terminal and a page alike. Describe it, then draw it into a rectangle of any size:
 *
 *     g_autoptr(Chart) chart = chart_new((Axis){0, 40, .ticks = TICKS_WHOLE, .label = "P"},
 *                                        (Axis){0, 1e9, SCALE_LOG_ZERO});
 *     Series *junk = chart_series(chart, SERIES_LINE, ROLE_JUNK, "junk");
 *     series_add(junk, 1, 2.8e9);
 *     Plot plot = chart_draw(chart, canvas, rect);
 *
 * Points are data here, not cells. Later series cover earlier ones, so add theory first. Labels
 * are copied, may be NULL, and go beside what they name, clear of the data and of each other. */
#pragma once

#include "plot/axis.h"
#include "plot/canvas.h"

typedef struct Chart Chart;

typedef enum {
    SERIES_LINE,

    SERIES_MARKS,
    SERIES_BARS,    /* from the bottom of the plot */
    SERIES_BUBBLES, /* see series_add_bubble */
} SeriesKind;

/* Owned by its chart. Set the options after chart_series. */
typedef struct {
    SeriesKind kind;
    Role role;
    char *label;
    GArray *data; /* of Datum */

    Stroke stroke;    /* solid, or dotted for ROLE_THEORY and dashed for ROLE_PIN */
    Mark mark;        /* a disc */
    bool marked;      /* a line has its mark on every point, where they are far enough apart */
    bool tipped;      /* a line has its mark on its last point: "you are here" */
    double bar_width; /* in units of x: 1 */
} Series;

typedef struct {
    double x, y, share;
} Datum;

typedef struct {
    bool heavy;  /* solid lines are drawn heavy, for a projector */
    bool legend; /* series are named together in the emptiest corner, not beside their curves */

} ChartStyle;

/* Where a chart's data went. */
typedef struct {
    Rect area; /* the cells inside the axes; empty if there was no room */
    Axis x, y; /* with their ranges worked out, and no labels */
    Point low; /* the place of both axes' low ends, and of their high ones */
    Point high;
} Plot;

Chart *chart_new(Axis x, Axis y);
void chart_free(Chart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Chart, chart_free)

void chart_style(Chart *chart, ChartStyle style);

Series *chart_series(Chart *chart, SeriesKind kind, Role role, const char *label);

/* The same without a label, under all the series so far. */
Series *chart_series_behind(Chart *chart, SeriesKind kind, Role role);
/* A NAN leaves a gap. Whatever is outside the axes is cut off. */
void series_add(Series *series, double x, double y);

/* `share`, from 0 to 1, is the bubble's area. */
void series_add_bubble(Series *series, double x, double y, double share);

/* A dashed rule across the plot at this y, or up it at this x. Further lines of the label are
 * shorter wordings, tried in turn when there is no room. */
void chart_level(Chart *chart, double y, Role role, const char *label);
void chart_moment(Chart *chart, double x, Role role, const char *label);

/* A solid rule at this x, with a mark on each series that has a point there. */
void chart_cursor(Chart *chart, double x, const char *label);

/* A label as near to a point as there is room for it. */
void chart_note(Chart *chart, Point at, Role role, const char *label);

Plot chart_draw(const Chart *chart, Canvas *canvas, Rect rect);

/* From data to canvas coordinates. */
Point plot_place(const Plot *plot, Point datum);

/* Makes a click in each column of the plot run "`command` N", for the whole x nearest to it within
 * least .. most. */
void plot_targets(const Plot *plot, Canvas *canvas, const char *command, size_t least, size_t most);
