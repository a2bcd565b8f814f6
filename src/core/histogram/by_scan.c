/* The histogram by looking at every set. */
#include "core/histogram/methods.h"
#include "core/scan/grid.h"

#include <math.h>
#include <string.h>

/* Seconds on one core, for a row of a block. */
static const double PER_NARROW_ROW = 7.7e-9, PER_WIDE_ROW = 18e-9;

enum { PAIR_STRIDE = 256, FOLD_AFTER = 1 << 20 /* blocks, long before a pair's count overflows */ };

/* One thread's tally. Narrow counts are tallied two at a time, as the 16 bits that they make up. */
typedef struct {
    alignas(64) uint64_t *bins; /* [P + 1] */
    uint32_t *pairs;            /* [P + 1][PAIR_STRIDE], or NULL */
    size_t unfolded;
} Tally;

static double tally_bytes(size_t P)
{
    size_t pairs = P <= BLOCK_NARROW ? PAIR_STRIDE : 0;
    return (double)((P + 1) * (sizeof(uint64_t) + pairs * sizeof(uint32_t)));
}

static void fold_pairs(Tally *tally, size_t P)
{
    for (size_t first = 0; tally->pairs != NULL && first <= P; first++) {
        uint32_t *pairs = tally->pairs + first * PAIR_STRIDE;
        uint64_t sum = 0;
        for (size_t second = 0; second <= P; second++) {
            tally->bins[second] += pairs[second];
            sum += pairs[second];
            pairs[second] = 0;
        }
        tally->bins[first] += sum;
    }
    tally->unfolded = 0;
}

/* Without a `through` bit, the valid lanes of a row are its first few. */
static void tally_block(const Block *block, uint64_t *restrict bins, uint32_t *restrict pairs)
{
    for (size_t row = 0; row < block->rows; row++) {
        uint64_t valid = block->valid[row];
        size_t lanes = valid == UINT64_MAX ? BLOCK_LANES : bits_lowest(~valid);
        size_t lane = 0;
        for (; pairs != NULL && lane + 8 <= lanes; lane += 8) {
            uint64_t eight = 0;
            memcpy(&eight, &block->narrow[row][lane], sizeof eight);
            for (unsigned shift = 0; shift < 64; shift += 16)
                pairs[eight >> shift & 0xffff]++;
        }
        for (; lane < lanes; lane++)
            bins[block_odd(block, row, lane)]++;
    }
}

typedef struct {
    size_t P;
    Tally *tallies; /* [threads] */
} Census;

static bool tally_batch(void *context, Walk *walk, const Job *worker)
{
    const Census *census = context;
    Tally *tally = &census->tallies[walk->slot];
    while (walk_next(walk) && !job_cancelled(worker)) {
        walk->grid->kernels->advance(&walk->block, census->P);
        tally_block(&walk->block, tally->bins, tally->pairs);
        if (++tally->unfolded == FOLD_AFTER)
            fold_pairs(tally, census->P);
    }
    return true;
}

static double weight_cost(const Problem *problem, size_t P, unsigned weight, const Job *job)
{
    GridPlan plan = grid_plan(problem->patterns->n, P, weight, job);
    return plan.setup + plan.walk + plan.rows * (P <= BLOCK_NARROW ? PER_NARROW_ROW : PER_WIDE_ROW);
}

double histogram_scan_cost(const Problem *problem, size_t P, const Job *job)
{
    double seconds = tally_bytes(P) <= (double)job->memory ? 0 : INFINITY;
    for (unsigned weight = grid_lightest(problem); weight <= grid_heaviest(problem); weight += 2)
        seconds += weight_cost(problem, P, weight, job);
    return seconds;
}

bool histogram_scan(const Problem *problem, size_t P, Count *bins, const Job *job, GError **error)
{
    double room = (double)job->memory / tally_bytes(P);
    Job crew =
        grid_crew(job, (unsigned)CLAMP(room, 1, UINT_MAX), histogram_scan_cost(problem, P, job));
    Census census = {P, g_aligned_alloc0(crew.threads, sizeof(Tally), alignof(Tally))};
    for (Tally *tally = census.tallies; tally < census.tallies + crew.threads; tally++) {
        tally->bins = g_new0(uint64_t, P + 1);
        tally->pairs = P <= BLOCK_NARROW ? g_new0(uint32_t, (P + 1) * PAIR_STRIDE) : NULL;
    }
    bool ok = true;
    for (unsigned weight = grid_lightest(problem); ok && weight <= grid_heaviest(problem);
         weight += 2) {
        g_autoptr(Grid) grid = grid_new(problem->patterns, P, weight, &crew, error);
        GridTour tour = {grid, BIT_NONE, weight_cost(problem, P, weight, job), tally_batch,
                         .context = &census};
        ok = grid != NULL && grid_tour(&tour, &crew, error);
    }
    for (Tally *tally = census.tallies; tally < census.tallies + crew.threads; tally++) {
        fold_pairs(tally, P);
        for (size_t odd = 0; odd <= P; odd++)
            bins[odd] += tally->bins[odd];
        g_free(tally->bins);
        g_free(tally->pairs);
    }
    g_aligned_free(census.tallies);
    return ok;
}
