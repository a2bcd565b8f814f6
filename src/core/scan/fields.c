#include "core/scan/fields.h"

#include <math.h>
#include <string.h>

/* Seconds on one core with AVX-512. */
static const double PER_ROW_MARGINS = 2.2e-9, PER_ROW_WORDS = 8e-9, PER_WIDE_ROW = 3e-9;
static const double PER_HEAD = 10e-9, PER_TAIL = 1e-9, PER_CALL = 1e-6;

/* Eq. 4 is linear in the level on either side of zero, so two integer sums give any field. */
enum { SIGNS, LEVELS, SUMS };

/* One thread's. An "entry" is a row of a batch for margins, and a word for probes. */
typedef struct {
    Slice slices[BLOCK_SLICES];
    Partial partials[BLOCK_SLICES][FIELDS_WORDS];
    Spins spins;
    int64_t by_entry[SUMS][FIELDS_WORDS];
    int64_t *by_tail[SUMS]; /* [blocks·BLOCK_LANES] */
    int64_t *by_bit[SUMS];  /* [n]; all four are zero between scans */
} Scratch;

struct Fields {
    Grid *whole, *rest; /* the sets, and the sets less one bit */
    size_t P, slack;
    int64_t worth[SUMS]; /* the strength of one unit of each sum */
    FieldsCost cost;
    Scratch *scratch; /* [slots] */
    unsigned slots;
    int64_t *storage; /* for the scratch */

    const Patterns *words;
    size_t group, word_planes;
    uint8_t *word_tails; /* [blocks][word_planes][BLOCK_LANES] */
};

static double scratch_bytes(size_t n, GridPlan whole, GridPlan rest)
{
    return sizeof(Scratch) + SUMS * sizeof(int64_t) * (MAX(whole.tails, rest.tails) + (double)n);
}

static double margins_cost(GridPlan plan, double per_row)
{
    return PER_CALL + plan.walk + plan.tabulate + plan.rows * (per_row + PER_ROW_MARGINS) +
           plan.heads * PER_HEAD + plan.tails * PER_TAIL;
}

/* Two grids and the scratch share the memory. */
static Job third_of(const Job *job)
{
    Job third = *job;
    third.memory /= 3;
    return third;
}

FieldsCost fields_cost(const Problem *problem, size_t P, unsigned weight, const Job *job)
{
    size_t n = problem->patterns->n;
    Job third = third_of(job);
    GridPlan whole = grid_plan(n, P, weight, &third);
    GridPlan rest = grid_plan(n, P, weight - 1, &third);
    if (scratch_bytes(n, whole, rest) > (double)third.memory)
        return (FieldsCost){INFINITY, INFINITY, INFINITY, INFINITY};
    double per_row = P <= BLOCK_NARROW ? 0 : PER_WIDE_ROW;
    return (FieldsCost){
        .setup = whole.setup + rest.setup,
        .place = margins_cost(whole, per_row),
        .flip = margins_cost(rest, per_row),
        .probe = PER_CALL + rest.walk + rest.rows * (per_row + PER_ROW_WORDS),
    };
}

static bool make_scratch(Fields *fields, const Job *job, GError **error)
{
    size_t n = fields->whole->patterns->n;
    double bytes = scratch_bytes(n, fields->whole->plan, fields->rest->plan);
    if (!job_fits(job, bytes, "a scan for the local fields", error))
        return false;
    fields->slots = (unsigned)MIN(MIN(fields->whole->threads, fields->rest->threads),
                                  (double)job->memory / bytes);
    size_t tails = MAX(fields->whole->blocks, fields->rest->blocks) * BLOCK_LANES;
    int64_t *next = fields->storage =
        alloc_large((size_t)fields->slots * SUMS * (tails + n), sizeof *next, error);
    if (next == NULL || (fields->word_tails = alloc_large(tails, FIELDS_WORDS / 8, error)) == NULL)
        return false;
    fields->scratch = g_aligned_alloc0(fields->slots, sizeof(Scratch), alignof(Scratch));
    for (unsigned slot = 0; slot < fields->slots; slot++) {
        for (size_t sum = 0; sum < SUMS; sum++, next += tails + n) {
            fields->scratch[slot].by_tail[sum] = next;
            fields->scratch[slot].by_bit[sum] = next + tails;
        }
    }
    return true;
}

