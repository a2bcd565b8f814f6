/* A set through a chosen bit is that bit, a lower half and an upper half, whose signatures sum to
 * zero. A pivot moves up through the columns. Each upper half that starts at the pivot is looked up
 * among the lower halves that end before it, which are entered once for every chosen bit. So each
 * set is met once, and all the bits share the lookups. A set then votes on each word, in the poll
 * of the last depth that it reaches.
 *
 * The top bits of the upper half's signature split the work into regions that fit the cache. */
#include "core/energy/neighbours.h"

#include "core/energy/poll.h"
#include "core/subsets.h"

#include <math.h>
#include <string.h>

enum {
    BATCH = NEIGHBOURS_BATCH,
    DEPTHS = NEIGHBOURS_MAX_DEPTH + 1,
    HELD_SHIFT = NEIGHBOURS_MAX_DEPTH,
    MAX_REGIONS = 64,
    FILTER_BITS_PER_CHAIN = 32,
    QUEUE = 256,
};

/* A column, or a sum of columns. */
typedef struct {
    uint64_t key; /* the signature, and above it which chosen bits it holds */
    uint64_t odd; /* the words in which Πτ is -1 */
} Sum;

typedef struct {
    Sum sum;
    uint32_t next; /* 0 ends a chain */
} Entry;

typedef struct Search Search;

/* One thread's work on one region at a time. */
typedef struct {
    Search *search;
    size_t index;
    size_t count, room;
    Entry *entries;
    uint32_t *chains;
    uint64_t *filter;
    Sum queue[QUEUE]; /* upper halves that the filter let through */
    size_t queued;
    const Job *job;
    Poll polls[DEPTHS][BATCH]; /* by the last depth that a set reaches, and its chosen bit */
} Region;

struct Search {
    size_t count, depth;
    const Sum *columns; /* [count] */
    Sum chosen[BATCH];
    size_t regions, shift;           /* see region_of */
    const Sets *bits_in;             /* [regions] */
    const Sum *columns_in;           /* in the order of bits_in->bits */
    uint32_t chosen_in[MAX_REGIONS]; /* a mask over `chosen` */

    size_t lower, upper; /* the weights of the halves */
    size_t chain_mask, filter_mask;
    Region *slots;
    atomic_llong allowance; /* of sets; negative once the search has given up */
};

static size_t region_bits(size_t columns, size_t depth)
{
    return MIN(CLAMP(g_bit_storage(columns), 6, 11) - 5, (depth + 1) / 2);
}

double neighbours_cost(const Examples *examples, size_t depth, double sets, const Job *job)
{
    size_t columns = examples->reduced.patterns->n;
    unsigned m = examples->reduced.model.m;
    double entries = subsets_estimate(columns, (m - 1) / 2) * BATCH;
    if (depth == 0 || depth >= DEPTHS || entries > 0x1p30 || sets > 0x1p26 ||
        m * log2((double)columns) > 125 || !job_fits(job, 12 * entries, "", NULL))
        return INFINITY;
    return 1e-4 + 1e-9 * subsets_estimate(columns, m / 2) + 2e-8 * entries + 8e-9 * BATCH * sets;
}

static Sum plus(Sum a, Sum b)
{
    return (Sum){a.key ^ b.key, a.odd ^ b.odd};
}

static size_t region_of(const Search *search, Sum sum)
{
    return sum.key >> search->shift & (search->regions - 1);
}

static bool goes_on(const Region *region)
{
    return region->search->allowance >= 0 && !job_cancelled(region->job);
}

static bool make_room(Region *region)
{
    size_t room = MAX(2 * region->room, region->search->chain_mask + 1 + BATCH);
    bool fits = room <= UINT32_MAX && room <= region->job->memory / sizeof(Entry);
    Entry *entries = fits ? g_try_renew(Entry, region->entries, room) : NULL;
    if (entries == NULL) {
        region->search->allowance = -1;
        return false;
    }
    region->entries = entries;
    region->room = room;
    return true;
}

/* Enters a lower half with each chosen bit that it lacks and that takes it into the region. */
static void enter(Region *region, Sum lower)
{
    const Search *search = region->search;
    uint64_t chosen = search->chosen_in[region_of(search, lower) ^ region->index];
    if (region->count + BATCH >= region->room && !make_room(region))
        return;
    for (chosen &= ~(lower.key >> HELD_SHIFT); chosen != 0; chosen &= chosen - 1) {
        Sum sum = {lower.key & bits_mask(HELD_SHIFT, 0), lower.odd};
        sum = plus(sum, search->chosen[bits_lowest(chosen)]);
        uint32_t *chain = &region->chains[sum.key & search->chain_mask];
        region->entries[++region->count] = (Entry){sum, *chain};
        *chain = (uint32_t)region->count;
        size_t place = sum.key & search->filter_mask;
        region->filter[place / 64] |= UINT64_C(1) << place % 64;
    }
}

