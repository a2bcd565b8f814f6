#include "core/matching/pass.h"

#include "core/matching/bucket.h"
#include "core/subsets.h"

#include <math.h>

enum {
    BUCKET_ITEMS = 4096,
    MAX_BUCKET_BITS = 24,
    SHARED_ITEMS = 50000, /* from here threads pay */
    ITEM_BYTES = 2 * sizeof(Item) + sizeof(uint32_t),
};

typedef struct {
    unsigned high, low; /* the sizes of the halves */
    bool two_sided;
    unsigned bucket_bits;
    double items, heads, tails;
    double room;                       /* items that a bucket of even size needs */
    double shared_bytes, thread_bytes; /* the latter without its items */
} Plan;

/* A bucket should fit the cache, yet be large enough to repay a visit to every head, and more so
 * when each visit reaches into a long table of tails. */
static unsigned bucket_bits(const Pass *pass, const Plan *plan, const Job *job)
{
    size_t depth = pass->sets == SETS_NONE ? pass->signatures->count : pass->sets_depth;
    double cached = CLAMP(plan->tails / 16, BUCKET_ITEMS, 4 * BUCKET_ITEMS);
    double items = MAX(4 * plan->heads, MIN(cached, (double)job->memory / 1024));
    /* A span needs sets from many buckets; where they abound, small buckets reach it sooner. */
    if (pass->sets == SETS_SPANNING && ldexp(plan->items, -(int)depth) > 1)
        items /= 16;
    double wanted = floor(log2(MAX(1, plan->items / items)));
    return (unsigned)MIN(wanted, (double)MIN(depth, MAX_BUCKET_BITS));
}

static Plan plan_pass(const Pass *pass, const Job *job)
{
    size_t n = pass->signatures->n;
    Plan plan = {.high = pass->weight - pass->weight / 2, .low = pass->weight / 2};
    plan.two_sided = plan.high != plan.low || pass->target != NULL;
    for (unsigned side = 0; side <= plan.two_sided; side++) {
        unsigned size = side == 0 ? plan.high : plan.low;
        plan.items += subsets_estimate(n, size);
        plan.heads += halves_heads(n, size);
        plan.tails += halves_tails(n, size);
    }
    plan.bucket_bits = bucket_bits(pass, &plan, job);
    plan.room = ldexp(1.25 * plan.items, -(int)plan.bucket_bits) + 64;
    plan.shared_bytes =
        (plan.heads + plan.tails) * (18 + 2 * plan.high) + ldexp(32, (int)plan.bucket_bits);
    plan.thread_bytes = 4 * plan.heads + 16 * (double)pass->signatures->count +
                        4 * (double)bucket_tally_count((size_t)MIN(plan.room, INT32_MAX));
    return plan;
}

/* How many threads the budget has room for. */
static double threads_that_fit(const Plan *plan, const Job *job)
{
    if (plan->tails >= INT32_MAX || plan->room >= INT32_MAX)
        return 0;
    return floor(((double)job->memory - plan->shared_bytes) /
                 (plan->thread_bytes + ITEM_BYTES * plan->room));
}

double pass_cost(const Pass *pass, double share, const Job *job)
{
    Plan plan = plan_pass(pass, job);
    if (threads_that_fit(&plan, job) < 1)
        return INFINITY;
    double per_item = (plan.two_sided ? 2.5e-9 : 4e-9) * (plan.room > 1e5 ? 2 : 1);
    return 1e-6 + 1e-8 * (plan.heads + plan.tails) + per_item * MAX(plan.room, share * plan.items);
}

typedef struct {
    Match match;
    Plan plan;
    Bucket *buckets;   /* [threads] */
    double most_items; /* that one thread may hold */
    Count *sizes;      /* [2][2^bucket_bits]: high and low halves */
    bool *postponed;   /* [2^bucket_bits]: too large for one thread's share of the memory */
    bool catching_up;
} Sweep;

static void release_items(Bucket *bucket)
{
    g_clear_pointer(&bucket->items, g_free);
    g_clear_pointer(&bucket->tallies, g_free);
    bucket->room = 0;
}

