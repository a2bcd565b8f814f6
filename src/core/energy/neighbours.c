/* A set through a chosen bit is that bit, a lower half and an upper half, whose signatures sum to
 * zero. A pivot moves up through the columns. Each upper half that starts at the pivot is looked up
 * among the lower halves that end before it, which are entered once for every chosen bit. So each
 * set is met once, and all the bits share the lookups.
 *
 * The top bits of the upper half's signature split the work into regions that fit the cache. */
#include "core/energy/neighbours.h"

#include "core/subsets.h"

#include <math.h>
#include <pthread.h>

enum { BATCH = NEIGHBOURS_BATCH, MAX_REGIONS = 64, FILTER_BITS_PER_CHAIN = 32, QUEUE = 64 };

typedef struct {
    size_t n, columns;
    const uint64_t *signatures; /* [columns] */
    const Bit *bits;
    size_t regions, shift;           /* a signature x lies in region x >> shift */
    Sets *columns_in;                /* [regions] */
    uint32_t chosen_in[MAX_REGIONS]; /* a mask over `bits` */

    size_t upper; /* the weight of an upper half */
    Sets *lowers; /* by their last bit */
    uint64_t *lower_keys;
    size_t room; /* for one region's entries */

    pthread_mutex_t lock; /* over the rest */
    size_t most;
    Sets *const *found;
    GError *failure;
} Search;

typedef struct {
    uint64_t key;
    uint32_t what; /* lower half · BATCH + chosen bit */
    uint32_t next; /* 0 ends a chain */
} Entry;

/* An upper half that the filter let through. */
typedef struct {
    uint64_t key;
    Bit bits[MAX_ORDER / 2];
} Upper;

typedef struct {
    const Search *search;
    size_t index;
    const Job *job;
    size_t count, chain_mask, filter_mask;
    Entry *entries;
    uint32_t *chains;
    uint64_t *filter;
    Upper half, queue[QUEUE];
    size_t queued;
    Sets *found[BATCH];
    GError *failure;
} Region;

static size_t region_bits(size_t columns, size_t depth)
{
    return MIN(CLAMP(g_bit_storage(columns), 6, 11) - 5, (depth + 1) / 2);
}

double neighbours_cost(const Examples *examples, size_t depth, double sets, const Job *job)
{
    size_t columns = examples->reduced.patterns->n;
    unsigned m = examples->reduced.model.m;
    double entries = subsets_estimate(columns, (m - 1) / 2) * BATCH;
    double bytes = 12 * entries + 2 * BATCH * sets * (16 + 4 * m);
    if (depth == 0 || depth > 64 || entries > 0x1p30 || !job_fits(job, bytes, "", NULL))
        return INFINITY;
    return 1e-9 * subsets_estimate(columns, m / 2) + 2e-8 * entries + 8e-8 * BATCH * sets;
}

static Set lower_half(const Search *search, size_t index)
{
    size_t weight = search->lowers->starts[1];
    return (Set){search->lowers->bits + index * weight, weight};
}

static bool crowded(GError **error)
{
    return fail(error, GROK_ERROR_REACH, "too many couplings hold one bit");
}

static bool enter(Region *region, size_t lower)
{
    const Search *search = region->search;
    uint64_t lower_key = search->lower_keys[lower];
    uint32_t chosen = search->chosen_in[lower_key >> search->shift ^ region->index];
    for (; chosen != 0; chosen &= chosen - 1) {
        if (++region->count == search->room)
            return crowded(&region->failure);
        unsigned i = bits_lowest(chosen);
        uint64_t key = lower_key ^ search->signatures[search->bits[i]];
        uint32_t *chain = &region->chains[key & region->chain_mask];
        region->entries[region->count] = (Entry){key, (uint32_t)lower * BATCH + i, *chain};
        *chain = (uint32_t)region->count;
        region->filter[(key & region->filter_mask) / 64] |= UINT64_C(1) << key % 64;
    }
    return true;
}

