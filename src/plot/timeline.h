/* Charts against P: their shared axis, the run's curve, pinned runs, theory and the cursor. */
#pragma once

#include "plot/chart.h"
#include "plot/sight.h"

/* One number of a row, or NAN. */
typedef double (*Measure)(const Row *row);
double measure_k_hat(const Row *row);
double measure_junk(const Row *row);
double measure_survivors(const Row *row);
double measure_train(const Row *row);
double measure_test(const Row *row);

Axis timeline_axis(const Sight *sight);

/* A chart with that axis; heavy in presenter mode. */
Chart *timeline_new(const Sight *sight, Axis y);

/* A chart of anything else, in the same style. */
Chart *timeline_plain(const Sight *sight, Axis x, Axis y);

/* The run up to the time cursor, and the pinned runs. */
Series *timeline_add(Chart *chart, const Sight *sight, Measure measure, Role role,
                     const char *label);
void timeline_add_pins(Chart *chart, const Sight *sight, Measure measure);

/* The largest value among both; zero if there is none. */
double timeline_peak(const Sight *sight, Measure measure);

void timeline_add_theory(Chart *chart, const Sight *sight, double (*theory)(Model model, size_t P),
                         const char *label);

/* A rule at a P that theory names, labelled with its value, if that is on the axis. */
void timeline_add_moment(Chart *chart, const Sight *sight, double P, const char *name);

/* Whether there is room for the lesser lines of theory, and a wish to see them. */
bool timeline_detailed(const Sight *sight, Rect area);

/* Adds the cursor, and lets a click move it. */
void timeline_draw(Chart *chart, const Sight *sight, Rect area);

/* For a panel's value: the text, after the cursor's P if there is one. For g_free. */
char *timeline_value(const Sight *sight, const Row *row, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