/* Enters each way of adding `left` columns before `end`. */
static void enter_below(Region *region, size_t left, Bit end, Sum sum)
{
    if (left == 0)
        enter(region, sum);
    for (Bit bit = 0; left > 0 && bit < end; bit++)
        enter_below(region, left - 1, bit, plus(sum, region->search->columns[bit]));
}

/* Follows all the queued halves' chains a link at a time, so that their waits for memory overlap
 * and no branch hangs on the length of a chain. */
CPU_INLINE void flush_body(Region *region)
{
    Search *search = region->search;
    const Entry *entries = region->entries;
    Sum *queue = region->queue;
    uint64_t alive = bits_mask(search->depth, 0);
    uint32_t links[QUEUE];
    for (size_t i = 0; i < region->queued; i++) {
        links[i] = region->chains[queue[i].key & search->chain_mask];
        __builtin_prefetch(&entries[links[i]]);
    }
    long long sets = 0;
    for (size_t count = region->queued, left = 0; count > 0; count = left) {
        left = 0;
        for (size_t i = 0; i < count; i++) {
            Entry entry = entries[links[i]];
            Sum set = plus(entry.sum, queue[i]);
            uint64_t chosen = (entry.sum.key & set.key) >> HELD_SHIFT;
            if ((set.key & alive) == 0 && chosen != 0) {
                size_t reach = bits_lowest(set.key | UINT64_C(1) << HELD_SHIFT);
                poll_vote(&region->polls[reach][bits_lowest(chosen)], set.odd);
                sets++;
            }
            __builtin_prefetch(&entries[entry.next]);
            queue[left] = queue[i];
            links[left] = entry.next;
            left += entry.next != 0;
        }
    }
    region->queued = 0;
    search->allowance -= sets;
}
CPU_VARIANTS(flush, (Region * region), (region))

/* Queues `sum` plus each of these columns, if it may have a partner. */
static void look_up(Region *region, Sum sum, const Sum *columns, size_t count)
{
    const uint64_t *filter = region->filter;
    size_t mask = region->search->filter_mask;
    for (size_t first = 0; first < count; first += QUEUE / 2) {
        size_t queued = region->queued;
        for (size_t i = first; i < MIN(count, first + QUEUE / 2); i++) {
            region->queue[queued] = plus(sum, columns[i]);
            queued += bits_get(filter, (sum.key ^ columns[i].key) & mask);
        }
        if ((region->queued = queued) >= QUEUE / 2)
            flush[region->job->path](region);
    }
}

/* Looks up each way of adding `left` columns from `start` on. firsts[r] is a place in region r's
 * columns that is not past `start`. */
static void look_up_above(Region *region, size_t left, Bit start, Sum sum, size_t *firsts)
{
    const Search *search = region->search;
    size_t other = region_of(search, sum) ^ region->index;
    if (left == 0) {
        look_up(region, sum, &(Sum){0, 0}, other == 0);
    } else if (left == 1) {
        size_t end = search->bits_in->starts[other + 1];
        while (firsts[other] < end && search->bits_in->bits[firsts[other]] < start)
            firsts[other]++;
        look_up(region, sum, search->columns_in + firsts[other], end - firsts[other]);
    } else {
        size_t later[MAX_REGIONS] = {0};
        for (size_t r = 0; r < search->regions; r++) {
            while (firsts[r] < search->bits_in->starts[r + 1] &&
                   search->bits_in->bits[firsts[r]] < start)
                firsts[r]++;
            later[r] = firsts[r];
        }
        for (Bit bit = start; bit < search->count && goes_on(region); bit++)
            look_up_above(region, left - 1, bit + 1, plus(sum, search->columns[bit]), later);
    }
}

static bool sweep(void *context, size_t index, const Job *worker)
{
    Search *search = context;
    Region *region = &search->slots[worker->slot];
    region->index = index;
    region->job = worker;
    region->count = 0;
    memset(region->chains, 0, (search->chain_mask + 1) * sizeof *region->chains);
    memset(region->filter, 0, bits_words(search->filter_mask + 1) * sizeof *region->filter);
    size_t firsts[MAX_REGIONS] = {0};
    memcpy(firsts, search->bits_in->starts, search->regions * sizeof *firsts);
    if (search->lower == 0)
        enter(region, (Sum){0, 0});
    if (search->upper == 0)
        look_up_above(region, 0, 0, (Sum){0, 0}, firsts);
    for (Bit pivot = 0; pivot < search->count && goes_on(region); pivot++) {
        if (search->upper > 0)
            look_up_above(region, search->upper - 1, pivot + 1, search->columns[pivot], firsts);
        flush[worker->path](region);
        if (search->lower > 0)
            enter_below(region, search->lower - 1, pivot, search->columns[pivot]);
    }
    return goes_on(region);
}

/* By depth reached, chosen bit and word: the sum of M·Πτ over the sets. */
typedef Wide Fields[DEPTHS][BATCH][64];

