/* The energy at any threshold, straight from the signatures: for when survivors are too many to
 * list. Eq. 5, with its tuples gathered into sets I of w bits, is
 *
 *     E = -M(0) - Σ_w M(w) Σ_I φ(T_I) σ_I,
 *
 * so flipping a bit raises it by 2 Σ_w M(w) h_w, where the field h_w is the part of the inner sum
 * that holds the bit. */
#include "core/energy/reach.h"
#include "core/landscape.h"
#include "core/scan/fields.h"
#include "core/subsets.h"

#include <math.h>

typedef struct {
    unsigned weight;
    Wide multiplicity;
    Fields *fields;
} Layer;

typedef struct {
    bool fresh;     /* whether these belong to the present state */
    Wide stability; /* Σ M(w) h_w: half of what a flip costs */
    Wide share;     /* Σ M(w) h_w / w: the bit's share of -E */
} Site;

typedef struct {
    const Problem *problem;
    size_t P;
    Layer layers[MAX_ORDER / 2];
    size_t layer_count;
    double sweep_seconds;

    Patterns *state; /* one word */
    bool aimed;      /* whether the layers are looking at it */
    Site *sites;     /* [n] */
    bool energy_known;
    Wide energy;
} Table;

/* A descent finds the energy, then makes about four sweeps and n/3 flips. Of the 64 words tested
 * for being minima, about a third last to the end. */
static double cost(Learner *learner, size_t P, LandscapeUse use, const Job *job)
{
    const Problem *problem = learner_problem(learner);
    if (!reach_covers_all_tuples(problem, P))
        return INFINITY;
    double n = (double)problem->patterns->n;
    double seconds = 0;
    for (unsigned weight = grid_lightest(problem); weight <= grid_heaviest(problem); weight += 2) {
        FieldsCost each = fields_cost(problem, P, weight, job);
        double rest =
            use == LANDSCAPE_FOR_DESCENT ? 4 * each.again + each.aim / 3 : 20 * each.extra_word;
        seconds += each.setup + n * (each.first + rest);
    }
    return seconds;
}

static void table_free(void *self)
{
    Table *table = self;
    for (size_t i = 0; i < table->layer_count; i++)
        fields_free(table->layers[i].fields);
    patterns_unref(table->state);
    g_free(table->sites);
    g_free(table);
}

static void *build(Learner *learner, size_t P, const Job *job, GError **error)
{
    const Problem *problem = learner_problem(learner);
    size_t n = problem->patterns->n;
    Table *table = g_new(Table, 1);
    *table = (Table){problem, P, .state = patterns_new(n, 1, error), .sites = g_new0(Site, n)};
    bool ok = table->state != NULL;
    for (unsigned weight = grid_lightest(problem); ok && weight <= grid_heaviest(problem);
         weight += 2) {
        Layer layer = {weight, (Wide)subsets_multiplicity(n, problem->model.m, weight),
                       fields_new(problem, P, weight, job, error)};
        table->layers[table->layer_count++] = layer;
        table->sweep_seconds += (double)n * fields_cost(problem, P, weight, job).first;
        ok = layer.fields != NULL;
    }
    if (!ok)
        g_clear_pointer(&table, table_free);
    return table;
}

static void forget_fields(Table *table)
{
    table->aimed = false;
    for (size_t bit = 0; bit < table->state->n; bit++)
        table->sites[bit].fresh = false;
}

static void place(void *self, const uint8_t *word, const Job *job)
{
    (void)job;
    Table *table = self;
    patterns_write(table->state, 0, word);
    forget_fields(table);
    table->energy_known = false;
}

static void aim_at_state(Table *table)
{
    for (size_t i = 0; !table->aimed && i < table->layer_count; i++) {
        fields_keep(table->layers[i].fields);
        fields_aim(table->layers[i].fields, table->state, 0);
    }
    table->aimed = true;
}

