/* A set through a chosen bit is that bit, a lower half and an upper half, whose signatures sum to
 * zero. A pivot moves up through the columns. Each upper half that starts at the pivot is looked up
 * among the lower halves that end before it, which are entered once for every chosen bit. So each
 * set is met once, and all the bits share the lookups. */
#include "core/energy/neighbours.h"

#include "core/subsets.h"

#include <math.h>
#include <string.h>

/* The filter has at least 2^FILTER_SHIFT bits for each entry. */
enum { FILTER_SHIFT = 4 };

typedef struct {
    Model model;
    size_t columns, depth;
    const uint64_t *signatures; /* [columns] */
    const Bit *bits;
    size_t most;
    Sets *const *found;
    const Job *job;
    GError **error;
} Request;

/* Entry e > 0 is lower half e / BATCH - 1 with bit e % BATCH. */
typedef struct {
    const Request *request;
    size_t lower, upper; /* the halves' weights */
    size_t count;        /* lower halves so far */
    Bit *halves;         /* [count][lower] */
    uint64_t *keys;      /* [count], their signatures */
    uint64_t mask, chain_mask;
    uint64_t *filter;
    uint32_t *chains, *next;
    Bit set[MAX_ORDER]; /* the half being built */
} Search;

static double entries_for(size_t columns, size_t lower)
{
    return (subsets_estimate(columns, lower) + 1) * NEIGHBOURS_BATCH;
}

double neighbours_cost(const Examples *examples, size_t depth, double sets, const Job *job)
{
    size_t columns = examples->reduced.patterns->n;
    unsigned m = examples->reduced.model.m;
    double entries = entries_for(columns, (m - 1) / 2);
    double bytes = 20 * entries + 2 * NEIGHBOURS_BATCH * sets * (16 + 4 * m);
    if (depth == 0 || depth > 64 || entries > 0x1p30 || !job_fits(job, bytes, "", NULL))
        return INFINITY;
    double slowness = entries > 1e6 ? 2 : 1; /* out of cache */
    return slowness * (1e-9 * subsets_estimate(columns, m / 2) + 1e-8 * entries +
                       5e-8 * NEIGHBOURS_BATCH * sets);
}

static void enter(Search *search, uint64_t key)
{
    const Request *request = search->request;
    memcpy(search->halves + search->count * search->lower, search->set,
           search->lower * sizeof(Bit));
    search->keys[search->count++] = key;
    for (size_t i = 0; i < NEIGHBOURS_BATCH; i++) {
        uint64_t place = (key ^ request->signatures[request->bits[i]]) & search->mask;
        size_t entry = search->count * NEIGHBOURS_BATCH + i;
        search->filter[place / 64] |= UINT64_C(1) << place % 64;
        search->next[entry] = search->chains[place & search->chain_mask];
        search->chains[place & search->chain_mask] = (uint32_t)entry;
    }
}

/* Enters each way of choosing the first `left` bits of the half below `end`. */
static void enter_below(Search *search, size_t left, Bit end, uint64_t key)
{
    if (left == 0)
        enter(search, key);
    for (Bit bit = 0; left > 0 && bit < end; bit++) {
        search->set[left - 1] = bit;
        enter_below(search, left - 1, bit, key ^ search->request->signatures[bit]);
    }
}

static bool emit(const Search *search, size_t half, size_t i)
{
    const Request *request = search->request;
    Bit bits[2][MAX_ORDER];
    Set others = {bits[0], search->lower + search->upper};
    for (size_t j = 0; j < others.weight; j++) {
        bits[0][j] = j < search->lower ? search->halves[half * search->lower + j]
                                       : search->set[j - search->lower];
    }
    Set set = set_sum(others, (Set){&request->bits[i], 1}, bits[1]);
    if (set.weight < others.weight)
        return true; /* it held the bit already */
    set.weight -= set.bits[set.weight - 1] == request->model.n;
    if (request->found[i]->count == request->most)
        return fail(request->error, GROK_ERROR_REACH, "too many couplings hold one bit");
    return sets_add(request->found[i], set, request->error);
}

static bool look_up(const Search *search, uint64_t key)
{
    const Request *request = search->request;
    size_t entry = search->chains[key & search->chain_mask];
    for (; entry != 0; entry = search->next[entry]) {
        size_t half = entry / NEIGHBOURS_BATCH - 1;
        size_t i = entry % NEIGHBOURS_BATCH;
        if ((search->keys[half] ^ request->signatures[request->bits[i]]) == key &&
            !emit(search, half, i))
            return false;
    }
    return true;
}

