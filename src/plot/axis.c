#include "plot/axis.h"

#include <math.h>

/* Slack for rounding, when asking whether a round value is within a range. */
static const double SLACK = 1e-9;

/* The length, in decades, of the stretch from 0 to 1 on a log axis that shows zero. */
static double zero_stretch(const Axis *axis)
{
    return fmax(0.6, log10(fmax(axis->max, 1)) / 6);
}

/* The quantity that is linear along the axis. */
static double straighten(const Axis *axis, double value)
{
    if (axis->scale == SCALE_LINEAR)
        return value;
    if (axis->scale == SCALE_LOG_ZERO && value < 1)
        return (value - 1) * zero_stretch(axis);
    return value <= 0 ? -400 : log10(value);
}

static double low_end(const Axis *axis)
{
    return straighten(axis, axis->scale == SCALE_LOG_ZERO ? 0 : axis->min);
}

double axis_fraction(const Axis *axis, double value)
{
    double low = low_end(axis);
    return (straighten(axis, value) - low) / (straighten(axis, axis->max) - low);
}

double axis_value(const Axis *axis, double fraction)
{
    double low = low_end(axis);
    double straight = low + fraction * (straighten(axis, axis->max) - low);
    if (axis->scale == SCALE_LINEAR)
        return straight;
    if (axis->scale == SCALE_LOG_ZERO && straight < 0)
        return 1 + straight / zero_stretch(axis);
    return pow(10, straight);
}

/* The least of 1, 2 and 5 times a power of ten that is at least `least`; or 25%. */
static double round_step(const Axis *axis, double least)
{
    if (axis->ticks == TICKS_WHOLE)
        least = fmax(least, 1);
    if (axis->ticks == TICKS_PERCENT && least > 0.1 && least <= 0.25)
        return 0.25;
    double power = pow(10, floor(log10(least)));
    double ratio = least / power - SLACK;
    return power * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
}

void axis_fit(Axis *axis, double low, double high)
{
    if (!(low <= high))
        low = high = axis->scale == SCALE_LINEAR ? 0 : 1;
    if (axis->scale != SCALE_LINEAR) {
        axis->min = axis->scale == SCALE_LOG && low > 0 ? pow(10, floor(log10(low) + SLACK)) : 1;
        axis->max = fmax(pow(10, ceil(log10(fmax(high, axis->min)) - SLACK)), 10 * axis->min);
        return;
    }
    if (high - low <= fabs(high) * 1e-12)
        high = low + fmax(1, fabs(low) * 1e-3);
    double step = round_step(axis, (high - low) / 10);
    axis->min = step * floor(low / step + SLACK);
    axis->max = step * ceil(high / step - SLACK);
}

static void add_tick(Ticks *ticks, double value, Number label)
{
    if (ticks->count < MAX_TICKS) {
        ticks->values[ticks->count] = value;
        ticks->labels[ticks->count++] = label;
    }
}

static int decimals_of(double step)
{
    return (int)fmax(0, -floor(log10(step) + SLACK));
}

static Number linear_label(const Axis *axis, double value, double step)
{
    if (axis->ticks == TICKS_PERCENT) {
        Number label = number_fixed(100 * value, decimals_of(100 * step));
        g_strlcat(label.text, "%", sizeof label.text);
        return label;
    }
    /* Two significant digits tell the ticks apart only if the step is coarse. */
    double size = fmax(fabs(axis->min), fabs(axis->max));
    if (value == 0 || ((size >= 1e5 || size < 1e-3) && size <= 20 * step))
        return number_compact(value);
    return number_fixed(value, decimals_of(step));
}

static Ticks linear_ticks(const Axis *axis, double gap)
{
    Ticks ticks = {0};
    double low = fmin(axis->min, axis->max);
    double high = fmax(axis->min, axis->max);
    double step = round_step(axis, (high - low) * gap);
    double first = ceil(low / step - SLACK);
    for (int i = 0; i < MAX_TICKS && first + i <= high / step + SLACK; i++)
        add_tick(&ticks, (first + i) * step, linear_label(axis, (first + i) * step, step));
    return ticks;
}

static Number log_label(const Axis *axis, double value)
{
    if (axis->ticks == TICKS_PERCENT)
        return number_percent(value);
    bool plain = axis->max <= 5e4 && (axis->scale == SCALE_LOG_ZERO || axis->min >= 1e-3);
    long exponent = lround(log10(value));
    bool power = fabs(log10(value) - (double)exponent) < SLACK;
    if (plain || !power || exponent == 0 || exponent == 1)
        return number_compact(value);
    return number_power(10, exponent);
}

static Ticks log_ticks(const Axis *axis, double gap)
{
    static const int strides[] = {1, 2, 3, 4, 5, 6, 10, 15, 20, 30, 50, 100, 200, 400};
    static const double multiples[] = {1, 2, 5};
    double high = straighten(axis, axis->max);
    double apart = gap * (high - low_end(axis)); /* in decades */
    double low = low_end(axis);
    Ticks ticks = {0};
    if (axis->scale == SCALE_LOG_ZERO) {
        add_tick(&ticks, 0, number_compact(0));
        low = fmax(0, low + 0.6 * apart); /* 0 and 1 are short labels, and may stand closer */
    }
    size_t choice = 0;
    while (choice + 1 < G_N_ELEMENTS(strides) && strides[choice] < apart)
        choice++;
    int stride = strides[choice];
    size_t within = apart <= log10(2) && high - low <= 3.5 ? G_N_ELEMENTS(multiples) : 1;
    for (int decade = stride * (int)floor(low / stride); decade <= high + SLACK; decade += stride) {
        for (size_t i = 0; i < within; i++) {
            double value = multiples[i] * pow(10, decade);
            if (log10(value) >= low - SLACK && log10(value) <= high + SLACK)
                add_tick(&ticks, value, log_label(axis, value));
        }
    }
    return ticks;
}

/* For an axis too short for two round values: its ends, or just the high one. */
static Ticks end_ticks(const Axis *axis, double gap)
{
    Number (*label)(double) = axis->ticks == TICKS_PERCENT ? number_percent : number_compact;
    bool whole = axis->ticks == TICKS_WHOLE && axis->scale == SCALE_LINEAR;
    double low = whole ? ceil(axis->min) : axis_value(axis, 0);
    double high = whole ? floor(axis->max) : axis->max;
    Ticks ticks = {0};
    if (gap <= 1 && !g_str_equal(label(low).text, label(high).text))
        add_tick(&ticks, low, label(low));
    add_tick(&ticks, high, label(high));
    return ticks;
}

Ticks axis_ticks(const Axis *axis, double gap)
{
    if (axis->ticks == TICKS_NONE || !isfinite(axis_fraction(axis, axis->max)))
        return (Ticks){0};
    gap = fmax(gap, 1.0 / (MAX_TICKS - 1));
    Ticks ticks = axis->scale == SCALE_LINEAR ? linear_ticks(axis, gap) : log_ticks(axis, gap);
    return ticks.count >= 2 ? ticks : end_ticks(axis, gap);
}
