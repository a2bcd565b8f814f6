/* Every set of one weight, laid out as a matrix product. A set splits into a tail, its lowest few
 * bits, and a head, the rest; its signature is the XOR of theirs. The tails' signatures are
 * tabulated in colexicographic order, so that those which lie below a given head come first. The
 * heads are made a batch at a time, and each batch meets its tails a Block at a time:
 *
 *     walk_start(walk, batch, through);
 *     while (walk_next(walk))
 *         grid->kernels->advance(&walk->block, P), and so on */
#pragma once

#include "core/job.h"
#include "core/problem.h"
#include "core/scan/kernels.h"

/* The best split for a weight, and what it takes. */
typedef struct {
    unsigned tail, head; /* their sizes */
    double rows;         /* of all blocks together */
    double bytes;        /* for the grid and one walk */
    double setup;        /* seconds to build the grid */
    double tabulate;     /* seconds for one plane of grid_tabulate */
    double tails, heads; /* how many there are */
    double walk;         /* seconds for one core to count through it; INFINITY if it does not fit */
} GridPlan;

GridPlan grid_plan(size_t n, size_t P, unsigned weight, const Job *job);

typedef struct {
    const Patterns *patterns;
    const Kernels *kernels;
    GridPlan plan;
    size_t planes;
    size_t heads, batches, blocks;
    size_t *choose;      /* [k][n + 1], binomial coefficients */
    Bit *tail_bits;      /* [blocks][plan.tail][BLOCK_LANES] */
    uint8_t *tails;      /* [blocks][planes][BLOCK_LANES] */
    uint8_t *storage;    /* holds `tails`, which start on a cache line */
    struct Walk **walks; /* [threads], one for each Job.slot */
    unsigned threads;    /* as many of the job's as memory allows */
} Grid;

/* For sets of `weight` <= patterns->n bits, over the first P patterns, which it borrows. */
Grid *grid_new(const Patterns *patterns, size_t P, unsigned weight, const Job *job, GError **error);
void grid_free(Grid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grid, grid_free)

/* C(n, k), for k up to the size of a head or tail. */
static inline size_t grid_choose(const Grid *grid, size_t n, size_t k)
{
    return grid->choose[k * (grid->patterns->n + 1) + n];
}

/* The tails' parities on patterns first .. first + 8·planes - 1 of `patterns`, `first` being a
 * multiple of 8, into tails[blocks][planes][BLOCK_LANES]. */
void grid_tabulate(const Grid *grid, const Patterns *patterns, size_t first, size_t planes,
                   uint8_t *tails, const Job *job);

/* Adds each tail's value in by_tail[blocks·BLOCK_LANES] to each of its bits in by_bit[n]. */
void grid_share_out(const Grid *grid, const int64_t *by_tail, int64_t *by_bit);

/* One thread's place in a grid. */
typedef struct Walk {
    Block block;
    const Grid *grid;
    unsigned slot; /* the Job.slot that it serves */
    Bit through;
    size_t batch;
    size_t index;                    /* of the block among the tails */
    Bit head[MAX_ORDER][BLOCK_ROWS]; /* rows in descending order of reach */
    size_t reach[BLOCK_ROWS];        /* how many tails lie below each head */
    uint64_t usable[BLOCK_ROWS];     /* all ones, unless the head is spent or holds `through` */
    uint64_t marked;                 /* the mask of lanes that block.valid was made from */
    uint64_t *signatures;            /* [⌈planes/8⌉][BLOCK_ROWS] */
    uint32_t *heads;
} Walk;

/* Unless `through` is BIT_NONE it joins every set, and sets that hold it already are not valid. */
void walk_start(Walk *walk, size_t batch, Bit through);

/* Moves to the next block of the batch, with no patterns seen; false after the last. */
bool walk_next(Walk *walk);

/* Word `w` of the heads' signatures in any patterns, `through` left out, into out[BLOCK_ROWS]. */
void walk_parities(const Walk *walk, const Patterns *patterns, size_t w, uint64_t *out);

/* The set in one valid lane of the block, written to bits[MAX_ORDER]. */
Set walk_set(const Walk *walk, size_t row, size_t lane, Bit *bits);

/* `job` with at most `most` threads, and no more than `seconds` of work are worth. */
Job grid_crew(const Job *job, unsigned most, double seconds);

/* Calls `visit` on a started walk for each batch, from several threads, until it returns false.
 * Batches come in a scattered order: any stretch of the tour samples the whole grid. */
typedef bool (*GridVisit)(void *context, Walk *walk, const Job *worker);
typedef struct {
    const Grid *grid;
    Bit through;
    double seconds; /* the expected work */
    GridVisit visit;
    void *context;
} GridTour;
bool grid_tour(const GridTour *tour, const Job *job, GError **error);

/* The problem's sets of columns have every other weight between these two. */
static inline unsigned grid_lightest(const Problem *problem)
{
    return 2 - problem->model.m % 2;
}

static inline size_t grid_heaviest(const Problem *problem)
{
    return MIN(problem->model.m, problem->patterns->n);
}

/* A set survives at P if it is odd, or even, on at most this many patterns. */
static inline size_t grid_slack(Model model, size_t P)
{
    return (P - (size_t)model_cut(model, P)) / 2;
}