Fields *fields_new(const Problem *problem, size_t P, unsigned weight, const Job *job,
                   GError **error)
{
    Fields *fields = g_new(Fields, 1);
    *fields = (Fields){.P = P,
                       .slack = grid_slack(problem->model, P),
                       .cost = fields_cost(problem, P, weight, job)};
    int64_t least = model_strength(problem->model, P, (int64_t)(P - 2 * fields->slack));
    /* Without slack there is only one level, and no need for the signs apart. */
    fields->worth[LEVELS] = fields->slack == 0 ? least : 2 * (int64_t)problem->model.a.den;
    fields->worth[SIGNS] = least - fields->worth[LEVELS];
    Job third = third_of(job);
    if ((fields->whole = grid_new(problem->patterns, P, weight, &third, error)) == NULL ||
        (fields->rest = grid_new(problem->patterns, P, weight - 1, &third, error)) == NULL ||
        !make_scratch(fields, &third, error))
        g_clear_pointer(&fields, fields_free);
    return fields;
}

void fields_free(Fields *fields)
{
    if (fields == NULL)
        return;
    grid_free(fields->whole);
    grid_free(fields->rest);
    g_aligned_free(fields->scratch);
    g_free(fields->storage);
    g_free(fields->word_tails);
    g_free(fields);
}

unsigned fields_slots(const Fields *fields)
{
    return fields->slots;
}

static void aim(Fields *fields, const Grid *grid, const Patterns *words, size_t group,
                const Job *job)
{
    fields->words = words;
    fields->group = group;
    fields->word_planes = (MIN(FIELDS_WORDS, words->count - FIELDS_WORDS * group) + 7) / 8;
    grid_tabulate(grid, words, FIELDS_WORDS * group, fields->word_planes, fields->word_tails, job);
}

void fields_aim(Fields *fields, const Patterns *words, size_t group, const Job *job)
{
    aim(fields, fields->rest, words, group, job);
}

static size_t sum_of_slice(size_t k)
{
    return k == 0 ? SIGNS : LEVELS;
}

static unsigned shift_of_slice(size_t k)
{
    return k == 0 ? 0 : 2 * (unsigned)(k - 1);
}

/* Weighs a batch into scratch->by_entry: for the mask `words`, or if that is zero, its margins. */
static void weigh_batch(const Fields *fields, Walk *walk, uint64_t words, const Job *worker)
{
    const Kernels *kernels = walk->grid->kernels;
    Scratch *scratch = &fields->scratch[walk->slot];
    size_t first = fields->worth[SIGNS] == 0;
    size_t entries = words == 0 ? walk->block.rows : 8 * fields->word_planes;
    for (bool more = true; more;) {
        size_t deepest = 0;
        for (size_t i = 0; i < PARTIAL_BLOCKS && (more = walk_next(walk) && !job_cancelled(worker));
             i++) {
            kernels->advance(&walk->block, fields->P);
            size_t depth = kernels->slice(&walk->block, fields->slack, scratch->slices);
            deepest = MAX(deepest, depth);
            scratch->spins.tails =
                fields->word_tails + walk->index * fields->word_planes * BLOCK_LANES;
            for (size_t k = first; k < depth && words != 0; k++) {
                kernels->weigh_words(&scratch->slices[k], walk->block.rows, &scratch->spins, words,
                                     scratch->partials[k]);
            }
            for (size_t k = first; k < depth && words == 0; k++) {
                kernels->weigh_margins(&scratch->slices[k], walk->block.rows, &scratch->spins,
                                       shift_of_slice(k), scratch->partials[k],
                                       scratch->by_tail[sum_of_slice(k)] +
                                           walk->index * BLOCK_LANES);
            }
        }
        for (size_t k = first; k < deepest; k++)
            kernels->drain(scratch->partials[k], entries, shift_of_slice(k),
                           scratch->by_entry[sum_of_slice(k)]);
    }
}