static bool emit(Region *region, const Upper *upper, uint32_t what)
{
    const Search *search = region->search;
    Set lower = lower_half(search, what / BATCH);
    Bit room[2][MAX_ORDER];
    Set others = set_sum(lower, (Set){upper->bits, search->upper}, room[0]);
    Set set = set_sum(others, (Set){&search->bits[what % BATCH], 1}, room[1]);
    if (set.weight < others.weight)
        return true; /* it held the bit already */
    set.weight -= set.bits[set.weight - 1] == search->n;
    Sets *found = region->found[what % BATCH];
    return found->count < search->most ? sets_add(found, set, &region->failure)
                                       : crowded(&region->failure);
}

/* Looks up the queued halves in stages, so that their waits for memory overlap. */
static bool flush(Region *region)
{
    const Entry *entries = region->entries;
    size_t count = region->queued;
    uint32_t firsts[QUEUE];
    region->queued = 0;
    for (size_t i = 0; i < count; i++) {
        firsts[i] = region->chains[region->queue[i].key & region->chain_mask];
        __builtin_prefetch(&entries[firsts[i]]);
    }
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(lower_half(region->search, entries[firsts[i]].what / BATCH).bits);
        __builtin_prefetch(&entries[entries[firsts[i]].next]);
    }
    for (size_t i = 0; i < count; i++) {
        const Upper *upper = &region->queue[i];
        for (size_t e = firsts[i]; e != 0; e = entries[e].next) {
            if (entries[e].key == upper->key && !emit(region, upper, entries[e].what))
                return false;
        }
    }
    return true;
}

static bool look_up(Region *region, uint64_t key)
{
    region->queue[region->queued] = region->half;
    region->queue[region->queued++].key = key;
    return region->queued < QUEUE || flush(region);
}

/* Tries as the half's last bit each column from `start` on that takes it into the region. */
static bool look_up_last(Region *region, Bit start, uint64_t key)
{
    const Search *search = region->search;
    const uint64_t *signatures = search->signatures;
    const uint64_t *filter = region->filter;
    size_t mask = region->filter_mask;
    Set columns = sets_at(search->columns_in, key >> search->shift ^ region->index);
    for (size_t i = columns.weight; i-- > 0 && columns.bits[i] >= start;) {
        uint64_t whole = key ^ signatures[columns.bits[i]];
        if (G_UNLIKELY(bits_get(filter, whole & mask))) {
            region->half.bits[search->upper - 1] = columns.bits[i];
            if (!look_up(region, whole))
                return false;
        }
    }
    return true;
}

/* Looks up each way of completing the half's first `chosen` bits from `start` on. */
static bool look_up_above(Region *region, size_t chosen, Bit start, uint64_t key)
{
    const Search *search = region->search;
    if (chosen == search->upper)
        return key >> search->shift != region->index || look_up(region, key);
    if (chosen + 1 == search->upper)
        return look_up_last(region, start, key);
    for (Bit bit = start; bit < search->columns; bit++) {
        region->half.bits[chosen] = bit;
        if (!look_up_above(region, chosen + 1, bit + 1, key ^ search->signatures[bit]))
            return false;
    }
    return !job_cancelled(region->job);
}

static bool sweep(Region *region)
{
    const Search *search = region->search;
    if (search->upper == 0)
        return enter(region, 0) && look_up_above(region, 0, 0, 0) && flush(region);
    size_t entered = 0;
    for (Bit pivot = 0; pivot < search->columns && !job_cancelled(region->job); pivot++) {
        for (; entered < search->lowers->count; entered++) {
            Set lower = lower_half(search, entered);
            if (lower.weight > 0 && lower.bits[lower.weight - 1] >= pivot)
                break;
            if (!enter(region, entered))
                return false;
        }
        region->half.bits[0] = pivot;
        if (!look_up_above(region, 1, pivot + 1, search->signatures[pivot]) || !flush(region))
            return false;
    }
    return true;
}

static bool hand_over(Search *search, Region *region)
{
    for (size_t i = 0; i < BATCH; i++) {
        if (search->found[i]->count + region->found[i]->count > search->most)
            return crowded(&region->failure);
        for (size_t j = 0; j < region->found[i]->count; j++) {
            if (!sets_add(search->found[i], sets_at(region->found[i], j), &region->failure))
                return false;
        }
    }
    return true;
}

