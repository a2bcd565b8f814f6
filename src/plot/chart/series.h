/* Drawing one series of a chart. */
#pragma once

#include "plot/chart.h"
#include "plot/chart/room.h"

/* What a chart is being drawn on. */
typedef struct {
    Canvas *canvas;
    const Plot *plot;
    Room *room;
    bool heavy;
} Easel;

/* Whether a place on the canvas is within the axes. */
bool plot_shows(const Plot *plot, Point place);

/* Returns the series' number in the room. */
unsigned series_draw(const Series *series, const Easel *easel);

/* What the series looks like, for a legend, in SAMPLE_WIDTH columns from x. */
enum { SAMPLE_WIDTH = 3 };
void series_draw_sample(const Series *series, const Easel *easel, int x, int y);
