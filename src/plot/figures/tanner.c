/* Figure 1: the Tanner graph around the first bit, unrolled into a tree of rings. */
#include "plot/figure.h"

#include <math.h>

enum { MOST_LEAVES = 150 };

typedef struct {
    const Sets *sides[2]; /* for each bit its checks, and for each check its bits */
    unsigned rings;
    Chart *chart;
    Series *edges, *nodes[2];
    GString *csv;
} Unrolling;

/* Ring 0 is the bit itself, odd rings are checks and even ones bits. A node shares out its own
 * sector of the circle among the neighbours that it was not reached from. */
static void grow(const Unrolling *patch, unsigned ring, Bit node, Bit parent, Point from,
                 double start, double width)
{
    double radius = pow((double)ring / patch->rings, 1.15);
    Point at = {radius * cos(start + width / 2), radius * sin(start + width / 2)};
    series_add(patch->nodes[ring % 2], at.x, at.y);
    if (ring > 0) {
        series_add(patch->edges, from.x, from.y);
        series_add(patch->edges, at.x, at.y);
        series_add(patch->edges, NAN, NAN);
        g_string_append_printf(patch->csv, "%u,%u,%u\n", ring, (ring % 2 ? parent : node) + 1,
                               (ring % 2 ? node : parent) + 1);
    }
    if (ring % 2 == 0 && ring <= 2) {
        g_autofree char *name = g_strdup_printf("%u", node + 1);
        chart_note(patch->chart, at, ROLE_TEXT, name);
    }
    Set next = sets_at(patch->sides[ring % 2], node);
    for (size_t i = 0; ring < patch->rings && i < next.weight; i++) {
        double sector = width / (double)(next.weight - (ring > 0));
        if (next.bits[i] != parent) {
            grow(patch, ring + 1, next.bits[i], node, at, start, sector);
            start += sector;
        }
    }
}

/* Without the true code, the one that the whole file teaches. */
static Sets *checks_to_draw(const Order *order, GError **error)
{
    if (order->source->code != NULL)
        return sets_copy(order->source->code->checks, error);
    g_autoptr(Run) run = run_new(order->source, &order->settings, 1, error);
    size_t P = run == NULL ? 0 : order_last_time(order, run_most(run));
    Learner *learner = run == NULL ? NULL : run_learner(run, P, order->job, error);
    return learner == NULL ? NULL : learner_basis(learner, P, order->job, error);
}

static bool compute(const Order *order, Plate *plate, GError **error)
{
    g_autoptr(Sets) checks = checks_to_draw(order, error);
    g_autoptr(Sets) holders =
        checks == NULL ? NULL : sets_transpose(checks, order->source->length, error);
    if (holders == NULL)
        return false;
    Bit centre = 0;
    while (centre < holders->count && sets_at(holders, centre).weight == 0)
        centre++;
    if (centre == holders->count)
        return fail(error, GROK_ERROR_INPUT, "there are no checks to draw");
    double edges = (double)checks->starts[checks->count];
    double fan = edges / (double)holders->count * (edges / (double)checks->count - 1);

    Axis side = {-1.06, 1.06, .ticks = TICKS_NONE};
    Unrolling patch = {{holders, checks},
                       fan * fan <= MOST_LEAVES ? 4 : 2,
                       chart_new(side, side),
                       .csv = plate->csv};
    patch.edges = chart_series(patch.chart, SERIES_LINE, ROLE_FAINT, NULL);
    patch.nodes[0] = chart_series(patch.chart, SERIES_MARKS, ROLE_STRONG, NULL);
    patch.nodes[1] = chart_series(patch.chart, SERIES_MARKS, ROLE_TRUE, NULL);
    patch.nodes[1]->mark = MARK_SQUARE;
    g_string_append(plate->csv, "ring,bit,check\n");
    grow(&patch, 0, centre, BIT_NONE, (Point){0, 0}, G_PI / 6, 2 * G_PI);
    plate_add(plate, patch.chart, "● bit    ■ check: its bits sum to an even number");
    g_autofree char *subject = plate_subject(order->source);
    plate->title = g_strdup_printf("A patch of the Tanner graph: %s", subject);
    return true;
}

const Figure figure_tanner = {"1", "a patch of the Tanner graph", "", 1, 64, 33, compute};
