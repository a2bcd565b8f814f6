#include "core/isd/walks.h"

#include "core/isd/bias.h"
#include "core/isd/plan.h"

#include <math.h>
#include <pthread.h>

enum {
    FEWEST_WALKS = 24, /* fewer would not show that some bits are seldom in the basis */
    ROUND_WALKS = 4096,
};

static const double SIGHTING_SECONDS = 60e-9;
static const double MAX_SECONDS = 86400;

typedef struct {
    const Tableau *start;
    Tableau **tableaus; /* one for each thread */
    Bias *bias;
    Plan plan;
    unsigned weight;
    RngKey key;
    size_t first; /* the number of the round's first walk */

    pthread_mutex_t lock; /* guards the rest, and the bias's record */
    Harvest *harvest;
    GArray *waiting[ROUND_WALKS]; /* results that came before their turn */
    size_t taken;                 /* walks harvested, in all rounds */
    size_t idle;                  /* how many of the latest brought nothing */
} Walks;

static Sought sought_in(const Bias *bias, size_t rank, unsigned weight)
{
    return (Sought){rank, bias->count - rank, (unsigned)MIN(weight, rank + 1),
                    bias_expected_share(bias, rank)};
}

static double patience(Plan plan, Sought sought, const Bias *bias)
{
    return MAX(plan_patience(plan, sought), bias->priorities == NULL ? FEWEST_WALKS : 1);
}

double walks_seconds(const Query *query, const Columns *columns, size_t rank, bool aimed,
                     double sets, double enough)
{
    if (rank + aimed >= columns->count)
        return 0;
    g_autoptr(Bias) bias = bias_new(query, columns, columns->count - aimed);
    Sought sought = sought_in(bias, rank, harvest_weight(query) - aimed);
    Plan plan = plan_choose(sought);
    double chance = plan_chance(plan, sought);
    double walks = sets > 2 * enough ? ceil(enough / sets / chance)
                                     : log(1 + sets) / chance + patience(plan, sought, bias);
    return walks * (plan.seconds + sets * chance * SIGHTING_SECONDS);
}

static bool hand_in(Walks *walks, size_t index, const Tableau *tableau, GArray *found)
{
    pthread_mutex_lock(&walks->lock);
    bias_record(walks->bias, tableau->bit_at, tableau->rank);
    walks->waiting[index] = found;
    for (size_t turn = walks->taken - walks->first;
         turn < ROUND_WALKS && walks->waiting[turn] != NULL; turn++) {
        g_autoptr(GArray) result = g_steal_pointer(&walks->waiting[turn]);
        walks->idle = harvest_add(walks->harvest, result) ? 0 : walks->idle + 1;
        walks->taken++;
    }
    bool open = harvest_open(walks->harvest);
    pthread_mutex_unlock(&walks->lock);
    return open;
}

static bool walk(void *context, size_t index, const Job *worker)
{
    Walks *walks = context;
    Tableau *tableau = walks->tableaus[worker->slot];
    Rng rng = rng_stream(walks->key, RNG_SEARCH, walks->first + index);
    tableau_copy(tableau, walks->start);
    GArray *found = plan_walk(walks->plan, tableau, walks->bias->urn, walks->weight, &rng, worker);
    return hand_in(walks, index, tableau, found);
}

/* Each round is just long enough to end the search if it brings nothing. With j sets left to find,
 * that happens with at most the miss probability to the power j. */
static bool run_rounds(Walks *walks, Sought sought, const Job *job, GError **error)
{
    while (harvest_open(walks->harvest)) {
        double left = patience(walks->plan, sought, walks->bias) - (double)walks->idle;
        if (left <= 0)
            break;
        if (left * walks->plan.seconds > MAX_SECONDS) {
            return fail(error, GROK_ERROR_REACH,
                        "a search for sets of %u bits would take over a day: some bits vary too "
                        "little on these patterns",
                        walks->weight);
        }
        walks->first = walks->taken;
        if (!job_for(job, (size_t)MIN(left, ROUND_WALKS), walk, walks, error))
            return false;
        sought.share = bias_measured_share(walks->bias, sought.rank, sought.weight);
    }
    return harvest_sound(walks->harvest, error) && job_continues(job, error);
}

bool walks_run(const Query *query, const Columns *columns, const Tableau *start, unsigned weight,
               Harvest *harvest, const Job *job, GError **error)
{
    g_autoptr(Bias) bias = bias_new(query, columns, start->rank + start->slots);
    Sought sought = sought_in(bias, start->rank, weight - (start->target != BIT_NONE));
    Job team = *job;
    double room = (double)job->memory / 2 / tableau_bytes(columns->count, start->rank);
    team.threads = (unsigned)CLAMP(room, 1, job->threads);
    g_autoptr(GPtrArray) tableaus = g_ptr_array_new_with_free_func((GDestroyNotify)tableau_free);
    while (tableaus->len < team.threads) {
        Tableau *tableau = tableau_new_like(start, error);
        if (tableau == NULL)
            return false;
        g_ptr_array_add(tableaus, tableau);
    }
    Walks walks = {.start = start,
                   .tableaus = (Tableau **)tableaus->pdata,
                   .bias = bias,
                   .plan = plan_choose(sought),
                   .weight = weight,
                   .key = query->key,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .harvest = harvest};
    bool done = run_rounds(&walks, sought, &team, error);
    for (size_t i = 0; i < ROUND_WALKS; i++) {
        if (walks.waiting[i] != NULL)
            g_array_unref(walks.waiting[i]);
    }
    return done;
}