static void count_votes(const Region *region, Wide multiplicity, Fields fields)
{
    for (size_t depth = region->search->depth; depth < DEPTHS; depth++) {
        for (size_t i = 0; i < BATCH; i++) {
            const Poll *poll = &region->polls[depth][i];
            for (unsigned word = 0; poll->votes > 0 && word < 64; word++)
                fields[depth][i][word] += multiplicity * poll_margin(poll, word);
        }
    }
}

/* Adds the sets of this weight, the clamp included. */
static bool add_weight(Search *search, unsigned m, unsigned weight, Fields fields, const Job *job)
{
    search->lower = (weight - 1) / 2;
    search->upper = weight / 2;
    size_t entries = (size_t)subsets_count(search->count, search->lower) * BATCH / search->regions;
    size_t chains = (size_t)1 << MIN(g_bit_storage(entries), search->shift);
    size_t places = MIN(chains * FILTER_BITS_PER_CHAIN, (size_t)1 << search->shift);
    search->chain_mask = chains - 1;
    search->filter_mask = places - 1;
    Job shared = *job;
    if (subsets_estimate(search->count, search->upper) < 2e5)
        shared.threads = 1; /* starting one would take longer */
    g_autofree Region *slots = search->slots = g_new0(Region, shared.threads);
    bool done = true;
    for (Region *region = slots; region < slots + shared.threads; region++) {
        region->search = search;
        region->chains = g_try_new(uint32_t, chains);
        region->filter = g_try_new(uint64_t, bits_words(places));
        done = done && region->chains != NULL && region->filter != NULL;
    }
    done = done && job_for(&shared, search->regions, sweep, search, NULL) && search->allowance >= 0;
    for (Region *region = slots; region < slots + shared.threads; region++) {
        count_votes(region, (Wide)subsets_multiplicity(search->count, m, weight), fields);
        g_free(region->entries);
        g_free(region->chains);
        g_free(region->filter);
    }
    return done;
}

static void find_unstable(Neighbours *neighbours, Fields fields)
{
    for (size_t depth = DEPTHS; depth-- > neighbours->depth;) {
        neighbours->unstable[depth] = 0;
        for (size_t i = 0; i < BATCH; i++) {
            for (size_t word = 0; word < 64; word++) {
                neighbours->unstable[depth] |= (uint64_t)(fields[depth][i][word] < 0) << word;
                fields[depth - 1][i][word] += fields[depth][i][word];
            }
        }
    }
}

static Sum *list_columns(const Problem *reduced, const uint64_t *words)
{
    const Patterns *patterns = reduced->patterns;
    Sum *columns = g_new0(Sum, patterns->n);
    for (size_t bit = 0; bit < patterns->n; bit++) {
        uint64_t column = patterns_column(patterns, bit)[0];
        uint64_t first = -(column & 1);
        columns[bit].key = (column ^ first) >> 1 & bits_mask(MIN(patterns->count, DEPTHS) - 1, 0);
        columns[bit].odd = bit < reduced->model.n ? words[bit] ^ first : 0;
    }
    return columns;
}

static Sets *bits_by_region(const Search *search)
{
    g_autoptr(Sets) regions = sets_new();
    for (size_t bit = 0; bit < search->count; bit++) {
        Bit region = (Bit)region_of(search, search->columns[bit]);
        if (!sets_add(regions, (Set){&region, 1}, NULL))
            return NULL;
    }
    return sets_transpose(regions, search->regions, NULL);
}

bool neighbours_test(Neighbours *neighbours, const Examples *examples, const uint64_t *words,
                     size_t most, const Job *job)
{
    size_t count = examples->reduced.patterns->n;
    size_t top = region_bits(count, neighbours->depth);
    g_autofree Sum *columns = list_columns(&examples->reduced, words);
    Search search = {count,
                     neighbours->depth,
                     columns,
                     .regions = (size_t)1 << top,
                     .shift = neighbours->depth - top,
                     .allowance = (long long)MIN(BATCH * most, INT32_MAX)};
    for (size_t i = 0; i < BATCH; i++) {
        Sum *column = &columns[neighbours->bits[i]];
        uint64_t held = UINT64_C(1) << (HELD_SHIFT + i);
        search.chosen[i] = (Sum){(column->key & bits_mask(HELD_SHIFT, 0)) | held, column->odd};
        search.chosen_in[region_of(&search, *column)] |= UINT32_C(1) << i;
        column->key |= held;
    }
    g_autoptr(Sets) bits_in = bits_by_region(&search);
    if (bits_in == NULL)
        return false;
    g_autofree Sum *columns_in = g_new(Sum, count);
    for (size_t i = 0; i < count; i++)
        columns_in[i] = columns[bits_in->bits[i]];
    search.bits_in = bits_in;
    search.columns_in = columns_in;

    job_stage(job, "testing unseen words");
    g_autofree Fields *fields = g_new0(Fields, 1);
    unsigned m = examples->reduced.model.m;
    for (unsigned weight = 2 - m % 2; weight <= m; weight += 2) {
        if (!add_weight(&search, m, weight, *fields, job))
            return false;
    }
    find_unstable(neighbours, *fields);
    return true;
}
