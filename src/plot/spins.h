/* A descent's present word as a grid, with as many bits to a cell as it takes to fit. */
#pragma once

#include "plot/sight.h"

/* Needs the descent. Wrong and mended bits are marked, and a click flips a bit of the probe. */
void spins_draw(const Sight *sight, Rect area);
