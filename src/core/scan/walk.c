/* Moving through a grid: one thread's walk, and the tour that shares the batches among threads. */
#include "core/scan/grid.h"
#include "core/subsets.h"

#include <string.h>

/* Less work than this is not worth starting a thread for. */
static const double THREAD_SECONDS = 100e-6;

enum { MAX_TASKS = 1024 };

/* Head number `index`, in lexicographic order. */
static void find_head(const Grid *grid, size_t index, Bit *bits)
{
    size_t n = grid->patterns->n;
    size_t from_end = grid->heads - index;
    for (size_t left = grid->plan.head; left > 0; left--) {
        size_t low = left; /* becomes the fewest top bits that have `from_end` subsets */
        for (size_t span = n - grid->plan.tail - left + 1; span > 1; span -= span / 2)
            low += grid_choose(grid, low + span / 2 - 1, left) < from_end ? span / 2 : 0;
        *bits++ = (Bit)(n - low);
        from_end -= grid_choose(grid, low - 1, left);
    }
}

static void load_heads(Walk *walk)
{
    const Grid *grid = walk->grid;
    size_t rows = walk->block.rows;
    for (size_t w = 0; 8 * w < grid->planes; w++) {
        uint64_t *restrict signatures = walk->signatures + w * BLOCK_ROWS;
        uint64_t base =
            walk->through == BIT_NONE ? 0 : patterns_column(grid->patterns, walk->through)[w];
        walk_parities(walk, grid->patterns, w, signatures);
        for (size_t row = 0; row < rows; row++)
            signatures[row] ^= base;
    }
    grid->kernels->spread(walk->signatures, grid->planes, walk->heads);
}

void walk_start(Walk *walk, size_t batch, Bit through)
{
    const Grid *grid = walk->grid;
    size_t n = grid->patterns->n;
    size_t size = grid->plan.head;
    size_t rows = MIN(BLOCK_ROWS, grid->heads - batch * BLOCK_ROWS);
    Bit bits[MAX_ORDER] = {(Bit)n};
    find_head(grid, batch * BLOCK_ROWS, bits);
    for (size_t row = rows; row-- > 0;) {
        bool clashes = false;
        for (size_t i = 0; i < size; i++) {
            walk->head[i][row] = bits[i];
            clashes |= bits[i] == through;
        }
        walk->usable[row] = clashes ? 0 : UINT64_MAX;
        walk->reach[row] = grid_choose(grid, bits[0], grid->plan.tail);
        if (size > 0 && bits[size - 1] + 1 < n)
            bits[size - 1]++;
        else
            subsets_next(bits, size, n);
    }
    for (size_t row = rows; row < BLOCK_ROWS; row++)
        walk->usable[row] = 0;
    walk->block.rows = rows;
    walk->through = through;
    walk->batch = batch;
    walk->index = SIZE_MAX;
    walk->marked = 0;
    load_heads(walk);
}

void walk_parities(const Walk *walk, const Patterns *patterns, size_t w, uint64_t *restrict out)
{
    size_t rows = walk->block.rows;
    memset(out, 0, BLOCK_ROWS * sizeof *out);
    for (size_t i = 0; i < walk->grid->plan.head; i++) {
        for (size_t row = 0; row < rows; row++)
            out[row] ^= patterns_column(patterns, walk->head[i][row])[w];
    }
}

static void mark_valid(Walk *walk)
{
    const Grid *grid = walk->grid;
    Block *block = &walk->block;
    uint64_t lanes = UINT64_MAX;
    const Bit *bits = grid->tail_bits + walk->index * grid->plan.tail * BLOCK_LANES;
    for (size_t i = 0; walk->through != BIT_NONE && i < grid->plan.tail; i++)
        lanes &= grid->kernels->lacking(bits + i * BLOCK_LANES, walk->through);
    if (lanes != walk->marked || lanes == 0) {
        for (size_t row = 0; row < BLOCK_ROWS; row++)
            block->valid[row] = walk->usable[row] & lanes;
        walk->marked = lanes;
    }
    /* Rows that end within this block are gone from the next. */
    size_t end = (walk->index + 1) * BLOCK_LANES;
    for (size_t row = block->rows; row-- > 0 && walk->reach[row] < end;)
        block->valid[row] &= UINT64_MAX >> (end - walk->reach[row]);
}

bool walk_next(Walk *walk)
{
    Block *block = &walk->block;
    size_t first = ++walk->index * BLOCK_LANES;
    if (walk->reach[0] <= first)
        return false;
    for (; walk->reach[block->rows - 1] <= first; block->rows--)
        block->valid[block->rows - 1] = walk->usable[block->rows - 1] = 0;
    block->seen = 0;
    block->tails = walk->grid->tails + first * walk->grid->planes;
    mark_valid(walk);
    return true;
}

Set walk_set(const Walk *walk, size_t row, size_t lane, Bit *bits)
{
    const Grid *grid = walk->grid;
    size_t weight = 0;
    for (size_t i = 0; i < grid->plan.tail; i++)
        bits[weight++] = grid->tail_bits[(walk->index * grid->plan.tail + i) * BLOCK_LANES + lane];
    for (size_t i = 0; i < grid->plan.head; i++)
        bits[weight++] = walk->head[i][row];
    if (walk->through != BIT_NONE) {
        size_t place = weight++;
        for (; place > 0 && bits[place - 1] > walk->through; place--)
            bits[place] = bits[place - 1];
        bits[place] = walk->through;
    }
    return (Set){bits, weight};
}

/* Task t takes the batches that are t·stride modulo the number of tasks, a power of two. */
typedef struct {
    const GridTour *tour;
    size_t tasks, stride;
} Schedule;

static bool run_task(void *context, size_t task, const Job *worker)
{
    const Schedule *schedule = context;
    const GridTour *tour = schedule->tour;
    Walk *walk = tour->grid->walks[worker->slot];
    for (size_t batch = task * schedule->stride % schedule->tasks; batch < tour->grid->batches;
         batch += schedule->tasks) {
        walk_start(walk, batch, tour->through);
        if (job_cancelled(worker) || !tour->visit(tour->context, walk, worker))
            return false;
    }
    return true;
}

Job grid_crew(const Job *job, unsigned most, double seconds)
{
    Job crew = *job;
    crew.threads = (unsigned)MIN(MIN(job->threads, most), 1 + seconds / THREAD_SECONDS);
    return crew;
}

bool grid_tour(const GridTour *tour, const Job *job, GError **error)
{
    Schedule schedule = {tour, 1, 0};
    while (schedule.tasks < MIN(tour->grid->batches, MAX_TASKS))
        schedule.tasks *= 2;
    schedule.stride = (size_t)(0.618 * (double)schedule.tasks) | 1;
    Job crew = grid_crew(job, tour->grid->threads, tour->seconds);
    return job_for(&crew, schedule.tasks, run_task, &schedule, error);
}
