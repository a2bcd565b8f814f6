#include "plot/timeline.h"

#include <math.h>

double measure_k_hat(const Row *row)
{
    return row->learned.k_hat == SIZE_UNKNOWN ? NAN : (double)row->learned.k_hat;
}

static double count_value(Count count)
{
    return count == COUNT_UNKNOWN ? NAN : (double)count;
}

double measure_junk(const Row *row)
{
    return count_value(row->junk);
}

double measure_survivors(const Row *row)
{
    return count_value(row->learned.couplings);
}

double measure_train(const Row *row)
{
    return row->tested ? row->train_accuracy : NAN;
}

double measure_test(const Row *row)
{
    return row->tested ? row->test_accuracy : NAN;
}

static const Pins *pins_of(const Sight *sight)
{
    static const Pins none;
    const Pins *pins = snapshot_part(sight->snapshot, PART_PINS);
    return pins != NULL && sight->scene->pin_count > 0 ? pins : &none;
}

Axis timeline_axis(const Sight *sight)
{
    size_t end = MAX(sight->facts->horizon, 2);
    for (size_t i = 0; i < sight->scene->pin_count; i++)
        end = MAX(end, sight->scene->pins[i].P);
    if (sight->facts->long_run)
        return (Axis){1, (double)end, SCALE_LOG, TICKS_WHOLE, "examples P"};
    return (Axis){0, (double)end, SCALE_LINEAR, TICKS_WHOLE, "examples P"};
}

Chart *timeline_plain(const Sight *sight, Axis x, Axis y)
{
    Chart *chart = chart_new(x, y);
    chart_style(chart, (ChartStyle){.heavy = sight->scene->presenter});
    return chart;
}

Chart *timeline_new(const Sight *sight, Axis y)
{
    return timeline_plain(sight, timeline_axis(sight), y);
}

/* Adds the rows up to `last` to the series, unless that is NULL, and returns their peak. A value
 * that is missing leaves a gap. */
static double trace(Series *series, const Sight *sight, const Curve *curve, size_t last,
                    Measure measure)
{
    double peak = 0;
    for (size_t i = 0; curve != NULL && i < curve->count && curve->rows[i].P <= last; i++) {
        Row row = sight_row(sight, &curve->rows[i]);
        double value = measure(&row);
        peak = fmax(peak, value);
        if (series != NULL)
            series_add(series, (double)row.P, value);
    }
    return peak;
}

Series *timeline_add(Chart *chart, const Sight *sight, Measure measure, Role role,
                     const char *label)
{
    Series *series = chart_series(chart, SERIES_LINE, role, label);
    series->tipped = true;
    trace(series, sight, snapshot_curve(sight->snapshot), sight->facts->P, measure);
    return series;
}

void timeline_add_pins(Chart *chart, const Sight *sight, Measure measure)
{
    const Pins *pins = pins_of(sight);
    for (size_t i = 0; i < pins->count; i++) {
        Series *series = chart_series(chart, SERIES_LINE, ROLE_PIN, pins->labels[i]);
        series->tipped = true;
        series->mark = MARK_CIRCLE;
        trace(series, sight, pins->curves[i], SIZE_MAX, measure);
    }
}

double timeline_peak(const Sight *sight, Measure measure)
{
    const Pins *pins = pins_of(sight);
    double peak = trace(NULL, sight, snapshot_curve(sight->snapshot), sight->facts->P, measure);
    for (size_t i = 0; i < pins->count; i++)
        peak = fmax(peak, trace(NULL, sight, pins->curves[i], SIZE_MAX, measure));
    return peak;
}

void timeline_add_theory(Chart *chart, const Sight *sight, double (*theory)(Model model, size_t P),
                         const char *label)
{
    Series *series = chart_series(chart, SERIES_LINE, ROLE_THEORY, label);
    g_autoptr(GArray) times = times_until((size_t)timeline_axis(sight).max);
    for (guint i = 0; i < times->len; i++) {
        size_t P = g_array_index(times, size_t, i);
        series_add(series, (double)P, theory(sight->facts->model, P));
    }
}

void timeline_add_moment(Chart *chart, const Sight *sight, double P, const char *name)
{
    if (P < 1 || P > timeline_axis(sight).max)
        return;
    g_autofree char *label =
        g_strdup_printf("%s %s\ntheory", name, number_count((Count)round(P)).text);
    chart_moment(chart, P, ROLE_THEORY, label);
}

bool timeline_detailed(const Sight *sight, Rect area)
{
    return area.width >= 44 && area.height >= 10 && !sight->scene->presenter;
}

void timeline_draw(Chart *chart, const Sight *sight, Rect area)
{
    Row row;
    if (sight->scene->cursor != 0 && sight_reading(sight, &row))
        chart_cursor(chart, (double)row.P, NULL);
    Plot plot = chart_draw(chart, sight->canvas, area);
    if (sight->scene->view == VIEW_LEARNING)
        plot_targets(&plot, sight->canvas, "cursor", 1, sight->facts->P);
}

char *timeline_value(const Sight *sight, const Row *row, const char *format, ...)
{
    GString *value = g_string_new(NULL);
    if (sight->scene->cursor != 0)
        g_string_printf(value, "P=%zu: ", row->P);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(value, format, arguments);
    va_end(arguments);
    return g_string_free(value, false);
}