/* Tries each column from `start` as the half's last bit. The filter's hits are gathered without a
 * branch, so that its reads overlap. */
static bool look_up_last(Search *search, Bit start, uint64_t key)
{
    enum { STRIDE = 512 };
    const uint64_t *signatures = search->request->signatures;
    for (size_t first = start; first < search->request->columns; first += STRIDE) {
        Bit hits[STRIDE];
        size_t count = 0;
        size_t end = MIN(first + STRIDE, search->request->columns);
#pragma GCC unroll 4
        for (size_t bit = first; bit < end; bit++) {
            hits[count] = (Bit)bit;
            count += bits_get(search->filter, (key ^ signatures[bit]) & search->mask);
        }
        for (size_t i = 0; i < count; i++)
            __builtin_prefetch(&search->chains[(key ^ signatures[hits[i]]) & search->chain_mask]);
        for (size_t i = 0; i < count; i++) {
            search->set[search->upper - 1] = hits[i];
            if (!look_up(search, key ^ signatures[hits[i]]))
                return false;
        }
    }
    return true;
}

/* Looks up each way of completing the half's first `chosen` bits from `start` on. */
static bool look_up_above(Search *search, size_t chosen, Bit start, uint64_t key)
{
    const Request *request = search->request;
    if (chosen == search->upper)
        return look_up(search, key);
    if (chosen + 1 == search->upper)
        return look_up_last(search, start, key);
    for (Bit bit = start; bit < request->columns; bit++) {
        search->set[chosen] = bit;
        if (!look_up_above(search, chosen + 1, bit + 1, key ^ request->signatures[bit]))
            return false;
    }
    return job_continues(request->job, request->error);
}

static bool sweep(Search *search)
{
    const Request *request = search->request;
    if (search->lower == 0)
        enter(search, 0);
    if (search->upper == 0)
        return look_up(search, 0);
    for (Bit pivot = 0; pivot < request->columns; pivot++) {
        search->set[0] = pivot;
        if (!look_up_above(search, 1, pivot + 1, request->signatures[pivot]) ||
            !job_continues(request->job, request->error))
            return false;
        if (search->lower > 0) {
            search->set[search->lower - 1] = pivot;
            enter_below(search, search->lower - 1, pivot, request->signatures[pivot]);
        }
    }
    return true;
}

/* Finds the sets with this many bits besides the chosen one. */
static bool find_weight(const Request *request, size_t others)
{
    size_t lower = others / 2;
    size_t entries = (size_t)entries_for(request->columns, lower) + NEIGHBOURS_BATCH;
    size_t halves = entries / NEIGHBOURS_BATCH;
    size_t places = (size_t)1 << MIN(request->depth, g_bit_storage(entries) + FILTER_SHIFT);
    size_t chains = MIN(places, (size_t)1 << (g_bit_storage(entries) - 1));
    g_autofree uint64_t *wide =
        alloc_large(halves + bits_words(places), sizeof *wide, request->error);
    g_autofree uint32_t *narrow = wide == NULL ? NULL
                                               : alloc_large(chains + entries + halves * lower,
                                                             sizeof *narrow, request->error);
    if (narrow == NULL)
        return false;
    Search search = {request,
                     lower,
                     others - lower,
                     .halves = narrow + chains + entries,
                     .keys = wide,
                     .mask = places - 1,
                     .chain_mask = chains - 1,
                     .filter = wide + halves,
                     .chains = narrow,
                     .next = narrow + chains};
    return sweep(&search);
}

bool neighbours_find(const Examples *examples, size_t depth, const Bit bits[NEIGHBOURS_BATCH],
                     size_t most, Sets *const found[NEIGHBOURS_BATCH], const Job *job,
                     GError **error)
{
    const Problem *reduced = &examples->reduced;
    g_autoptr(Patterns) differences = examples_differences(reduced->patterns, depth + 1, error);
    if (differences == NULL)
        return false;
    Request request = {
        reduced->model, differences->n, depth, differences->data, bits, most, found, job, error};
    job_stage(job, "testing unseen words");
    for (size_t others = (reduced->model.m - 1) % 2; others < reduced->model.m; others += 2) {
        if (!find_weight(&request, others))
            return false;
    }
    return true;
}