static bool grow(Bucket *bucket, const Sweep *sweep)
{
    size_t room = (size_t)MIN(MAX(sweep->plan.room, 2 * (double)bucket->room), sweep->most_items);
    if (room <= bucket->room)
        return false;
    release_items(bucket);
    bucket->items = g_try_new(Item, 2 * room);
    bucket->tallies = g_try_new(uint32_t, room + bucket_tally_count(room));
    if (bucket->items == NULL || bucket->tallies == NULL)
        return false;
    bucket->spare = bucket->items + room;
    bucket->high.owners = bucket->low.owners = bucket->tallies + bucket_tally_count(room);
    bucket->room = room;
    return true;
}

static bool gather(Bucket *bucket, size_t index)
{
    bucket->high.bucket = bucket->low.bucket = index;
    halves_gather(&bucket->high, bucket->items, bucket->room, bucket->job->path);
    bucket->low.first = bucket->low.end = bucket->high.end;
    if (bucket->high.end != SIZE_UNKNOWN && match_two_sided(bucket->match))
        halves_gather(&bucket->low, bucket->items, bucket->room, bucket->job->path);
    return bucket->low.end != SIZE_UNKNOWN;
}

static bool is_finished(const Match *match)
{
    return !match->counting && !match_emits(match);
}

/* Consecutive buckets read neighbouring tails, which suits the cache. But their sets share linear
 * relations, so a search that stops once it spans them all is far shorter in a scattered order. */
static size_t scatter(size_t turn, unsigned bits)
{
    size_t index = turn * UINT64_C(0x9e3779b97f4a7c15) & bits_mask(bits, 0);
    return index ^ index >> (bits / 2 + 1);
}

static bool visit(void *context, size_t turn, const Job *worker)
{
    Sweep *sweep = context;
    bool spanning = sweep->match.sets == SETS_SPANNING;
    size_t index = spanning ? scatter(turn, sweep->plan.bucket_bits) : turn;
    if (sweep->catching_up && !sweep->postponed[index])
        return true;
    Bucket *bucket = &sweep->buckets[worker->slot];
    bucket->job = worker;
    while (!gather(bucket, index)) {
        if (job_cancelled(worker) || !grow(bucket, sweep)) {
            sweep->postponed[index] = true;
            return !sweep->catching_up;
        }
    }
    sweep->postponed[index] = false;
    sweep->sizes[index] = bucket->high.end;
    sweep->sizes[((size_t)1 << sweep->plan.bucket_bits) + index] =
        sweep->plan.two_sided ? bucket->low.end - bucket->low.first : bucket->high.end;
    bucket_collide(bucket);
    return !is_finished(&sweep->match);
}

static bool any_postponed(const Sweep *sweep)
{
    for (size_t index = 0; index < (size_t)1 << sweep->plan.bucket_bits; index++) {
        if (sweep->postponed[index])
            return !is_finished(&sweep->match);
    }
    return false;
}

static bool visit_all(Sweep *sweep, const Job *job, GError **error)
{
    const Plan *plan = &sweep->plan;
    double share = ((double)job->memory - plan->shared_bytes) / job->threads;
    sweep->most_items = MIN((share - plan->thread_bytes) / ITEM_BYTES, INT32_MAX);
    return job_for(job, (size_t)1 << plan->bucket_bits, visit, sweep, error);
}

/* Buckets that did not fit beside the others get all the memory in turn. */
static bool catch_up(Sweep *sweep, const Job *job, GError **error)
{
    if (!any_postponed(sweep))
        return true;
    for (unsigned slot = 0; slot < job->threads; slot++)
        release_items(&sweep->buckets[slot]);
    Job alone = *job;
    alone.threads = 1;
    sweep->catching_up = true;
    return visit_all(sweep, &alone, error) &&
           (!any_postponed(sweep) ||
            fail(error, GROK_ERROR_REACH,
                 "so many bits agree on the first patterns that matching them needs more than "
                 "--memory allows"));
}

