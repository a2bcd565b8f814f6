#include "core/scan/fields.h"

#include <string.h>

/* Seconds on one core with AVX-512, for a row of a block. */
static const double PER_LEVELS = 0.6e-9, PER_WIDE_DIGIT = 4e-9, PER_WORD = 0.7e-9;
static const double PER_FRESH_PAGE = 8e-9, PER_READ = 2e-9;

/* A table up to this size stays in the cache, and its pages are reused. */
static const double SMALL_TABLE = 24e6;

enum { SWEEPS = 4 };

typedef struct {
    LevelRow levels[BLOCK_DIGITS * BLOCK_ROWS];
    LevelSums sums[BLOCK_DIGITS][FIELDS_WORDS];
} Scratch;

struct Fields {
    Grid *grid; /* of the sets' other bits */
    Model model;
    size_t P, slack, digits;
    FieldsCost cost;
    Scratch *scratch; /* [grid->threads] */

    const Patterns *words;
    size_t group, word_planes;
    uint8_t *word_tails; /* [blocks][word_planes][BLOCK_LANES] */

    /* The table. A block's place is the number of rows in the blocks before it. */
    bool worth_keeping;
    size_t *batch_place; /* [batches + 1] */
    bool *kept;          /* [n] */
    uint8_t *depth;      /* [n][rows]: at a block's place, how many digits it needs */
    uint8_t *storage;
    LevelRow *table; /* [digits][n][rows], or NULL */
};

static size_t count_digits(size_t P, size_t slack)
{
    size_t digits = 1;
    while (P > BLOCK_NARROW && digits < BLOCK_DIGITS && slack >> level_shift(digits) > 0)
        digits++;
    return digits;
}

FieldsCost fields_cost(const Problem *problem, size_t P, unsigned weight, const Job *job)
{
    size_t n = problem->patterns->n;
    GridPlan plan = grid_plan(n, P, weight - 1, job);
    double per_levels = P <= BLOCK_NARROW ? PER_LEVELS : PER_WIDE_DIGIT;
    double read = plan.overhead + plan.rows * PER_WORD;
    double compute = plan.walk + plan.rows * (per_levels + PER_WORD);
    FieldsCost cost = {plan.setup, compute, compute, plan.rows * PER_WORD, plan.tabulate};

    double bytes = (double)n * plan.rows * (BLOCK_LANES + 1);
    double digits = (double)count_digits(P, grid_slack(problem->model, P));
    double storing = bytes <= SMALL_TABLE ? 0 : plan.rows * PER_FRESH_PAGE;
    read += bytes <= SMALL_TABLE ? 0 : plan.rows * PER_READ;
    if (2 * digits * bytes <= (double)job->memory && storing + SWEEPS * read < SWEEPS * compute)
        cost.again = read + storing / SWEEPS;
    return cost;
}

Fields *fields_new(const Problem *problem, size_t P, unsigned weight, const Job *job,
                   GError **error)
{
    Grid *grid = grid_new(problem->patterns, P, weight - 1, job, error);
    if (grid == NULL)
        return NULL;
    Fields *fields = g_new(Fields, 1);
    size_t slack = grid_slack(problem->model, P);
    *fields = (Fields){grid,  problem->model,         P,
                       slack, count_digits(P, slack), .cost = fields_cost(problem, P, weight, job)};
    fields->worth_keeping = fields->cost.again < fields->cost.first;
    fields->scratch = g_aligned_alloc(grid->threads, sizeof(Scratch), BLOCK_LANES);
    fields->word_tails = alloc_large(grid->blocks, (size_t)FIELDS_WORDS / 8 * BLOCK_LANES, error);
    if (fields->word_tails == NULL)
        g_clear_pointer(&fields, fields_free);
    return fields;
}

void fields_free(Fields *fields)
{
    if (fields == NULL)
        return;
    grid_free(fields->grid);
    g_aligned_free(fields->scratch);
    g_free(fields->word_tails);
    g_free(fields->batch_place);
    g_free(fields->kept);
    g_free(fields->depth);
    g_free(fields->storage);
    g_free(fields);
}

/* If the system refuses the memory, the fields are simply computed each time. */
void fields_keep(Fields *fields)
{
    if (!fields->worth_keeping)
        return;
    fields->worth_keeping = false;
    const Grid *grid = fields->grid;
    if ((fields->batch_place = g_try_new0(size_t, grid->batches + 1)) == NULL)
        return;
    size_t rows = 0;
    for (size_t batch = 0; batch < grid->batches; batch++) {
        for (walk_start(grid->walks[0], batch, BIT_NONE); walk_next(grid->walks[0]);)
            rows += grid->walks[0]->block.rows;
        fields->batch_place[batch + 1] = rows;
    }
    size_t n = grid->patterns->n;
    fields->kept = g_new0(bool, n);
    fields->depth = g_try_malloc_n(n, rows);
    fields->storage = g_try_malloc_n(fields->digits * n * rows + 1, sizeof(LevelRow));
    if (fields->depth != NULL && fields->storage != NULL)
        fields->table = (LevelRow *)grid_align(fields->storage);
}

