/* A descent's path in the plane of f_flip and f_new. */
#include "plot/panel.h"
#include "plot/timeline.h"

#include <math.h>

static Point place_at(const Descent *descent, size_t step)
{
    return (Point){(double)descent->steps[step].from_probe / (double)descent->n,
                   (double)descent->steps[step].from_example / (double)descent->n};
}

static char *value(const Sight *sight)
{
    Point now = place_at(sight_descent(sight), sight_step(sight));
    return g_strdup_printf("(%.3f, %.3f)", now.x, now.y);
}

static void draw(const Sight *sight, Rect area)
{
    const Descent *descent = sight_descent(sight);
    Point far = {0.5, 0.5};
    for (size_t step = 0; step <= descent->flips; step++) {
        Point place = place_at(descent, step);
        far = (Point){fmax(far.x, place.x), fmax(far.y, place.y)};
    }
    g_autoptr(Chart) chart = timeline_plain(sight, (Axis){0, far.x, .label = "f_flip"},
                                            (Axis){0, far.y, .label = "f_new"});
    Series *start = chart_series(chart, SERIES_MARKS, ROLE_TEXT, "start");
    start->mark = MARK_CIRCLE;
    series_add(start, place_at(descent, 0).x, place_at(descent, 0).y);
    Series *path = chart_series(chart, SERIES_LINE, ROLE_DATA, NULL);
    path->tipped = true;
    for (size_t step = 0; step <= sight_step(sight); step++)
        series_add(path, place_at(descent, step).x, place_at(descent, step).y);
    chart_note(chart, (Point){far.x / 2, 0}, ROLE_FAINT, "↓ the examples");
    chart_note(chart, (Point){0, far.y / 2}, ROLE_FAINT, "← the probe");
    chart_draw(chart, sight->canvas, area);
}

const Panel panel_path = {
    .name = "path",
    .part = PART_DESCENT,
    .title = "path (f_flip, f_new)",
    .value = value,
    .draw = draw,
    .explanation.shows =
        "Where the descent goes, by two distances. Across: how far the word is from the probe. "
        "Up: how far it is from the nearest example. Unrelated words are about 0.5 apart.\n"
        "Ending on the bottom edge is memorization: the word has become an example. Ending at the "
        "top left is generalization: it is the probe again, and unlike anything that was shown. "
        "Figure 3 of the paper plots these two numbers.",
    .explanation.formula = "f_new = (distance to the nearest example) / n  (Eq. 23)\n"
                           "f_flip = (distance to the undamaged probe) / n  (Eq. 24)",
    .explanation.symbols = "distance\tthe number of bits in which two words differ\n"
                           "example\tfor even m, its inverse counts too: the energy is the same",
};
