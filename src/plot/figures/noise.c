/* Where in the plane of threshold and noise the code is learned, by the P of Eq. B.79. */
#include "core/theory.h"
#include "plot/figure.h"

enum { THRESHOLDS = 9, NOISES = 11, NOISE_STEP = MILLION / 50 };

static double share_learned(const GPtrArray *trials)
{
    double learned = 0;
    for (guint t = 0; t < trials->len; t++) {
        const Trial *trial = trials->pdata[t];
        learned += trial->rows[trial->count - 1].phase == PHASE_LEARNED;
    }
    return learned / trials->len;
}

static bool compute(const Order *order, Plate *plate, GError **error)
{
    if (order->source->truth == NULL)
        return fail(error, GROK_ERROR_INPUT, "this figure needs the true code: add --code");
    unsigned m = source_model(order->source, &order->settings).m;
    double widest = (NOISES - 0.5) * NOISE_STEP / MILLION;
    Chart *chart = chart_new((Axis){-0.01, widest, .label = "noise ε"},
                             (Axis){0, 1.06, .label = "threshold a"});
    plate_add(plate, chart, "disc area: share of %zu trials learned at %s; cross: none",
              order->trials, order->times != NULL ? "the given P" : "the P of Eq. B.79");
    chart_style(chart, (ChartStyle){.legend = true});
    Series *edge = chart_series(chart, SERIES_LINE, ROLE_THEORY, "theory: true checks at (1−2ε)^m");
    for (int i = 0; i <= 100; i++)
        series_add(edge, widest * i / 100, theory_noisy_mean(m, widest * i / 100));
    Series *lost = chart_series(chart, SERIES_MARKS, ROLE_FAINT, NULL);
    lost->mark = MARK_CROSS;
    Series *learned = chart_series(chart, SERIES_BUBBLES, ROLE_DATA, NULL);

    for (uint64_t cell = 0; cell < (uint64_t)THRESHOLDS * NOISES; cell++) {
        Settings settings = order->settings;
        settings.a = (cell / NOISES + 1) * (MILLION / 10);
        settings.noise = cell % NOISES * NOISE_STEP;
        size_t P = order_within(order, theory_bound(source_model(order->source, &settings)));
        g_autoptr(GPtrArray) trials =
            plate_study(plate, order, &settings, times_spread(P, 1), MEASURE_COUNTS, error);
        if (trials == NULL)
            return false;
        Point at = {decimal_value(settings.noise), decimal_value(settings.a)};
        if (share_learned(trials) > 0)
            series_add_bubble(learned, at.x, at.y, share_learned(trials));
        else
            series_add(lost, at.x, at.y);
    }
    g_autofree char *subject = plate_subject(order->source);
    plate->title = g_strdup_printf("Learning from noisy examples: %s", subject);
    return true;
}

const Figure figure_noise = {
    "noise", "where in the plane of a and noise the code is learned", "n=80", 10, 90, 30, compute,
};
