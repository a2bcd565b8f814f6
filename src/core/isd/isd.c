#include "core/isd/isd.h"

#include "core/isd/walks.h"
#include "core/subsets.h"

#include <math.h>

/* An estimate may spend about this many word operations on finding the rank. */
static const double ESTIMATE_WORK = 2e8;

static const double REDUCE_WORD_SECONDS = 0.15e-9;
static const double SET_SECONDS = 200e-9;

/* A set that survives at some time survives at every earlier one. */
static size_t earliest_time(const Query *query)
{
    return query->times[query->sets_from];
}

static double reduce_seconds(size_t n, size_t P, size_t rank)
{
    return (double)P * (double)(rank + 64) * (double)bits_words(n) * REDUCE_WORD_SECONDS;
}

/* The differences, their reduction and its transpose, and two tableaus. */
static double search_bytes(const Query *query, size_t rank)
{
    size_t n = query->problem->patterns->n;
    return (double)n * (double)earliest_time(query) / 8 + 4 * tableau_bytes(n, rank) +
           (harvest_spans(query) ? span_bytes(n) : 0);
}

/* Lemma B.4: how many sets of the columns, of either parity, would survive by chance. */
static double junk(size_t columns, size_t rank, unsigned weight)
{
    double sets = 0;
    for (unsigned w = 1; w <= weight; w++)
        sets += subsets_estimate(columns, w);
    return ldexp(sets, -(int)rank);
}

/* Whether every set wanted holds the last column, and no twin can stand in for it. */
static bool aims(const Query *query, const Columns *columns)
{
    return query->through != NULL && columns->count > 0 &&
           columns->bits[columns->count - 1] == *query->through;
}

/* The rank of the differences, from as many patterns as are cheap to reduce. If those are still
 * independent, the rest are taken to be so too. */
static size_t estimate_rank(const Query *query, const Columns *columns, const Job *job)
{
    size_t sampled = columns->differences->count + 1;
    g_autoptr(Tableau) tableau = tableau_new(columns, job, NULL);
    if (tableau != NULL && tableau->rank + 8 < sampled)
        return tableau->rank;
    size_t rank = tableau == NULL ? 1 : tableau->rank;
    return MIN(rank + earliest_time(query) - sampled, columns->count);
}

/* Beside the junk, a code has about as many checks as the kernel has dimensions. Sets drawn at
 * random span it once they have touched every bit. */
static Outlook outlook_at(const Query *query, const Columns *columns, size_t rank, unsigned weight)
{
    bool aimed = aims(query, columns);
    double checks = aimed ? 1 : (double)(columns->count - rank);
    double n = (double)columns->n;
    return (Outlook){rank, weight, aimed, checks + junk(columns->count, rank, weight - aimed),
                     harvest_spans(query) ? n * log(n + 1) : INFINITY};
}

/* Where junk abounds, lighter sets than the heaviest allowed may span it sooner. */
static Outlook best_outlook(const Query *query, const Columns *columns, size_t rank)
{
    Outlook best = outlook_at(query, columns, rank, harvest_weight(query));
    double least = INFINITY;
    for (Outlook next = best; next.sets > 2 * next.enough;
         next = outlook_at(query, columns, rank, next.weight - 1)) {
        double seconds = walks_seconds(query, columns, next);
        if (seconds < least) {
            best = next;
            least = seconds;
        }
    }
    return best;
}

static double cost(const Query *query, const Job *job)
{
    if (!model_strict(query->problem->model) || query->counts != NULL || query->sets == SETS_NONE)
        return INFINITY;
    size_t n = query->problem->patterns->n;
    size_t P = earliest_time(query);
    size_t sampled = MIN(P, (size_t)sqrt(ESTIMATE_WORK / (double)bits_words(n)));
    g_autoptr(Columns) columns = columns_new(query, sampled, NULL);
    if (columns == NULL)
        return INFINITY;
    size_t rank = estimate_rank(query, columns, job);
    Outlook outlook = best_outlook(query, columns, rank);
    double listed = outlook.sets + columns_twin_sets(columns, outlook.weight);
    if (columns->twin_count > 0)
        listed += junk(columns->count + columns->twin_count, rank, outlook.weight - outlook.aimed);
    double kept = MIN(listed, 2 * outlook.enough);
    if (search_bytes(query, rank) + kept * HARVEST_SET_BYTES > (double)job->memory)
        return INFINITY;
    return reduce_seconds(n, P, rank) + kept * SET_SECONDS + walks_seconds(query, columns, outlook);
}

/* The dimension of the space that the survivors lie in: the kernel, without the clamp, or at even
 * m its even part. */
static size_t full_rank(const Query *query, const Columns *columns, const Tableau *tableau)
{
    bool constant = columns->constant != BIT_NONE;
    size_t kernel = tableau->slots + columns->twin_count + constant;
    bool has_odd = constant || tableau_has_odd(tableau);
    if (query->problem->model.clamped)
        return kernel - 1;
    if (query->problem->model.m % 2 == 0)
        return kernel - has_odd;
    return has_odd ? kernel : 0;
}

static bool search(const Query *query, const Columns *columns, Tableau *tableau, Harvest *harvest,
                   const Job *job, GError **error)
{
    unsigned weight = harvest_weight(query);
    if (tableau->slots == 0 || weight < COLUMNS_LIGHTEST)
        return true;
    if (aims(query, columns)) {
        if (tableau->place_of[*query->through] < tableau->rank)
            return true; /* no other columns add up to it */
        tableau_aim(tableau);
        if (!walks_run(query, columns, tableau, weight, harvest, job, error))
            return false;
        tableau_release(tableau);
        weight = harvest_room(harvest); /* for the other half of a disjoint union */
    } else {
        unsigned lighter = best_outlook(query, columns, tableau->rank).weight;
        if (lighter < weight && !walks_run(query, columns, tableau, lighter, harvest, job, error))
            return false;
    }
    return weight == 0 || !harvest_open(harvest) ||
           walks_run(query, columns, tableau, weight, harvest, job, error);
}

static bool run(const Query *query, Sink sink, const Job *job, GError **error)
{
    job_stage(job, "searching information sets");
    g_autoptr(Columns) columns = columns_new(query, earliest_time(query), error);
    g_autoptr(Tableau) tableau = columns == NULL ? NULL : tableau_new(columns, job, error);
    if (tableau == NULL || !job_fits(job, search_bytes(query, tableau->rank), "the search", error))
        return false;
    g_autoptr(Harvest) harvest =
        harvest_new(query, columns, full_rank(query, columns, tableau), sink, job, error);
    return harvest != NULL && search(query, columns, tableau, harvest, job, error) &&
           harvest_sound(harvest, error) && job_continues(job, error);
}

const Finder finder_information_sets = {"information sets", false, cost, run};
