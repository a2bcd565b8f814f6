/* One axis of a chart: where a value falls on it, and where its ticks go. */
#pragma once

#include "io/number.h"

typedef enum {
    SCALE_LINEAR,
    SCALE_LOG,
    SCALE_LOG_ZERO, /* logarithmic from 1 up, with room below that for 0; `min` is ignored */
} Scale;

typedef enum {
    TICKS_DECIMAL,
    TICKS_WHOLE,   /* never between two integers */
    TICKS_PERCENT, /* 0.5 reads 50% */
    TICKS_NONE,    /* no ticks and no axis line, so a chart with two such axes is a sparkline */
} TickStyle;

typedef struct {
    double min, max; /* if equal, a chart fits the range to its series */
    Scale scale;
    TickStyle ticks;
    const char *label; /* or NULL; shortened to its last word, or left out, when room is scarce */
} Axis;

/* 0 at the low end and 1 at the high one, running on beyond both; and the inverse. */
double axis_fraction(const Axis *axis, double value);
double axis_value(const Axis *axis, double fraction);

/* Sets the range to round values that cover low .. high. */
void axis_fit(Axis *axis, double low, double high);

enum { MAX_TICKS = 16 };

typedef struct {
    size_t count;
    double values[MAX_TICKS]; /* ascending */
    Number labels[MAX_TICKS];
} Ticks;

/* The finest round ticks that are at least `gap` apart, as a fraction of the axis. Only 0 and
 * 1 on a log axis may be closer, down to 0.6 of that. */
Ticks axis_ticks(const Axis *axis, double gap);
