/* The main numbers, which every view shows below its panels. */
#pragma once

#include "plot/sight.h"

/* One row: train and test accuracy. */
void gauges_draw(const Sight *sight, Rect row);

/* The same and the other main numbers in large digits, under a row of labels. */
void gauges_draw_large(const Sight *sight, Rect area);
