/* The finder that looks at every coupling: the only one for a < 1. */
#include "core/finder.h"
#include "core/scan/grid.h"
#include "core/theory.h"

#include <math.h>
#include <string.h>

/* Seconds on one core with AVX-512. */
static const double PER_ROW_NARROW_TIME = 0.7e-9, PER_ROW_WIDE_TIME = 3e-9, PER_SET = 20e-9;

/* While looking for a spanning set, a block gives up this many survivors at first. */
enum { SKIM = 2, WITHHELD_SLOTS = 4096 };

typedef struct {
    const Query *query;
    Sink sink;
    size_t *slack;       /* [time_count] */
    size_t most_slack;   /* over all times */
    size_t checkpoint;   /* see first_checkpoint */
    size_t first_time;   /* earlier ones are of no interest */
    size_t list_from;    /* the first time whose survivors are listed */
    size_t stride;       /* between the threads' counts */
    uint64_t *counts;    /* [threads][stride], or NULL */
    atomic_bool listing; /* whether the sink wants more */
    bool skimming;
    atomic_bool withheld[WITHHELD_SLOTS]; /* by batch: whether skimming left survivors out */
} Scan;

static size_t last_time(const Query *query)
{
    return query->times[query->time_count - 1];
}

static size_t first_time(const Query *query)
{
    return query->counts == NULL && query->sets == SETS_EVERY ? query->sets_from : 0;
}

/* Whether sets of this many columns, the clamp perhaps among them, are to be scanned. */
static bool wants_weight(const Query *query, unsigned weight)
{
    return query->weight == 0 || weight == query->weight ||
           (query->problem->model.clamped && weight == query->weight + 1);
}

/* The end of the plane after `patterns`, or SIZE_MAX if giving up there would save little of P. */
static size_t checkpoint_at(size_t patterns, size_t P)
{
    size_t checkpoint = (patterns / 8 + 1) * 8;
    return checkpoint + 24 <= P ? checkpoint : SIZE_MAX;
}

/* When to start asking whether a block is past hope: once junk is four standard deviations beyond
 * the slack. */
static size_t first_checkpoint(size_t slack, size_t P)
{
    double root = 2 + sqrt(4 + 2 * (double)slack);
    return checkpoint_at((size_t)(root * root), P);
}

/* The slack is not quite monotonic in P. */
static size_t most_slack(const Query *query)
{
    size_t most = 0;
    for (size_t t = 0; t < query->time_count; t++)
        most = MAX(most, grid_slack(query->problem->model, query->times[t]));
    return most;
}

static double weight_cost(const Query *query, unsigned weight, const Job *job)
{
    size_t n = query->problem->patterns->n;
    size_t P = last_time(query);
    GridPlan plan = grid_plan(n, P, weight - (query->through != NULL), job);
    size_t reached = MIN(P, first_checkpoint(most_slack(query), P));
    double seconds = plan.walk * (double)(reached + 24) / (double)(P + 24);
    for (size_t t = first_time(query) + 1; t < query->time_count && query->times[t] <= reached; t++)
        seconds +=
            plan.rows * (query->times[t] <= BLOCK_NARROW ? PER_ROW_NARROW_TIME : PER_ROW_WIDE_TIME);
    if (query->sets == SETS_NONE)
        return plan.setup + seconds;
    size_t from = query->times[query->sets == SETS_EVERY ? query->sets_from : 0];
    double sets = plan.rows * BLOCK_LANES * theory_survival(query->problem->model, from);
    double enough = 8 * (double)n; /* to span all that junk can */
    bool may_stop = query->sets == SETS_SPANNING && query->exclude == NULL;
    if (may_stop && sets > enough) {
        double skimmed = MIN(sets, plan.rows / BLOCK_ROWS * SKIM);
        seconds *= query->counts == NULL ? MIN(1, enough / skimmed) : 1;
        sets = enough;
    }
    return plan.setup + seconds + sets * PER_SET;
}

static double cost(const Query *query, const Job *job)
{
    double seconds = 0;
    const Problem *problem = query->problem;
    for (unsigned weight = grid_lightest(problem); weight <= grid_heaviest(problem); weight += 2)
        seconds += wants_weight(query, weight) ? weight_cost(query, weight, job) : 0;
    return isnan(seconds) ? INFINITY : seconds;
}

/* Counts the block's survivors at each time and marks those to be listed, if it returns true. */
static bool judge_block(const Scan *scan, Walk *walk, uint64_t *counts, uint64_t *marks)
{
    const Query *query = scan->query;
    Block *block = &walk->block;
    const Kernels *kernels = walk->grid->kernels;
    bool marked = false;
    size_t check = scan->checkpoint;
    for (size_t t = scan->first_time; t < query->time_count; t++) {
        uint64_t hits[BLOCK_ROWS];
        for (; check < query->times[t];
             check = checkpoint_at(check + check / 8, last_time(query))) {
            if (kernels->judge(block, check, scan->most_slack, hits) == 0)
                return marked; /* each set has been both odd and even too often to recover */
        }
        size_t count =
            kernels->judge(block, query->times[t], scan->slack[t], marked ? hits : marks);
        if (counts != NULL)
            counts[t] += count;
        if (count == 0 || t < scan->list_from || !scan->listing)
            continue;
        for (size_t row = 0; marked && row < block->rows; row++)
            marks[row] |= hits[row];
        marked = true;
    }
    return marked;
}