static const Site *measure(Table *table, Bit bit, unsigned slot, const Job *job)
{
    Site *site = &table->sites[bit];
    if (site->fresh)
        return site;
    *site = (Site){.fresh = true};
    for (size_t i = 0; i < table->layer_count; i++) {
        const Layer *layer = &table->layers[i];
        Wide field = 0;
        fields_on(layer->fields, bit, 1, &field, slot, job);
        site->stability += layer->multiplicity * field;
        site->share += layer->multiplicity / layer->weight * field;
    }
    return site;
}

static int gain_sign(void *self, Bit bit, const Job *job)
{
    aim_at_state(self);
    Wide stability = measure(self, bit, 0, job)->stability;
    return (stability < 0) - (stability > 0);
}

static void flip(void *self, Bit bit, const Job *job)
{
    Table *table = self;
    if (table->energy_known) {
        aim_at_state(table);
        Wide half = measure(table, bit, 0, job)->stability;
        table->energy = table->energy + half + half;
    }
    bits_flip(patterns_column(table->state, bit), 0);
    forget_fields(table);
}

/* Runs `body` for each of the first `bits` bits, on as many threads as that deserves. */
static void sweep(const Table *table, size_t bits, JobBody body, void *context, const Job *job)
{
    Job crew = grid_crew(job, job->threads, table->sweep_seconds);
    for (size_t i = 0; i < table->layer_count; i++)
        crew.threads = MIN(crew.threads, fields_slots(table->layers[i].fields));
    job_for(&crew, bits, body, context, NULL);
}

static bool measure_bit(void *self, size_t bit, const Job *worker)
{
    measure(self, (Bit)bit, worker->slot, worker);
    return true;
}

static Wide energy(void *self, const Job *job)
{
    Table *table = self;
    if (table->energy_known)
        return table->energy;
    size_t n = table->state->n;
    Model model = table->problem->model;
    aim_at_state(table);
    sweep(table, n, measure_bit, table, job);
    table->energy = -(Wide)subsets_multiplicity(n, model.m, 0) * model_unit(model, table->P);
    for (size_t bit = 0; bit < n; bit++)
        table->energy -= table->sites[bit].fresh ? table->sites[bit].share : 0;
    table->energy_known = true;
    return table->energy;
}

typedef struct {
    const Table *table;
    _Atomic uint64_t stable; /* the words in which no bit has yet been found to flip */
} Trial;

static bool try_bit(void *context, size_t bit, const Job *worker)
{
    Trial *trial = context;
    uint64_t words = trial->stable;
    Wide stability[FIELDS_WORDS] = {0};
    for (size_t i = 0; i < trial->table->layer_count; i++) {
        const Layer *layer = &trial->table->layers[i];
        Wide fields[FIELDS_WORDS] = {0};
        fields_on(layer->fields, (Bit)bit, words, fields, worker->slot, worker);
        for (size_t word = 0; word < FIELDS_WORDS; word++)
            stability[word] += layer->multiplicity * fields[word];
    }
    uint64_t unstable = 0;
    for (size_t word = 0; word < FIELDS_WORDS; word++)
        unstable |= (uint64_t)(stability[word] < 0) << word;
    return (atomic_fetch_and(&trial->stable, ~unstable) & ~unstable) != 0;
}

static void minima(void *self, const Patterns *words, bool *is_minimum, const Job *job)
{
    Table *table = self;
    table->aimed = false;
    for (size_t group = 0; group < words->words; group++) {
        for (size_t i = 0; i < table->layer_count; i++)
            fields_aim(table->layers[i].fields, words, group);
        Trial trial = {table, bits_mask(words->count, group)};
        sweep(table, table->problem->model.n, try_bit, &trial, job);
        for (size_t word = FIELDS_WORDS * group;
             word < MIN(words->count, FIELDS_WORDS * (group + 1)); word++)
            is_minimum[word] = trial.stable >> word % FIELDS_WORDS & 1;
    }
}

const LandscapeKind landscape_table = {
    "table", cost, build, table_free, place, gain_sign, flip, energy, minima,
};