/* Depths within a bucket come from its thread; shallower ones from the sizes of the buckets. */
static void sum_pairs(const Sweep *sweep, unsigned threads, Count *pairs)
{
    size_t depths = sweep->match.signatures->count + 1;
    Count total = 0;
    for (size_t depth = depths; depth-- > sweep->plan.bucket_bits;) {
        for (unsigned slot = 0; slot < threads; slot++)
            total += sweep->buckets[slot].parted[depth];
        pairs[depth] = total;
    }
    Count *highs = sweep->sizes;
    Count *lows = highs + ((size_t)1 << sweep->plan.bucket_bits);
    for (size_t depth = sweep->plan.bucket_bits; depth-- > 0;) {
        size_t half = (size_t)1 << depth;
        pairs[depth] = 0;
        for (size_t s = 0; s < half; s++) {
            highs[s] += highs[s + half];
            lows[s] += lows[s + half];
            pairs[depth] += highs[s] * (lows[s] - !sweep->plan.two_sided);
        }
    }
}

static bool sweep_buckets(Sweep *sweep, Count *pairs, const Job *job, GError **error)
{
    Match *match = &sweep->match;
    size_t n = match->signatures->n;
    size_t high_heads = (size_t)subsets_count(n, sweep->plan.high / 2);
    size_t low_heads = (size_t)subsets_count(n, sweep->plan.low / 2);
    size_t head_count = high_heads + (sweep->plan.two_sided ? low_heads : 0);
    g_autofree uint32_t *starts = alloc_large(job->threads * head_count, sizeof *starts, error);
    if (starts == NULL)
        return false;
    g_autofree Bucket *buckets = sweep->buckets = g_new(Bucket, job->threads);
    for (unsigned slot = 0; slot < job->threads; slot++) {
        buckets[slot] = (Bucket){
            .match = match,
            .high = {.halves = match->high, .starts = starts + slot * head_count},
            .low = {.halves = match->low, .starts = starts + slot * head_count + high_heads},
            .parted = g_new0(Count, match->signatures->count + 1),
        };
    }
    bool done = visit_all(sweep, job, error) && catch_up(sweep, job, error);
    if (done && pairs != NULL)
        sum_pairs(sweep, job->threads, pairs);
    for (unsigned slot = 0; slot < job->threads; slot++) {
        release_items(&buckets[slot]);
        g_free(buckets[slot].parted);
    }
    return done;
}

bool pass_run(Pass *pass, Count *pairs, const Job *job, GError **error)
{
    Plan plan = plan_pass(pass, job);
    double threads = threads_that_fit(&plan, job);
    if (threads < 1) {
        return fail(error, GROK_ERROR_REACH,
                    "matching sets of %u bits needs more than --memory allows", pass->weight);
    }
    Job shared = *job;
    shared.threads = plan.items < SHARED_ITEMS ? 1 : (unsigned)MIN(threads, MAX(1, job->threads));

    const Patterns *signatures = pass->signatures;
    uint64_t offset = pass->target == NULL ? 0 : pass->target[0];
    g_autoptr(Halves) high = halves_new(signatures, plan.high, 0, plan.bucket_bits, job, error);
    g_autoptr(Halves) low =
        high == NULL || !plan.two_sided
            ? NULL
            : halves_new(signatures, plan.low, offset, plan.bucket_bits, job, error);
    if (high == NULL || (plan.two_sided && low == NULL))
        return false;
    g_autofree Count *sizes = alloc_large((size_t)2 << plan.bucket_bits, sizeof *sizes, error);
    g_autofree bool *postponed = g_new0(bool, (size_t)1 << plan.bucket_bits);
    Sweep sweep = {
        .match = {signatures, pass->target, high, plan.two_sided ? low : high, plan.bucket_bits,
                  pairs != NULL, pass->sets, pass->sets_depth, pass->sink, pass->sets == SETS_NONE},
        .plan = plan,
        .sizes = sizes,
        .postponed = postponed,
    };
    if (sizes == NULL || !sweep_buckets(&sweep, pairs, &shared, error))
        return false;
    if (!match_emits(&sweep.match))
        pass->sets = SETS_NONE;
    return true;
}
