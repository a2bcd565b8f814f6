#include "core/scan/grid.h"

#include "core/subsets.h"

#include <math.h>
#include <string.h>

/* Seconds on one core with AVX-512. */
static const double PER_ROW = 0.45e-9, PER_NARROW_PLANE = 0.19e-9, PER_WIDE_PLANE = 0.27e-9;
static const double PER_HEAD = 5e-9, PER_HEAD_PLANE = 0.15e-9;
static const double PER_TAIL = 3e-9, PER_TAIL_PLANE = 0.3e-9;
static const double PER_GRID = 2e-6;

enum { CHUNK = 32 }; /* bytes that add_subsets handles at once */

static size_t planes_for(size_t P)
{
    return (P + 7) / 8;
}

static double walk_bytes(size_t planes)
{
    return (double)(sizeof(Walk) + (planes + 8) * BLOCK_ROWS * (sizeof(uint32_t) + 1));
}

static GridPlan plan_split(size_t n, size_t planes, unsigned tail, unsigned head)
{
    double tails = subsets_estimate(n - head, tail) + BLOCK_LANES;
    double heads = subsets_estimate(n - tail, head);
    GridPlan plan = {.tail = tail, .head = head, .tails = tails, .heads = heads};
    /* A head's last row is half empty, and rows are counted eight at a time. */
    plan.rows =
        subsets_estimate(n, tail + head) / BLOCK_LANES + 0.6 * heads + 4 * tails / BLOCK_LANES;
    plan.bytes = tails * (double)(planes + 1 + tail * sizeof(Bit)) + walk_bytes(planes);
    plan.tabulate = tails * PER_TAIL_PLANE;
    plan.setup = PER_GRID + tails * PER_TAIL + plan.tabulate * (double)planes;
    double per_plane = 8 * planes <= BLOCK_NARROW ? PER_NARROW_PLANE : PER_WIDE_PLANE;
    plan.walk = plan.rows * (PER_ROW + per_plane * (double)planes) +
                heads * (PER_HEAD + PER_HEAD_PLANE * (double)planes);
    return plan;
}

GridPlan grid_plan(size_t n, size_t P, unsigned weight, const Job *job)
{
    GridPlan best = {.walk = INFINITY};
    for (unsigned tail = MIN(1, weight); tail <= MIN(weight, weight / 2 + 1); tail++) {
        GridPlan plan = plan_split(n, planes_for(P), tail, weight - tail);
        if (tail <= 1)
            best.bytes = plan.bytes;
        /* Tails beyond single bits are a luxury, which leaves most of the memory to others. */
        bool fits = plan.bytes * (tail > 1 ? 4 : 1) <= (double)job->memory && plan.rows < 1e17;
        if (fits && plan.setup + plan.walk < best.setup + best.walk)
            best = plan;
    }
    return best;
}

static size_t *pascal_triangle(size_t n, size_t depth)
{
    size_t *table = g_new0(size_t, (depth + 1) * (n + 1));
    for (size_t k = 0; k <= depth; k++) {
        size_t *row = table + k * (n + 1);
        for (size_t x = k; x <= n; x++)
            row[x] = k == 0 ? 1 : row[x - 1] + (row - (n + 1))[x - 1];
    }
    return table;
}

static void list_tails(Grid *grid, size_t count)
{
    unsigned size = grid->plan.tail;
    Bit bits[MAX_ORDER];
    subsets_first(bits, size);
    for (size_t index = 0; size > 0 && index < count; index++) {
        Bit *lanes = grid->tail_bits + index / BLOCK_LANES * size * BLOCK_LANES;
        for (size_t i = 0; i < size; i++)
            lanes[i * BLOCK_LANES + index % BLOCK_LANES] = bits[i];
        Bit moved = 0;
        for (; moved + 1 < size && bits[moved] + 1 == bits[moved + 1]; moved++)
            bits[moved] = moved;
        bits[moved]++;
    }
}

/* Writes `sum` plus the columns of each `size`-subset of the bits below `limit`, and returns the
 * end. Reads and writes up to a CHUNK too far. */
static uint8_t *add_subsets(const uint8_t *restrict columns, size_t limit, unsigned size,
                            uint8_t sum, uint8_t *restrict out)
{
    if (size == 0) {
        *out = sum;
        return out + 1;
    }
    if (size == 1) {
        for (size_t start = 0; start < limit; start += CHUNK) {
            for (size_t i = 0; i < CHUNK; i++)
                out[start + i] = columns[start + i] ^ sum;
        }
        return out + limit;
    }
    for (size_t top = size - 1; top < limit; top++)
        out = add_subsets(columns, top, size - 1, sum ^ columns[top], out);
    return out;
}

