/* The histogram while P is small, by the MacWilliams identity. For a choice u of k patterns, the
 * sum over all sets of their spin product in the XOR of those patterns depends only on that word's
 * weight. If W(k) totals this over the choices, the histogram's generating function is
 *
 *     2^-P Σ_k W(k) (1-z)^k (1+z)^(P-k).
 *
 * The arithmetic is modulo 2^128, which the result times 2^P stays below. */
#include "core/histogram/methods.h"
#include "core/macwilliams.h"
#include "core/scan/grid.h"
#include "core/walsh.h"

#include <math.h>
#include <string.h>

/* Seconds on one core. */
static const double PER_CHOICE = 1.6e-9, PER_CLASS = 2e-9;

enum { MAX_P = 48, LEAST_DEPTH = 12 };

/* One transform gives the weights for every choice among the first `depth` patterns. */
typedef struct {
    const Patterns *patterns;
    size_t P, depth;
    const size_t *places; /* [2^depth]: where the classes of a choice's k start */
    int32_t *overlaps;    /* [threads][2^depth] */
    uint64_t *classes;    /* [threads][P + 1][n + 1]: the choices, by k and by weight */
} Choices;

static size_t depth_for(size_t n, size_t P)
{
    return MIN(P, MAX(LEAST_DEPTH, g_bit_storage(n) + 1));
}

static size_t class_count(size_t n, size_t P)
{
    return (P + 1) * (n + 1);
}

static double thread_bytes(size_t n, size_t P)
{
    return (double)(class_count(n, P) * sizeof(uint64_t) + (sizeof(int32_t) << depth_for(n, P)));
}

/* `later` is the choice among the other patterns. */
CPU_INLINE void classify_body(const Choices *choices, uint64_t later, unsigned slot)
{
    size_t n = choices->patterns->n;
    size_t size = (size_t)1 << choices->depth;
    int32_t *overlaps = choices->overlaps + slot * size;
    memset(overlaps, 0, size * sizeof *overlaps);
    for (size_t bit = 0; bit < n; bit++) {
        uint64_t signature = *patterns_column(choices->patterns, bit);
        overlaps[signature & (size - 1)] +=
            bits_count(signature >> choices->depth & later) & 1 ? -1 : 1;
    }
    walsh_transform(overlaps, size);
    uint64_t *classes =
        choices->classes + slot * class_count(n, choices->P) + bits_count(later) * (n + 1);
    for (size_t u = 0; u < size; u++)
        classes[choices->places[u] + (n - (size_t)overlaps[u]) / 2]++;
}
CPU_VARIANTS(classify, (const Choices *choices, uint64_t later, unsigned slot),
             (choices, later, slot))

static bool classify_piece(void *choices, size_t later, const Job *worker)
{
    classify[worker->path](choices, later, worker->slot);
    return true;
}

/* Adds total·(1-z)^k (1+z)^(P-k) to the polynomial `sum`. */
static void add_term(Count total, size_t k, size_t P, Count *sum)
{
    Count term[MAX_P + 1] = {total};
    for (size_t factor = 0; factor < P; factor++) {
        for (size_t j = factor + 1; j > 0; j--)
            term[j] += factor < k ? -term[j - 1] : term[j - 1];
    }
    for (size_t j = 0; j <= P; j++)
        sum[j] += term[j];
}

double histogram_transform_cost(const Problem *problem, size_t P, const Job *job)
{
    size_t n = problem->patterns->n;
    if (P > MAX_P || ldexp(model_couplings(problem->model) + 2, (int)P) >= 0x1p127 ||
        thread_bytes(n, P) > (double)job->memory)
        return INFINITY;
    return ldexp(PER_CHOICE, (int)P) + PER_CLASS * (double)class_count(n + P * P, P);
}

bool histogram_transform(const Problem *problem, size_t P, Count *bins, const Job *job,
                         GError **error)
{
    size_t n = problem->patterns->n;
    size_t depth = depth_for(n, P);
    double room = MIN((double)job->memory / thread_bytes(n, P), job->threads);
    Job crew = grid_crew(job, (unsigned)room, histogram_transform_cost(problem, P, job));
    g_autofree int32_t *overlaps = g_new(int32_t, (size_t)crew.threads << depth);
    g_autofree uint64_t *classes =
        alloc_large(crew.threads * class_count(n, P), sizeof *classes, error);
    g_autofree size_t *places = g_new0(size_t, (size_t)1 << depth);
    for (size_t u = 1; u < (size_t)1 << depth; u++)
        places[u] = places[u & (u - 1)] + n + 1;
    Choices choices = {problem->patterns, P, depth, places, overlaps, classes};
    if (classes == NULL ||
        !job_for(&crew, (size_t)1 << (P - depth), classify_piece, &choices, error))
        return false;

    g_autofree Count *by_weight = macwilliams_sums(n, problem->model.m);
    Count sum[MAX_P + 1] = {0};
    for (size_t k = 0; k <= P; k++) {
        Count total = 0;
        for (size_t slot = 0; slot < crew.threads; slot++) {
            for (size_t weight = 0; weight <= n; weight++)
                total +=
                    by_weight[weight] * classes[slot * class_count(n, P) + k * (n + 1) + weight];
        }
        add_term(total, k, P, sum);
    }
    for (size_t odd = 0; odd <= P; odd++)
        bins[odd] += sum[odd] >> P;
    bins[0] -= problem->model.m % 2 == 0; /* the empty set */
    return true;
}
