#include "core/isd/walks.h"

#include "core/isd/bias.h"
#include "core/isd/plan.h"

#include <math.h>
#include <pthread.h>

enum {
    FEWEST_WALKS = 24, /* fewer would not show that some bits are seldom in the basis */
    MAX_ROUND = 1 << 20,
};

/* Lengths of rounds, in units of the mean wait for a given set. */
static const double OPENING_ROUND = 0.5;
static const double GAP_ROUND = 0.1;
static const double HEAD_START = 1.5; /* all of fill_gaps, typically */

static const double SIGHTING_SECONDS = 150e-9;

/* A search that could not be finished goes on only while it is fruitful: among much junk, it may
 * soon have all that is wanted. */
static const double TRIAL_SECONDS = 0.1;

typedef struct {
    const Tableau *start;
    Tableau **tableaus; /* one for each thread */
    Bias *bias;         /* of the current round */
    Plan plan;
    unsigned weight;
    RngKey key;
    size_t first; /* the number of the round's first walk */

    pthread_mutex_t lock; /* guards the rest, and the bias's record */
    Harvest *harvest;
    GArray **waiting; /* [the round's walks + 1]: results that came before their turn */
    size_t taken;     /* walks harvested, in all rounds */
    size_t idle;      /* how many of the latest brought nothing */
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

static bool unguided(const Query *query, bool aimed)
{
    return query->priority == NULL && !aimed;
}

double walks_seconds(const Query *query, const Columns *columns, Outlook outlook)
{
    if (outlook.rank + outlook.aimed >= columns->count)
        return 0;
    g_autoptr(Bias) bias = bias_new(columns, columns->count - outlook.aimed, query->priority);
    Sought sought = sought_in(bias, outlook.rank, outlook.weight - outlook.aimed);
    Plan plan = plan_choose(sought);
    double chance = plan_chance(plan, sought);
    double waits = unguided(query, outlook.aimed) ? HEAD_START : log(1 + outlook.sets);
    double walks = outlook.sets > 2 * outlook.enough
                       ? ceil(outlook.enough / outlook.sets / chance)
                       : waits / chance + patience(plan, sought, bias);
    return walks * (plan.seconds + outlook.sets * chance * SIGHTING_SECONDS);
}

static bool hand_in(Walks *walks, size_t index, const Tableau *tableau, GArray *found)
{
    pthread_mutex_lock(&walks->lock);
    bias_record(walks->bias, tableau->bit_at, tableau->rank);
    walks->waiting[index] = found;
    for (size_t turn = walks->taken - walks->first; walks->waiting[turn] != NULL; turn++) {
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

static bool run_round(Walks *walks, Bias *bias, double wanted, const Job *job, GError **error)
{
    double trial = ceil(TRIAL_SECONDS / walks->plan.seconds);
    bool endless = wanted * walks->plan.seconds > JOB_MAX_SECONDS;
    if (endless && (double)walks->idle >= trial) {
        return fail(error, GROK_ERROR_REACH,
                    "a search for sets of %u bits would take over a day on so few independent "
                    "patterns",
                    walks->weight);
    }
    size_t count = (size_t)(endless ? trial : MIN(ceil(wanted), MAX_ROUND));
    g_autofree GArray **waiting = g_new0(GArray *, count + 1);
    walks->waiting = waiting;
    walks->bias = bias;
    walks->first = walks->taken;
    bool done = job_for(job, count, walk, walks, error);
    for (size_t i = 0; i < count; i++) {
        if (waiting[i] != NULL)
            g_array_unref(waiting[i]);
    }
    return done;
}

/* A head start, which proves nothing: finds some of the sets, then looks where sets seem to be
 * missing for as long as each round brings more. */
static bool fill_gaps(Walks *walks, const Columns *columns, Bias *plain, double chance,
                      const Job *job, GError **error)
{
    if (!run_round(walks, plain, OPENING_ROUND / chance, job, error))
        return false;
    while (walks->idle < walks->taken - walks->first && harvest_open(walks->harvest)) {
        const size_t *degrees = harvest_degrees(walks->harvest);
        g_autoptr(Bias) gaps = bias_for_gaps(columns, plain->count, degrees);
        if (!run_round(walks, gaps, MAX(2, GAP_ROUND / chance), job, error))
            return false;
    }
    walks->idle = 0;
    return true;
}

/* Each round is just long enough to end the search if it brings nothing. With j sets left to find,
 * that happens with at most the miss probability to the power j. */
static bool exhaust(Walks *walks, Bias *bias, Sought sought, const Job *job, GError **error)
{
    while (harvest_open(walks->harvest)) {
        double left = patience(walks->plan, sought, bias) - (double)walks->idle;
        if (left <= 0)
            break;
        if (!run_round(walks, bias, left, job, error))
            return false;
        sought.share = bias_measured_share(bias, sought.rank, sought.weight);
    }
    return true;
}

bool walks_run(const Query *query, const Columns *columns, const Tableau *start, unsigned weight,
               Harvest *harvest, const Job *job, GError **error)
{
    g_autoptr(Bias) bias = bias_new(columns, start->rank + start->slots, query->priority);
    bool aimed = start->target != BIT_NONE;
    Sought sought = sought_in(bias, start->rank, weight - aimed);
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
                   .plan = plan_choose(sought),
                   .weight = weight,
                   .key = query->key,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .harvest = harvest};
    double chance = plan_chance(walks.plan, sought);
    if (unguided(query, aimed) && !fill_gaps(&walks, columns, bias, chance, &team, error))
        return false;
    return exhaust(&walks, bias, sought, &team, error);
}
