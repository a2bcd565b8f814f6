#include "core/isd/bias.h"

#include <math.h>

/* With priorities, a bit's tickets go as the square of its priority. */
static const double MEAN_TICKETS = 12;
static const double MAX_TICKETS = 256;

/* A leader stands for its twins too. */
static double *leader_priorities(const Columns *columns, size_t count, const double *priority)
{
    g_autofree double *pooled = g_new0(double, columns->n);
    for (size_t i = 0; i < count; i++)
        pooled[columns->bits[i]] = priority[columns->bits[i]];
    for (size_t i = 0; i < columns->twin_count; i++) {
        Twin twin = columns->twins[i];
        if (twin.leader != columns->constant)
            pooled[twin.leader] += priority[twin.bit];
    }
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += pooled[columns->bits[i]];
    double *priorities = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        priorities[i] = total > 0 ? pooled[columns->bits[i]] / total : 1 / (double)count;
    return priorities;
}

Bias *bias_new(const Columns *columns, size_t count, const double *priority)
{
    Bias *bias = g_new(Bias, 1);
    *bias = (Bias){.count = count,
                   .bits = columns->bits,
                   .tickets = g_new(size_t, count),
                   .in_basis = g_new0(size_t, columns->n)};
    double squares = 0;
    if (priority != NULL) {
        bias->priorities = leader_priorities(columns, count, priority);
        for (size_t i = 0; i < count; i++)
            squares += bias->priorities[i] * bias->priorities[i];
    }
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        double part = bias->priorities == NULL ? 0 : pow(bias->priorities[i], 2) / squares;
        bias->tickets[i] = (size_t)CLAMP(part * MEAN_TICKETS * (double)count + 0.5, 1, MAX_TICKETS);
        total += bias->tickets[i];
    }
    bias->urn.tickets = g_new(Bit, total);
    for (size_t i = 0; i < count; i++) {
        for (size_t ticket = 0; ticket < bias->tickets[i]; ticket++)
            bias->urn.tickets[bias->urn.count++] = bias->bits[i];
    }
    return bias;
}

Bias *bias_for_gaps(const Columns *columns, size_t count, const size_t *degrees)
{
    enum { MAX_DEGREE = 63 };
    size_t having[MAX_DEGREE + 1] = {0};
    for (size_t i = 0; i < count; i++)
        having[MIN(degrees[columns->bits[i]], MAX_DEGREE)]++;
    size_t full = MAX_DEGREE; /* the degree that a tenth of the bits reach: junk inflates the top */
    for (size_t above = having[full]; full > 1 && 10 * above < count;)
        above += having[--full];
    g_autofree double *gaps = g_new0(double, columns->n);
    for (size_t i = 0; i < count; i++)
        gaps[columns->bits[i]] = (double)(full - MIN(full, degrees[columns->bits[i]]));
    return bias_new(columns, count, gaps);
}

void bias_free(Bias *bias)
{
    if (bias == NULL)
        return;
    g_free(bias->urn.tickets);
    g_free(bias->priorities);
    g_free(bias->tickets);
    g_free(bias->in_basis);
    g_free(bias);
}

/* In a long walk a bit's odds of being in the basis go as its tickets. Newton's method finds the
 * factor at which the basis is full. */
double bias_expected_share(const Bias *bias, size_t rank)
{
    if (bias->priorities == NULL)
        return (double)rank / (double)bias->count;
    double factor = (double)rank / (double)bias->urn.count;
    double share = 0;
    for (int step = 0; step < 6; step++) {
        double filled = 0;
        double slope = 0;
        share = 0;
        for (size_t i = 0; i < bias->count; i++) {
            double out = 1 / (1 + factor * (double)bias->tickets[i]);
            filled += 1 - out;
            slope += (double)bias->tickets[i] * out * out;
            share += bias->priorities[i] * (1 - out);
        }
        factor += ((double)rank - filled) / slope;
    }
    return share;
}

void bias_record(Bias *bias, const Bit *basis, size_t rank)
{
    bias->walks++;
    for (size_t row = 0; row < rank; row++)
        bias->in_basis[basis[row]]++;
}

/* The mean of the `weight` lowest counts. */
static double lowest_count(const Bias *bias, unsigned weight)
{
    size_t lowest[MAX_ORDER + 1];
    size_t held = 0;
    for (size_t i = 0; i < bias->count; i++) {
        size_t count = bias->in_basis[bias->bits[i]];
        size_t at = held;
        for (; at > 0 && lowest[at - 1] > count; at--)
            lowest[at] = lowest[at - 1];
        lowest[at] = count;
        held = MIN(held + 1, weight);
    }
    double sum = 0;
    for (size_t i = 0; i < held; i++)
        sum += (double)lowest[i];
    return sum / (double)held;
}

double bias_measured_share(const Bias *bias, size_t rank, unsigned weight)
{
    double walks = (double)bias->walks;
    if (bias->priorities != NULL) {
        double share = 0;
        for (size_t i = 0; i < bias->count; i++)
            share += bias->priorities[i] * (double)bias->in_basis[bias->bits[i]] / walks;
        return share;
    }
    /* Among equals the lowest counts fall about z deviations short by luck alone, which Wilson's
     * upper limit allows for. */
    double z2 = 2 * log(MAX(1, (double)bias->count / weight));
    double low = lowest_count(bias, weight);
    double limit = (low + z2 / 2 + sqrt(z2 * (low * (1 - low / walks) + z2 / 4))) / (walks + z2);
    return MIN(limit, bias_expected_share(bias, rank));
}
