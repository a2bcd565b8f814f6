/* The examples needed at each threshold: about log n with any, and n^(m-1) with none. */
#include "core/theory.h"
#include "plot/figure.h"

#include <math.h>

static void add_bounds(Chart *chart, Model model)
{
    Series *proved = chart_series(chart, SERIES_LINE, ROLE_THEORY, "bound, Eq. B.79");
    for (model.a = (Fraction){3, 100}; model.a.num < 100; model.a.num++)
        series_add(proved, fraction_value(model.a), (double)theory_bound(model));
    chart_level(chart, pow((double)model.n, model.m - 1), ROLE_THEORY, "theory for a = 0: n^(m−1)");
}

static bool compute(const Order *order, Plate *plate, GError **error)
{

    Model model = source_model(order->source, &order->settings);
    Chart *chart = chart_new((Axis){-0.02, 1.02, .label = "threshold a"},
                             (Axis){10, 3 * fmin(pow((double)model.n, model.m - 1), MAX_PATTERNS),
                                    SCALE_LOG, .label = "examples P"});
    plate_add(plate, chart, "m = %u, mean of %zu trials", model.m, order->trials);
    chart_style(chart, (ChartStyle){.legend = true});
    add_bounds(chart, model);
    Series *clean = plate_measured(chart, ROLE_JUNK, MARK_DIAMOND, "last junk");
    Series *stable = plate_measured(chart, ROLE_TEST, MARK_DISC, "half of unseen words are minima");
    for (size_t i = 0; i < ROUND_THRESHOLDS; i++) {
        Settings settings = order->settings;
        settings.a = decimal_round_threshold(i);
        g_autoptr(GPtrArray) trials = plate_study(plate, order, &settings, NULL,
                                                  MEASURE_MILESTONES | MEASURE_GENERALIZING, error);
        if (trials == NULL)
            return false;
        series_add(clean, decimal_value(settings.a), MEAN_MILESTONE(trials, last_junk));
        series_add(stable, decimal_value(settings.a), MEAN_MILESTONE(trials, generalizing));
    }
    g_autofree char *subject = plate_subject(order->source);
    plate->title = g_strdup_printf("Examples needed against the threshold: %s", subject);
    return true;
}

const Figure figure_thresholds = {
    "thresholds", "examples needed against a, down to a = 0", "n=80", 4, 90, 28, compute,
};
