/* The room that a chart's axes take, and the drawing of them. */
#pragma once

#include "plot/chart.h"

typedef struct {
    Plot plot;
    Rect rect; /* of the whole chart */
    Ticks x_ticks, y_ticks;
    const char *x_label, *y_label; /* as much as there is room for, or NULL */
    bool roomy;                    /* on cells, the x ticks' labels have a row of their own */
} Axes;

/* Both axes have their ranges. With `flush`, the low end of y lies on the x axis, as bars need. */
Axes axes_arrange(const Canvas *canvas, Rect rect, Axis x, Axis y, bool flush);
void axes_draw(const Axes *axes, Canvas *canvas);
