/* The rows that every view shares, above and below its panels. */
#pragma once

#include "plot/sight.h"

/* One row: the run's settings, P and the phase. */
void heading_draw(const Sight *sight, Rect row);

/* One row: the views, and whether and how fast the run is playing. It needs no facts. */
void tabs_draw(Canvas *canvas, Rect row, const Scene *scene);

/* One row: train and test accuracy. */
void gauges_draw(const Sight *sight, Rect row);

/* The same and the other main numbers in large digits, under a row of labels. */
void gauges_draw_large(const Sight *sight, Rect area);
