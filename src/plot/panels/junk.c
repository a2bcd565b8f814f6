/* The junk that survives, against P. Without the truth: all survivors, beside what chance leaves.
 */
#include "core/theory.h"
#include "plot/panel.h"
#include "plot/timeline.h"

#include <math.h>

static char *retitle(const Sight *sight)
{
    return sight_knows(sight) ? NULL : g_strdup("surviving checks");
}

static char *value(const Sight *sight)
{
    Row row;
    if (!sight_reading(sight, &row))
        return NULL;
    Count count = sight_knows(sight) ? row.junk : row.learned.couplings;
    bool exact = sight->scene->cursor != 0 || count < 1000000000000;
    return timeline_value(sight, &row, "%s", (exact ? number_exact : number_count)(count).text);
}

/* A bound that is past the end of the axis is pointed at from the top corner. */
static void add_bounds(Chart *chart, const Sight *sight, double top, bool detailed)
{
    Model model = sight->facts->model;
    bool classical = model.a.num == 0;
    double bound = classical ? pow((double)model.n, model.m - 1) : (double)theory_bound(model);
    double end = timeline_axis(sight).max;
    const char *name = classical  ? "n^(m−1) ="
                       : detailed ? "theory (B.79): gone by"
                                  : "theory: gone by";
    if (classical)
        timeline_add_moment(chart, sight, pow((double)model.n, model.m - 2), "n^(m−2) =");
    timeline_add_moment(chart, sight, bound, name);
    g_autofree char *pointer = g_strdup_printf("%s %s →", name, number_compact(bound).text);
    if (bound > end && !sight->scene->presenter)
        chart_note(chart, (Point){end, top}, ROLE_THEORY, pointer);
}

static void draw(const Sight *sight, Rect area)
{
    bool knows = sight_knows(sight), detailed = timeline_detailed(sight, area);
    Measure measure = knows ? measure_junk : measure_survivors;
    double most = fmax(model_couplings(sight->facts->model), timeline_peak(sight, measure));
    g_autoptr(Chart) chart =
        timeline_new(sight, (Axis){0, fmax(most, 10), SCALE_LOG_ZERO, TICKS_WHOLE, NULL});
    timeline_add_theory(chart, sight, theory_junk,
                        !knows     ? "by chance"
                        : detailed ? "theory: expected junk"
                                   : "theory");
    add_bounds(chart, sight, most, detailed);
    timeline_add_pins(chart, sight, measure);
    timeline_add(chart, sight, measure, knows ? ROLE_JUNK : ROLE_DATA, NULL);
    timeline_draw(chart, sight, area);
}

const Panel panel_junk = {
    .name = "junk",
    .part = PART_CURVE,
    .title = "surviving junk",
    .retitle = retitle,
    .value = value,
    .draw = draw,
    .explanation.shows =
        "Junk checks are spurious features: rules that the examples so far obey by luck. At a→1 "
        "each new example breaks half of them, a straight line on this log scale, so a few dozen "
        "examples remove billions. A lower threshold forgives more and takes longer.\n"
        "When the code is not known, the chart counts every survivor. Those that stay above the "
        "line of chance are structure in the data.",
    .explanation.formula = "expected junk = (number of couplings) · 2^−(P−1) at a→1  (Eq. B.97)\n"
                           "none is left once P > (2/a²)·(m·ln n + ln 200)  (Eq. B.79, 99% sure)",
    .explanation.symbols = "coupling\ta set of up to m of the n bits: a candidate check\n"
                           "a\tthe threshold that a coupling's average |T| has to pass\n"
                           "n^(m−2)\tat a=0, true checks start to shape the energy here\n"
                           "n^(m−1)\tat a=0, about here they outweigh the examples (Eq. 17)",
};
