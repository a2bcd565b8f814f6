/* The rows that every view shares, above its panels. */
#pragma once

#include "plot/sight.h"

/* One row: the run's settings, P and the phase. */
void heading_draw(const Sight *sight, Rect row);

/* One row: the views, and whether and how fast the run is playing. It needs no facts. */
void tabs_draw(Canvas *canvas, Rect row, const Scene *scene);