static bool search_region(void *context, size_t index, const Job *worker)
{
    Search *search = context;
    size_t chains = (size_t)1 << MIN(g_bit_storage(search->room / 2), search->shift);
    size_t places = MAX(64, chains * FILTER_BITS_PER_CHAIN);
    Region region = {search, index, worker, .chain_mask = chains - 1, .filter_mask = places - 1};
    for (size_t i = 0; i < BATCH; i++)
        region.found[i] = sets_new();
    bool swept = (region.entries = alloc_large(search->room, sizeof(Entry), &region.failure)) &&
                 (region.chains = alloc_large(chains, sizeof(uint32_t), &region.failure)) &&
                 (region.filter = alloc_large(places / 64, sizeof(uint64_t), &region.failure)) &&
                 sweep(&region);
    pthread_mutex_lock(&search->lock);
    bool done = swept && hand_over(search, &region);
    if (search->failure == NULL)
        search->failure = g_steal_pointer(&region.failure);
    pthread_mutex_unlock(&search->lock);
    g_clear_error(&region.failure);
    g_free(region.entries);
    g_free(region.chains);
    g_free(region.filter);
    for (size_t i = 0; i < BATCH; i++)
        sets_free(region.found[i]);
    return done;
}

/* Lists each way of choosing the half's first `left` bits below `end`, by their last bit. */
static bool list_lowers(Search *search, Bit *half, size_t weight, size_t left, Bit end,
                        uint64_t key)
{
    if (left == 0) {
        search->lower_keys[search->lowers->count] = key;
        return sets_add(search->lowers, (Set){half, weight}, &search->failure);
    }
    for (Bit bit = 0; bit < end; bit++) {
        half[left - 1] = bit;
        if (!list_lowers(search, half, weight, left - 1, bit, key ^ search->signatures[bit]))
            return false;
    }
    return true;
}

/* Finds the sets with this many bits besides the chosen one. */
static bool find_weight(Search *search, size_t others, const Job *job, GError **error)
{
    size_t lower = others / 2;
    size_t halves = (size_t)subsets_count(search->columns, lower);
    g_autofree uint64_t *keys = alloc_large(halves, sizeof *keys, error);
    if (keys == NULL)
        return false;
    g_autoptr(Sets) lowers = sets_new();
    search->upper = others - lower;
    search->lowers = lowers;
    search->lower_keys = keys;
    search->room = 2 * halves * BATCH / search->regions + 4 * (size_t)BATCH;
    Bit half[MAX_ORDER];
    Job shared = *job;
    if (subsets_estimate(search->columns, search->upper) < 1e6)
        shared.threads = 1; /* starting one would take longer */
    if (list_lowers(search, half, lower, lower, (Bit)search->columns, 0))
        job_for(&shared, search->regions, search_region, search, NULL);
    if (search->failure == NULL)
        return job_continues(job, error);
    g_propagate_error(error, search->failure);
    return false;
}

static Sets *columns_by_region(const Search *search, GError **error)
{
    g_autoptr(Sets) regions = sets_new();
    for (size_t bit = 0; bit < search->columns; bit++) {
        Bit region = (Bit)(search->signatures[bit] >> search->shift);
        if (!sets_add(regions, (Set){&region, 1}, error))
            return NULL;
    }
    return sets_transpose(regions, search->regions, error);
}

bool neighbours_find(const Examples *examples, size_t depth, const Bit bits[NEIGHBOURS_BATCH],
                     size_t most, Sets *const found[NEIGHBOURS_BATCH], const Job *job,
                     GError **error)
{
    const Problem *reduced = &examples->reduced;
    g_autoptr(Patterns) differences = examples_differences(reduced->patterns, depth + 1, error);
    if (differences == NULL)
        return false;
    size_t top = region_bits(differences->n, depth);
    Search search = {reduced->model.n,
                     differences->n,
                     differences->data,
                     bits,
                     .regions = (size_t)1 << top,
                     .shift = depth - top,
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .most = most,
                     .found = found};
    g_autoptr(Sets) columns_in = search.columns_in = columns_by_region(&search, error);
    if (columns_in == NULL)
        return false;
    for (size_t i = 0; i < BATCH; i++)
        search.chosen_in[search.signatures[bits[i]] >> search.shift] |= UINT32_C(1) << i;
    job_stage(job, "testing unseen words");
    for (size_t others = (reduced->model.m - 1) % 2; others < reduced->model.m; others += 2) {
        if (!find_weight(&search, others, job, error))
            return false;
    }
    return true;
}
