/* The energy of a descent, flip by flip. */
#include "plot/panel.h"
#include "plot/timeline.h"

/* Measured from the start, since the energy's constant term would swamp the axis. */
static double change_at(const Descent *descent, size_t step)
{
    return (double)(descent->steps[step].energy - descent->steps[0].energy);
}

static char *value(const Sight *sight)
{
    return g_strdup(number_compact(change_at(sight_descent(sight), sight_step(sight))).text);
}

static void draw(const Sight *sight, Rect area)
{
    const Descent *descent = sight_descent(sight);
    bool bare = area.width < 22 || area.height < 4, inset = sight->scene->view != VIEW_DESCENT;
    double depth = change_at(descent, descent->flips);
    Axis x = {0, (double)MAX(descent->flips, 1), .ticks = bare ? TICKS_NONE : TICKS_WHOLE, "flips"};
    Axis y = {depth < 0 ? depth : -1, 0, .ticks = bare ? TICKS_NONE : TICKS_DECIMAL};
    g_autoptr(Chart) chart = timeline_plain(sight, x, y);
    Series *series = chart_series(chart, SERIES_LINE, ROLE_DATA, NULL);
    series->tipped = true;
    series->marked = !bare;
    for (size_t step = 0; step <= sight_step(sight); step++)
        series_add(series, (double)step, change_at(descent, step));
    if (inset)
        chart_note(chart, (Point){0, y.min}, ROLE_FAINT, "energy");
    Plot plot = chart_draw(chart, sight->canvas, area);
    plot_targets(&plot, sight->canvas, "step", 0, descent->flips);
}

const Panel panel_energy = {
    .name = "energy",
    .part = PART_DESCENT,
    .title = "energy, from the start",
    .value = value,
    .draw = draw,
    .explanation.shows =
        "The energy plays the part of a loss, but over words, with the weights held fixed. Each "
        "surviving check lowers it if the word obeys the check, and raises it if not.\n"
        "A flip is made only if it lowers the energy, so the curve can only fall, and it ends at "
        "a local minimum. A long plunge is junk pulling the word to an example; a few even steps "
        "are true checks being mended. Click the chart to go to a flip.",
    .explanation.formula = "E(σ) = −Σ φ(T)·σ_i·σ_j·…·σ_l over all m-tuples of bits  (Eq. 5)\n"
                           "at a=0 that is −(1/P) Σ (ξ·σ)^m over the examples  (Eq. 1)",
    .explanation.symbols = "σ, ξ\tthe word and an example, as spins of +1 and −1\n"
                           "φ(T)\tthe weight of a check: zero unless it survives (Eq. 4)\n"
                           "tuples\tare ordered, so a check of 4 bits counts 24 times",
};