static bool visit_margins(void *context, Walk *walk, const Job *worker)
{
    const Fields *fields = context;
    Scratch *scratch = &fields->scratch[walk->slot];
    size_t rows = walk->block.rows;
    uint64_t parities[BLOCK_ROWS];
    walk_parities(walk, fields->words, 0, parities);
    uint64_t odd = 0;
    for (size_t row = 0; row < rows; row++)
        odd |= (parities[row] & 1) << row;
    scratch->spins.heads[0] = odd;
    memset(scratch->by_entry, 0, sizeof scratch->by_entry);
    weigh_batch(fields, walk, 0, worker);
    for (size_t sum = fields->worth[SIGNS] == 0; sum < SUMS; sum++) {
        for (size_t i = 0; i < walk->grid->plan.head; i++) {
            for (size_t row = 0; row < rows; row++)
                scratch->by_bit[sum][walk->head[i][row]] += scratch->by_entry[sum][row];
        }
    }
    return true;
}

/* Adds `factor` times the terms of the grid's sets to the fields of their bits, the spin of
 * `through` left out. */
static void add_margins(Fields *fields, const Patterns *state, Bit through, int factor,
                        Wide *values, const Job *job)
{
    bool all = through == BIT_NONE;
    GridTour tour = {all ? fields->whole : fields->rest, through,
                     all ? fields->cost.place : fields->cost.flip, visit_margins,
                     .context = fields};
    aim(fields, tour.grid, state, 0, job);
    Job crew = grid_crew(job, fields->slots, tour.seconds);
    crew.nested |= !all; /* one flip is too short to show progress */
    grid_tour(&tour, &crew, NULL);
    for (Scratch *scratch = fields->scratch; scratch < fields->scratch + crew.threads; scratch++) {
        for (size_t sum = fields->worth[SIGNS] == 0; sum < SUMS; sum++) {
            grid_share_out(tour.grid, scratch->by_tail[sum], scratch->by_bit[sum]);
            for (size_t bit = 0; bit < state->n; bit++)
                values[bit] += (Wide)(factor * fields->worth[sum]) * scratch->by_bit[sum][bit];
            memset(scratch->by_tail[sum], 0, tour.grid->blocks * BLOCK_LANES * sizeof(int64_t));
            memset(scratch->by_bit[sum], 0, state->n * sizeof(int64_t));
        }
    }
}

void fields_place(Fields *fields, const Patterns *state, Wide *out, const Job *job)
{
    memset(out, 0, state->n * sizeof *out);
    add_margins(fields, state, BIT_NONE, 1, out, job);
}

/* Every term that holds the bit changes sign. */
void fields_flip(Fields *fields, const Patterns *state, Bit bit, Wide *values, const Job *job)
{
    add_margins(fields, state, bit, patterns_get(state, 0, bit) ? 2 : -2, values, job);
    values[bit] = -values[bit];
}

void fields_probe(Fields *fields, Bit bit, uint64_t wanted, Wide *out, const Job *worker)
{
    Scratch *scratch = &fields->scratch[worker->slot];
    Walk *walk = fields->rest->walks[worker->slot];
    memset(scratch->by_entry, 0, sizeof scratch->by_entry);
    for (size_t batch = 0; batch < fields->rest->batches && wanted != 0 && !job_cancelled(worker);
         batch++) {
        walk_start(walk, batch, bit);
        walk_parities(walk, fields->words, fields->group, scratch->spins.heads);
        bits_transpose(scratch->spins.heads);
        weigh_batch(fields, walk, wanted, worker);
    }
    uint64_t negated = patterns_column(fields->words, bit)[fields->group];
    for (size_t word = 0; word < FIELDS_WORDS; word++) {
        Wide field = 0;
        for (size_t sum = 0; sum < SUMS; sum++)
            field += (Wide)fields->worth[sum] * scratch->by_entry[sum][word];
        out[word] = negated >> word & 1 ? -field : field;
    }
}
