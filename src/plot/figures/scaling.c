/* The transition's place and width against log₂n, which tests the conjecture of Eq. 19. */
#include "core/theory.h"
#include "plot/figure.h"

#include <math.h>

enum { SHORTEST = 64 };

typedef struct {
    Series *onset, *half_way, *last_junk, *asymptotic, *finite, *rise, *whole;
} Lines;

static void add_length(const Lines *lines, const GPtrArray *trials)
{
    const Trial *first = trials->pdata[0];
    double x = log2((double)first->model.n);
    double onset = MEAN_MILESTONE(trials, onset);
    double half_way = MEAN_MILESTONE(trials, half_way);
    double last_junk = MEAN_MILESTONE(trials, last_junk);
    size_t estimate = theory_transition(first->model, first->k);
    if (estimate == 0 &&
        model_strict(first->model)) /* too small to grok, so there is no transition to measure */
        onset = half_way = last_junk = NAN;
    series_add(lines->asymptotic, x, theory_asymptotic_transition(first->model));
    series_add(lines->finite, x, estimate > 0 ? (double)estimate : NAN);
    series_add(lines->onset, x, onset);
    series_add(lines->half_way, x, half_way);
    series_add(lines->last_junk, x, last_junk);
    series_add(lines->rise, x, half_way - onset);
    series_add(lines->whole, x, last_junk + 1 - onset);
}

/* The order's own length is the longest. */
static bool compute(const Order *order, Plate *plate, GError **error)
{
    const Source *source = order->source;
    if (!source_resizable(source))
        return fail(error, GROK_ERROR_INPUT,
                    "this figure varies n, so it needs a drawn code, such as 3,4");
    Axis x = {log2((double)MIN(SHORTEST, source->length)) - 0.3, log2((double)source->length) + 0.3,
              .ticks = TICKS_WHOLE, .label = "log₂n"};
    Chart *place = chart_new(x, (Axis){.label = "examples P"});
    Chart *width = chart_new(x, (Axis){.label = "examples"});
    plate_add(plate, place, "place");
    plate_add(plate, width, "width");
    chart_style(place, (ChartStyle){.legend = true});
    Lines lines;
    lines.asymptotic = chart_series(place, SERIES_LINE, ROLE_THEORY, "(m−1)log₂n, Eq. 19");
    lines.finite = chart_series(place, SERIES_LINE, ROLE_THEORY, "theory: junk = k − P");
    lines.finite->stroke = STROKE_DASHED;
    lines.last_junk = plate_measured(place, ROLE_JUNK, MARK_DIAMOND, "last junk");
    lines.half_way = plate_measured(place, ROLE_DATA, MARK_DISC, "half-way");
    lines.onset = plate_measured(place, ROLE_TRUE, MARK_SQUARE, "onset");
    lines.last_junk->kind = lines.half_way->kind = lines.onset->kind = SERIES_MARKS;
    lines.whole = plate_measured(width, ROLE_JUNK, MARK_DIAMOND, "onset to no junk");
    lines.rise = plate_measured(width, ROLE_DATA, MARK_DISC, "onset to half-way");

    for (size_t n = MIN(SHORTEST, source->length); n < 2 * source->length; n *= 2) {
        Settings settings = order->settings;
        settings.n = MIN(n, source->length);
        if (source->shape.bit_degree > 0)
            settings.n = regular_nearest_length(source->shape, settings.n);
        g_autoptr(GPtrArray) trials =
            plate_study(plate, order, &settings, NULL, MEASURE_MILESTONES, error);
        if (trials == NULL)
            return false;
        add_length(&lines, trials);
    }
    plate->title = g_strdup_printf("The transition against length: %s, mean of %zu trials",
                                   source->name, order->trials);
    return true;
}

const Figure figure_scaling = {
    "scaling", "the transition's place and width, from n = 64 up to -n", "n=4096", 20, 110, 28,
    compute,
};