void grid_tabulate(const Grid *grid, const Patterns *patterns, size_t first, size_t planes,
                   uint8_t *tails, const Job *job)
{
    size_t limit = patterns->n - grid->plan.head;
    g_autofree uint8_t *columns = g_malloc0(limit + CHUNK);
    g_autofree uint8_t *flat = g_malloc0(grid->blocks * BLOCK_LANES + CHUNK);
    for (size_t plane = 0; plane < planes && !job_cancelled(job); plane++) {
        size_t pattern = first + 8 * plane;
        for (size_t bit = 0; bit < limit; bit++)
            columns[bit] = (uint8_t)(patterns_column(patterns, bit)[pattern / 64] >> pattern % 64);
        add_subsets(columns, limit, grid->plan.tail, 0, flat);
        for (size_t block = 0; block < grid->blocks; block++) {
            memcpy(tails + (block * planes + plane) * BLOCK_LANES, flat + block * BLOCK_LANES,
                   BLOCK_LANES);
        }
    }
}

/* Shares out the values of the `size`-subsets of the bits below `limit`, and returns their sum. */
static int64_t share_subsets(const Grid *grid, const int64_t *restrict values, size_t limit,
                             unsigned size, int64_t *restrict by_bit)
{
    int64_t sum = 0;
    if (size == 1) {
        for (size_t bit = 0; bit < limit; bit++) {
            by_bit[bit] += values[bit];
            sum += values[bit];
        }
        return sum;
    }
    for (size_t top = size - 1; top < limit; top++) {
        int64_t part =
            share_subsets(grid, values + grid_choose(grid, top, size), top, size - 1, by_bit);
        by_bit[top] += part;
        sum += part;
    }
    return sum;
}

void grid_share_out(const Grid *grid, const int64_t *by_tail, int64_t *by_bit)
{
    if (grid->plan.tail > 0)
        share_subsets(grid, by_tail, grid->patterns->n - grid->plan.head, grid->plan.tail, by_bit);
}

static Walk *walk_new(const Grid *grid, size_t P, unsigned slot, GError **error)
{
    size_t signatures = (grid->planes + 7) / 8 * BLOCK_ROWS;
    uint64_t *room = alloc_large(signatures + grid->planes * BLOCK_ROWS / 2, sizeof *room, error);
    if (room == NULL)
        return NULL;
    Walk *walk = g_aligned_alloc0(1, sizeof *walk, alignof(Walk));
    walk->grid = grid;
    walk->slot = slot;
    walk->block.final = P;
    walk->signatures = room;
    walk->block.heads = walk->heads = (uint32_t *)(room + signatures);
    return walk;
}

Grid *grid_new(const Patterns *patterns, size_t P, unsigned weight, const Job *job, GError **error)
{
    size_t n = patterns->n;
    GridPlan plan = grid_plan(n, P, weight, job);
    if (!job_fits(job, plan.bytes, "a scan of the couplings", error))
        return NULL;
    if (isinf(plan.walk)) {
        fail_with(error, GROK_ERROR_REACH, "the sets of %u out of %zu bits are too many to scan",
                  weight, n);
        return NULL;
    }
    g_autoptr(Grid) grid = g_new(Grid, 1);
    *grid = (Grid){patterns, kernels_for(job->path), plan, .planes = planes_for(P)};
    grid->choose = pascal_triangle(n, MAX(plan.tail, plan.head));
    size_t tails = grid_choose(grid, n - plan.head, plan.tail);
    grid->heads = grid_choose(grid, n - plan.tail, plan.head);
    grid->batches = (grid->heads + BLOCK_ROWS - 1) / BLOCK_ROWS;
    grid->blocks = (tails + BLOCK_LANES - 1) / BLOCK_LANES;
    double spare = ((double)job->memory - plan.bytes) / walk_bytes(grid->planes);
    grid->threads = (unsigned)MIN(MAX(job->threads, 1), 1 + spare);
    grid->walks = g_new0(Walk *, grid->threads);
    for (unsigned slot = 0; slot < grid->threads; slot++) {
        if ((grid->walks[slot] = walk_new(grid, P, slot, error)) == NULL)
            return NULL;
    }
    grid->tail_bits = alloc_large(grid->blocks * plan.tail, BLOCK_LANES * sizeof(Bit), error);
    if (grid->tail_bits == NULL ||
        (grid->storage = alloc_large(grid->blocks * grid->planes + 1, BLOCK_LANES, error)) == NULL)
        return NULL;
    grid->tails = grid->storage + -(uintptr_t)grid->storage % BLOCK_LANES;
    list_tails(grid, tails);
    grid_tabulate(grid, patterns, 0, grid->planes, grid->tails, job);
    return job_continues(job, error) ? g_steal_pointer(&grid) : NULL;
}

void grid_free(Grid *grid)
{
    if (grid == NULL)
        return;
    for (unsigned slot = 0; slot < grid->threads && grid->walks[slot] != NULL; slot++) {
        g_free(grid->walks[slot]->signatures);
        g_aligned_free(grid->walks[slot]);
    }
    g_free(grid->walks);
    g_free(grid->choose);
    g_free(grid->tail_bits);
    g_free(grid->storage);
    g_free(grid);
}
