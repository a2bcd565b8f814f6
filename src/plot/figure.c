#include "plot/figure.h"

#include "app/run/csv.h"

#include <math.h>

const Figure *const figures[] = {
    &figure_tanner,  &figure_random,     &figure_descents, &figure_latents, &figure_grokking,
    &figure_scaling, &figure_thresholds, &figure_verdicts, &figure_noise,   NULL,
};

size_t order_last_time(const Order *order, size_t otherwise)
{
    const GArray *times = order->times;
    return times == NULL ? otherwise : g_array_index(times, size_t, times->len - 1);
}

size_t order_within(const Order *order, size_t P)
{
    return MIN(P, source_most(order->source, &order->settings));
}

Plate *plate_new(void)
{
    Plate *plate = g_new0(Plate, 1);
    plate->csv = g_string_new(NULL);
    plate->columns = 2;
    return plate;
}

void plate_free(Plate *plate)
{
    if (plate == NULL)
        return;
    for (size_t i = 0; i < plate->count; i++) {
        chart_free(plate->charts[i]);
        g_free(plate->headings[i]);
    }
    if (plate->drawing.data != NULL)
        plate->drawing.free(plate->drawing.data);
    g_string_free(plate->csv, true);
    g_free(plate->title);
    g_free(plate);
}

void plate_paint(Canvas *canvas, Rect area, const void *context)
{
    const Plate *plate = context;
    Rect top = rect_cut_top(&area, 2);
    canvas_text(canvas, top.x + top.width / 2, top.y, ALIGN_CENTRE, ROLE_STRONG, plate->title);
    if (plate->drawing.data != NULL)
        plate->drawing.paint(canvas, area, plate->drawing.data);
    int columns = (int)MAX(1, MIN(plate->columns, plate->count));
    int rows = ((int)plate->count + columns - 1) / columns;
    for (int i = 0; i < (int)plate->count; i++) {
        Rect cell = {area.x + i % columns * (area.width / columns),
                     area.y + i / columns * (area.height / rows), area.width / columns - 2,
                     area.height / rows};
        if (*plate->headings[i] != '\0') {
            Rect line = rect_cut_top(&cell, 1);
            canvas_text(canvas, line.x + line.width / 2, line.y, ALIGN_CENTRE, ROLE_TEXT,
                        plate->headings[i]);
        }
        chart_draw(plate->charts[i], canvas, cell);
    }
}

void plate_add(Plate *plate, Chart *chart, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    plate->headings[plate->count] = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    plate->charts[plate->count++] = chart;
}

char *plate_subject(const Source *source)
{
    if (source->truth == NULL || source->code->checks->count == 0)
        return g_strdup_printf("%s, n = %zu", source->name, source->length);
    return g_strdup_printf("%s, n = %zu, k = %zu", source->name, source->length,
                           truth_k(source->truth));
}

Number plate_threshold(Model model)
{
    Number text = {"a → 1"};
    if (!model_strict(model))
        g_snprintf(text.text, sizeof text.text, "a = %s", csv_real(fraction_value(model.a)).text);
    return text;
}

GPtrArray *plate_study(Plate *plate, const Order *order, const Settings *settings, GArray *times,
                       unsigned measures, GError **error)
{
    g_autoptr(GArray) own = times;
    g_autoptr(Source) source = source_for(settings, order->source, order->job, error);
    GPtrArray *trials = source == NULL ? NULL
                                       : study_collect(source, settings, order->trials,
                                                       order->times != NULL ? order->times : own,
                                                       measures, order->job, error);
    if (trials == NULL)
        return NULL;
    Model model = source_model(source, settings);
    g_autofree char *noise = decimal_text(settings->noise);
    g_autofree char *tail = g_strdup_printf(",%zu,%u,%s,%s", source->length, model.m,
                                            csv_real(fraction_value(model.a)).text, noise);
    if (plate->csv->len == 0)
        csv_trial_header(plate->csv, measures, ",n,m,a,noise");
    for (guint i = 0; i < trials->len; i++)
        csv_trial(plate->csv, trials->pdata[i], measures, tail);
    return trials;
}

Series *plate_measured(Chart *chart, Role role, Mark mark, const char *label)
{
    Series *series = chart_series(chart, SERIES_LINE, role, label);
    series->marked = true;
    series->mark = mark;
    return series;
}

double mean_milestone(const GPtrArray *trials, size_t offset)
{
    double sum = 0;
    for (guint t = 0; t < trials->len; t++) {
        size_t P = G_STRUCT_MEMBER(size_t, trials->pdata[t], offset);
        sum += P == SIZE_UNKNOWN ? NAN : (double)P;
    }
    return sum / trials->len;
}
