/* The junk that latent discovery has to wait out, against P, with the bound of Eq. 28. */
#include "plot/chart.h"
#include "plot/story.h"

#include <math.h>

enum { POINTS = 60 };

static char *value(const Sight *sight)
{
    const Discovery *discovery = story_discovery(sight);
    double junk = story_junk(discovery, discovery->P);
    return g_strdup_printf("%s expected", junk < 0.01 ? "none" : number_compact(junk).text);
}

static void draw(const Sight *sight, Rect area)
{
    const Discovery *discovery = story_discovery(sight);
    double end = 1.15 * (double)MAX(discovery->bound, discovery->P);
    g_autoptr(Chart) chart =
        chart_new((Axis){0, end, SCALE_LINEAR, TICKS_WHOLE, "examples P"},
                  (Axis){0, fmax(story_junk(discovery, 1), 10), SCALE_LOG_ZERO, TICKS_WHOLE, NULL});
    g_autofree char *label = g_strdup_printf("theory: junk of %u bits", 2 * discovery->model.m - 2);
    Series *junk = chart_series(chart, SERIES_LINE, ROLE_JUNK, label);
    for (int i = 0; i <= POINTS; i++) {
        double P = fmax(1, round(end * i / POINTS));
        series_add(junk, P, story_junk(discovery, (size_t)P));
    }
    chart_moment(chart, (double)discovery->bound, ROLE_THEORY, "Eq. 28");
    chart_cursor(chart, (double)discovery->P, "now");
    Plot plot = chart_draw(chart, sight->canvas, area);
    plot_targets(&plot, sight->canvas, "goto", 1, sight->facts->most);
}

const Panel panel_bound = {
    .name = "bound",
    .part = PART_LATENT,
    .title = "long junk",
    .value = value,
    .draw = draw,
    .explanation.shows =
        "There are far more sets of 2m−2 bits than of m, so more examples are needed before none "
        "passes for a check by luck. While that junk lasts it floods the search, or casts false "
        "shadows.\n"
        "The paper's bound is safe but generous: take examples away with ← to see where discovery "
        "really fails.",
    .explanation.formula = "P > 4(m−1)/a² · log₂n  (Eq. 28)",
    .explanation.symbols = "n\tthe number of visible bits",
};
