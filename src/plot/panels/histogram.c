/* How T is spread over all couplings, with the threshold that cuts it. */
#include "core/theory.h"
#include "plot/panel.h"
#include "plot/timeline.h"

#include <math.h>

static const Histogram *histogram_in(const Sight *sight)
{
    return snapshot_part(sight->snapshot, PART_HISTOGRAM);
}

static bool marks_truth(const Sight *sight)
{
    return sight_knows(sight) && histogram_in(sight)->true_all != NULL;
}

/* The T of a coupling that is odd on `odd` of P examples. */
static double mean_of(double odd, size_t P)
{
    return 1 - 2 * odd / (double)P;
}

/* Bars touch, unless P is so small that they would run far past T = ±1. */
static double bar_width(size_t P, size_t group)
{
    return fmin(2.0 * (double)group / (double)P, 0.2);
}

/* The bar for `group` neighbouring values of T, from `first` odd examples on. */
static Point bar_of(const Count *counts, size_t P, size_t first, size_t group)
{
    size_t last = MIN(first + group - 1, P);
    Point bar = {mean_of((double)(first + last) / 2, P), 0};
    for (size_t odd = first; odd <= last; odd++)
        bar.y += (double)counts[odd];
    return bar;
}

static Series *add_bars(Chart *chart, Role role, size_t P, size_t group)
{
    Series *series = chart_series(chart, SERIES_BARS, role, NULL);
    series->bar_width = bar_width(P, group);
    return series;
}

/* What the threshold drops is drawn faintly. */
static void add_all(Chart *chart, const Sight *sight, size_t group)
{
    const Histogram *histogram = histogram_in(sight);
    size_t P = histogram->P;
    Series *dropped = add_bars(chart, ROLE_FRAME, P, group);
    Series *kept = add_bars(chart, marks_truth(sight) ? ROLE_JUNK : ROLE_DATA, P, group);
    for (size_t first = 0; first <= P; first += group) {
        Point bar = bar_of(histogram->all, P, first, group);
        double outermost = fabs(bar.x) * (double)P + (double)group - 0.5;
        if (bar.y > 0)
            series_add(outermost > (double)model_cut(sight->facts->model, P) ? kept : dropped,
                       bar.x, bar.y);
    }
}

/* Their number is written by the tallest bar. */
static void add_true(Chart *chart, const Histogram *histogram, size_t group)
{
    Series *bars = add_bars(chart, ROLE_TRUE, histogram->P, group);
    Point peak = {0, 0};
    double total = 0;
    for (size_t first = 0; first <= histogram->P; first += group) {
        Point bar = bar_of(histogram->true_all, histogram->P, first, group);
        if (bar.y > 0)
            series_add(bars, bar.x, bar.y);
        peak = bar.y > peak.y ? bar : peak;
        total += bar.y;
    }
    g_autofree char *label = g_strdup_printf("%s true", number_compact(total).text);
    if (total > 0)
        chart_note(chart, peak, ROLE_TRUE, label);
}

/* What the same bars would hold if every coupling were junk. */
static void add_expectation(Series *series, Model model, size_t P, size_t group)
{
    /* Past this many standard deviations, fewer than one coupling in 2^127 is expected. */
    double reach = 14 * sqrt((double)P) / 2, couplings = model_couplings(model);
    for (size_t first = 0; first <= P; first += group) {
        size_t last = MIN(first + group - 1, P);
        double sum = 0;
        for (size_t odd = first; odd <= last; odd++)
            sum += fabs((double)odd - (double)P / 2) <= reach ? theory_binomial(P, odd) : 0;
        sum *= couplings;
        series_add(series, mean_of((double)(first + last) / 2, P), sum >= 0.01 ? sum : NAN);
    }
}

static void add_thresholds(Chart *chart, const Sight *sight, size_t P)
{
    Model model = sight->facts->model;
    /* At a→1 the line goes just inside the bar at T = 1. */
    double a = model_strict(model) ? 1 - bar_width(P, 1) / 2 : fraction_value(model.a);
    g_autofree char *label =
        model_strict(model) ? g_strdup("a→1") : g_strdup_printf("a=%s", number_compact(a).text);
    chart_moment(chart, a, ROLE_ACCENT, label);
    if (a > 0)
        chart_moment(chart, -a, ROLE_ACCENT, NULL);
    if (sight->facts->noise > 0)
        chart_moment(chart, theory_noisy_mean(model.m, sight->facts->noise), ROLE_THEORY,
                     "(1−2ε)^m");
}

static void draw(const Sight *sight, Rect area)
{
    const Histogram *histogram = histogram_in(sight);
    Model model = sight->facts->model;
    size_t P = histogram->P, group = P / (size_t)MAX(area.width - 8, 1) + 1;
    Axis counts = {0, fmax(model_couplings(model), 10), SCALE_LOG_ZERO, TICKS_WHOLE, NULL};
    double reach = 1 + fmax(bar_width(P, group) / 2, 0.03);
    g_autoptr(Chart) chart = timeline_plain(sight, (Axis){-reach, reach, .label = "T"}, counts);
    add_expectation(chart_series(chart, SERIES_LINE, ROLE_THEORY, "chance"), model, P, group);
    add_all(chart, sight, group);
    if (marks_truth(sight))
        add_true(chart, histogram, group);
    add_thresholds(chart, sight, P);
    chart_draw(chart, sight->canvas, area);
}

/* While a slow one is being counted, the last one stays, and has to say that it is old. */
static char *retitle(const Sight *sight)
{
    size_t P = histogram_in(sight)->P;
    return P == sight->facts->P ? NULL : g_strdup_printf("T back at P=%s", number_exact(P).text);
}

static char *value(const Sight *sight)
{
    const Histogram *histogram = histogram_in(sight);
    int64_t P = (int64_t)histogram->P, cut = model_cut(sight->facts->model, histogram->P);
    Count passing = 0;
    for (int64_t odd = 0; odd <= P; odd++)
        passing += ABS(P - 2 * odd) >= cut ? histogram->all[odd] : 0;
    return g_strdup_printf("%s pass", number_count(passing).text);
}

static void legend(const Sight *sight, Pen *pen)
{
    if (sight_interactive(sight))
        pen_key(pen, ROLE_ACCENT, "[ ]", "move a");
}

const Panel panel_histogram = {
    .name = "histogram",
    .part = PART_HISTOGRAM,
    .title = "histogram of T",
    .retitle = retitle,
    .value = value,
    .draw = draw,
    .legend = legend,
    .explanation.shows =
        "Every coupling (a set of up to m bits) gets a score T: +1 if its bits sum to even in all "
        "the examples, −1 if always odd, near 0 if it is a coin toss. Bars count couplings, on a "
        "log scale.\n"
        "Junk forms a bell that narrows like 1/√P, while true checks stay at the right. The memory "
        "keeps what lies outside the threshold lines, so it has learned once the bell fits "
        "between them.",
    .explanation.formula = "T = (1/P) Σ ξ_i·ξ_j·…·ξ_l over the examples  (Eq. 2)\n"
                           "φ(T) = sign(T)·max(0, |T| − a)/(1 − a)  (Eq. 4)",
    .explanation.symbols = "ξ\tan example, with bit 0 written +1 and bit 1 written −1\n"
                           "φ, a\ta coupling's weight in the energy; the threshold\n"
                           "chance\tthe binomial that pure coin tosses would give (Eq. 15)\n"
                           "(1−2ε)^m\twhere true checks sit if each bit is flipped with chance ε",
};