void fields_aim(Fields *fields, const Patterns *words, size_t group)
{
    fields->words = words;
    fields->group = group;
    fields->word_planes = (MIN(FIELDS_WORDS, words->count - FIELDS_WORDS * group) + 7) / 8;
    grid_tabulate(fields->grid, words, FIELDS_WORDS * group, fields->word_planes,
                  fields->word_tails);
}

unsigned fields_slots(const Fields *fields)
{
    return fields->grid->threads;
}

/* Writes the block's levels, each digit `stride` rows after the last, and returns how many digits
 * they need. */
static uint8_t find_levels(const Fields *fields, Walk *walk, LevelRow *levels, size_t stride)
{
    const Kernels *kernels = fields->grid->kernels;
    walk_count(walk, fields->P);
    uint8_t depth = 0;
    for (; depth < fields->digits; depth++) {
        uint64_t hits[BLOCK_ROWS];
        size_t slack = fields->slack - (depth == 0 ? 0 : (size_t)1 << level_shift(depth));
        if (fields->P > BLOCK_NARROW && kernels->survivors(&walk->block, slack, hits) == 0)
            break;
        kernels->levels(&walk->block, fields->slack, depth, levels + depth * stride);
    }
    return depth;
}

typedef struct {
    const Fields *fields;
    uint64_t wanted;
} Request;

static bool weigh_batch(void *context, Walk *walk, const Job *worker)
{
    const Request *request = context;
    const Fields *fields = request->fields;
    const Grid *grid = fields->grid;
    Scratch *scratch = &fields->scratch[walk->slot];
    uint64_t heads[BLOCK_ROWS];
    walk_parities(walk, fields->words, fields->group, heads);

    bool tabled = fields->table != NULL;
    size_t rows = tabled ? fields->batch_place[grid->batches] : 0;
    size_t stride = tabled ? grid->patterns->n * rows : BLOCK_ROWS;
    size_t place = tabled ? walk->through * rows + fields->batch_place[walk->batch] : 0;
    for (; walk_next(walk) && !job_cancelled(worker); place += walk->block.rows) {
        LevelRow *levels = tabled ? fields->table + place : scratch->levels;
        bool known = tabled && fields->kept[walk->through];
        uint8_t depth = known ? fields->depth[place] : find_levels(fields, walk, levels, stride);
        if (tabled && !known)
            fields->depth[place] = depth;
        const uint8_t *tails = fields->word_tails + walk->index * fields->word_planes * BLOCK_LANES;
        for (size_t digit = 0; digit < depth; digit++) {
            grid->kernels->weigh(levels[digit * stride], walk->block.rows, heads, tails,
                                 request->wanted, scratch->sums[digit]);
        }
    }
    return true;
}

/* Eq. 4 is linear in the level, on either side of zero. */
static Wide strength_of(const Fields *fields, const Scratch *scratch, unsigned word)
{
    int64_t step = 2 * (int64_t)fields->model.a.den;
    int64_t least =
        model_strength(fields->model, fields->P, (int64_t)(fields->P - 2 * fields->slack));
    Wide strength = (Wide)(least - step) * scratch->sums[0][word].signs;
    for (size_t digit = 0; digit < fields->digits; digit++)
        strength += (Wide)(step << level_shift(digit)) * scratch->sums[digit][word].levels;
    return strength;
}

void fields_on(Fields *fields, Bit bit, uint64_t wanted, Wide *out, unsigned slot, const Job *job)
{
    bool known = fields->table != NULL && fields->kept[bit];
    double seconds = known ? fields->cost.again : fields->cost.first;
    Job crew = grid_crew(job, fields->grid->threads, seconds);
    crew.nested = true; /* one field is too short to show progress */
    for (unsigned i = 0; i < crew.threads; i++)
        memset(fields->scratch[slot + i].sums, 0, fields->digits * sizeof fields->scratch->sums[0]);
    GridTour tour = {fields->grid, bit, seconds, weigh_batch, &(Request){fields, wanted}, slot};
    if (grid_tour(&tour, &crew, NULL) && fields->table != NULL)
        fields->kept[bit] = true;

    uint64_t negated = patterns_column(fields->words, bit)[fields->group];
    for (; wanted != 0; wanted &= wanted - 1) {
        unsigned word = bits_lowest(wanted);
        Wide field = 0;
        for (unsigned i = 0; i < crew.threads; i++)
            field += strength_of(fields, &fields->scratch[slot + i], word);
        out[word] = negated >> word & 1 ? -field : field;
    }
}