/* Starts from a random row and lane, so that skimming favours no bit. */
static void list_block(Scan *scan, const Walk *walk, const uint64_t *marks)
{
    size_t rows = walk->block.rows;
    uint64_t draw = rng_mix(walk->batch << 32 ^ walk->index);
    unsigned turn = draw % BLOCK_LANES;
    size_t taken = 0;
    for (size_t left = rows, row = (draw >> 32) * rows >> 32; left > 0; left--) {
        row = row + 1 < rows ? row + 1 : 0;
        uint64_t lanes = marks[row] >> turn | marks[row] << (-turn % BLOCK_LANES);
        for (; lanes != 0; lanes &= lanes - 1) {
            if (scan->skimming && taken++ == SKIM) {
                scan->withheld[walk->batch % WITHHELD_SLOTS] = true;
                return;
            }
            Bit bits[MAX_ORDER];
            Set set = walk_set(walk, row, (bits_lowest(lanes) + turn) % BLOCK_LANES, bits);
            if (!scan->sink.take(scan->sink.context, set)) {
                scan->listing = false;
                return;
            }
        }
    }
}

static bool scan_batch(Scan *scan, Walk *walk, uint64_t *counts, const Job *worker)
{
    uint64_t marks[BLOCK_ROWS];
    while (walk_next(walk)) {
        if (job_cancelled(worker) || (counts == NULL && !scan->listing))
            return false;
        if (judge_block(scan, walk, counts, marks))
            list_block(scan, walk, marks);
    }
    return true;
}

static bool visit(void *context, Walk *walk, const Job *worker)
{
    Scan *scan = context;
    uint64_t *counts = scan->counts == NULL ? NULL : scan->counts + walk->slot * scan->stride;
    return scan_batch(scan, walk, counts, worker);
}

static bool revisit(void *context, Walk *walk, const Job *worker)
{
    Scan *scan = context;
    return !scan->withheld[walk->batch % WITHHELD_SLOTS] || scan_batch(scan, walk, NULL, worker);
}

/* Neighbouring survivors share most of their bits and add little rank. So a search for a spanning
 * set skims a few from each block, and returns for the rest only if the sink still wants them. */
static bool scan_weight(Scan *scan, unsigned weight, const Job *job, GError **error)
{
    const Query *query = scan->query;
    g_autoptr(Grid) grid = grid_new(query->problem->patterns, last_time(query),
                                    weight - (query->through != NULL), job, error);
    if (grid == NULL)
        return false;
    GridTour tour = {grid, query->through == NULL ? BIT_NONE : *query->through,
                     weight_cost(query, weight, job), visit, .context = scan};
    scan->skimming = query->sets == SETS_SPANNING;
    memset(scan->withheld, 0, sizeof scan->withheld);
    if (!grid_tour(&tour, job, error))
        return false;
    if (!scan->skimming || !scan->listing)
        return true;
    scan->skimming = false;
    tour.visit = revisit;
    return grid_tour(&tour, job, error);
}

static bool run(const Query *query, Sink sink, const Job *job, GError **error)
{
    const Problem *problem = query->problem;
    g_autofree size_t *slack = g_new(size_t, query->time_count);
    for (size_t t = 0; t < query->time_count; t++) {
        g_assert(t == 0 || query->times[t - 1] < query->times[t]);
        slack[t] = grid_slack(problem->model, query->times[t]);
    }
    Scan scan = {query, sink, slack, most_slack(query), .first_time = first_time(query)};
    scan.checkpoint = first_checkpoint(scan.most_slack, last_time(query));
    scan.listing = query->sets != SETS_NONE;
    scan.list_from = query->sets == SETS_EVERY ? query->sets_from : 0;
    scan.stride = query->time_count + 16; /* keeps threads off each other's cache lines */
    size_t threads = MAX(job->threads, 1);
    g_autofree uint64_t *counts = alloc_large(threads * scan.stride, sizeof *counts, error);
    if (counts == NULL)
        return false;
    scan.counts = query->counts == NULL ? NULL : counts;

    job_stage(job, "scanning couplings");
    for (unsigned weight = grid_lightest(problem); weight <= grid_heaviest(problem); weight += 2) {
        bool needed = wants_weight(query, weight) && (scan.listing || scan.counts != NULL);
        if (needed && !scan_weight(&scan, weight, job, error))
            return false;
    }
    for (size_t t = 0; query->counts != NULL && t < query->time_count; t++) {
        query->counts[t] = 0;
        for (size_t slot = 0; slot < threads; slot++)
            query->counts[t] += counts[slot * scan.stride + t];
    }
    return true;
}

const Finder finder_scan = {"scan", true, cost, run};
