/* The paper's figures and some that it lacks, computed afresh. A new figure is one file in
 * plot/figures and one row in figure.c. */
#pragma once

#include "app/run/study.h"
#include "plot/chart.h"
#include "plot/picture.h"

/* What a figure is asked to compute. */
typedef struct {
    Settings settings;    /* the figure's own, with the user's over them */
    const Source *source; /* for those settings */
    size_t trials;
    const GArray *times; /* the user's -P, or NULL */
    const Job *job;
} Order;

/* The user's last P, if there is one. */
size_t order_last_time(const Order *order, size_t otherwise);

/* P, or the end of the file if that comes first. */
size_t order_within(const Order *order, size_t P);

enum { MAX_PLATE_CHARTS = 4 };

/* A figure that is no chart. The plate owns `data`. */
typedef struct {
    Painter paint;
    void *data;
    GDestroyNotify free;
} Drawing;

/* A computed figure: a grid of charts, or else a drawing. */
typedef struct {
    char *title;
    GString *csv;
    size_t count, columns;
    Chart *charts[MAX_PLATE_CHARTS];
    char *headings[MAX_PLATE_CHARTS];

    Drawing drawing;
} Plate;

typedef struct {
    const char *name;
    const char *summary;
    const char *settings; /* NAME=VALUE ... */
    size_t trials;        /* by default */
    int width, height;    /* of a page, in cells */
    bool (*compute)(const Order *order, Plate *plate, GError **error);
} Figure;

extern const Figure figure_tanner, figure_random, figure_descents, figure_latents, figure_grokking,
    figure_scaling, figure_thresholds, figure_verdicts, figure_noise;

/* Ends with NULL. */
extern const Figure *const figures[];

Plate *plate_new(void);
void plate_free(Plate *plate);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plate, plate_free)

/* A Painter; the context is the plate. */
void plate_paint(Canvas *canvas, Rect area, const void *context);

/* For figures. Adds a chart, and takes it over. */
void plate_add(Plate *plate, Chart *chart, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* "(3,4) code, n = 80, k = 20", for g_free; and "a → 1" or "a = 0.2". */
char *plate_subject(const Source *source);
Number plate_threshold(Model model);

/* Runs the order's trials with these settings, and adds them to the plate's CSV with n, m, a and
 * the noise. `times` gives way to the user's, and is taken over. */
GPtrArray *plate_study(Plate *plate, const Order *order, const Settings *settings, GArray *times,
                       unsigned measures, GError **error);

/* A line of measurements, with a mark on each. */
Series *plate_measured(Chart *chart, Role role, Mark mark, const char *label);

/* The mean of one of a Trial's milestones; NAN unless every trial reached it. */
double mean_milestone(const GPtrArray *trials, size_t offset);
#define MEAN_MILESTONE(trials, field) mean_milestone(trials, offsetof(Trial, field))
