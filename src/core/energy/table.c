/* The energy at any threshold, straight from the signatures: for when survivors are too many to
 * list. Eq. 5, with its tuples gathered into sets I of w bits, is
 *
 *     E = -M(0) - Σ_w M(w) Σ_I φ(T_I) σ_I,
 *
 * so flipping a bit raises it by 2 Σ_w M(w) h_w, where the field h_w is the part of the inner sum
 * that holds the bit. This keeps a table of the fields up to date as the state moves. */
#include "core/energy/reach.h"
#include "core/landscape.h"
#include "core/scan/fields.h"
#include "core/subsets.h"

#include <math.h>

typedef struct {
    unsigned weight;
    Wide multiplicity;
    Fields *fields;
    Wide *h; /* [n] */
} Layer;

typedef struct {
    const Problem *problem;
    size_t P;
    Layer layers[MAX_ORDER / 2];
    size_t layer_count;
    double probe_seconds;
    Patterns *state; /* one word */
} Table;

/* A descent makes about n/2 flips while survivors are dense. */
static double cost(Learner *learner, size_t P, LandscapeUse use, const Job *job)
{
    const Problem *problem = learner_problem(learner);
    if (!reach_covers_all_tuples(problem, P))
        return INFINITY;
    double n = (double)problem->patterns->n;
    double seconds = 0;
    for (unsigned weight = grid_lightest(problem); weight <= grid_heaviest(problem); weight += 2) {
        FieldsCost each = fields_cost(problem, P, weight, job);
        seconds += each.setup;
        seconds += use == LANDSCAPE_FOR_DESCENT ? each.place + n / 2 * each.flip : n * each.probe;
    }
    return seconds;
}

static void table_free(void *self)
{
    Table *table = self;
    for (size_t i = 0; i < table->layer_count; i++) {
        fields_free(table->layers[i].fields);
        g_free(table->layers[i].h);
    }
    patterns_unref(table->state);
    g_free(table);
}

static void *build(Learner *learner, size_t P, const Job *job, GError **error)
{
    const Problem *problem = learner_problem(learner);
    size_t n = problem->patterns->n;
    Table *table = g_new(Table, 1);
    *table = (Table){problem, P, .state = patterns_new(n, 1, error)};
    bool ok = table->state != NULL;
    for (unsigned weight = grid_lightest(problem); ok && weight <= grid_heaviest(problem);
         weight += 2) {
        Layer layer = {weight, (Wide)subsets_multiplicity(n, problem->model.m, weight),
                       fields_new(problem, P, weight, job, error), g_new0(Wide, n)};
        table->layers[table->layer_count++] = layer;
        table->probe_seconds += (double)n * fields_cost(problem, P, weight, job).probe;
        ok = layer.fields != NULL;
    }
    if (!ok)
        g_clear_pointer(&table, table_free);
    return table;
}

static void place(void *self, const uint8_t *word, const Job *job)
{
    Table *table = self;
    job_stage(job, "summing local fields");
    patterns_write(table->state, 0, word);
    for (size_t i = 0; i < table->layer_count; i++)
        fields_place(table->layers[i].fields, table->state, table->layers[i].h, job);
}

static int gain_sign(void *self, Bit bit, const Job *job)
{
    (void)job;
    const Table *table = self;
    Wide rise = 0;
    for (size_t i = 0; i < table->layer_count; i++)
        rise += table->layers[i].multiplicity * table->layers[i].h[bit];
    return (rise < 0) - (rise > 0);
}

static void flip(void *self, Bit bit, const Job *job)
{
    Table *table = self;
    for (size_t i = 0; i < table->layer_count; i++)
        fields_flip(table->layers[i].fields, table->state, bit, table->layers[i].h, job);
    bits_flip(patterns_column(table->state, bit), 0);
}

/* The fields hold each set w times. */
static Wide energy(void *self, const Job *job)
{
    (void)job;
    const Table *table = self;
    size_t n = table->state->n;
    Model model = table->problem->model;
    Wide total = (Wide)subsets_multiplicity(n, model.m, 0) * model_unit(model, table->P);
    for (size_t i = 0; i < table->layer_count; i++) {
        const Layer *layer = &table->layers[i];
        Wide sum = 0;
        for (size_t bit = 0; bit < n; bit++)
            sum += layer->h[bit];
        total += layer->multiplicity / layer->weight * sum;
    }
    return -total;
}

typedef struct {
    const Table *table;
    _Atomic uint64_t stable; /* the words in which no bit has yet been found to flip */
} Trial;

static bool try_bit(void *context, size_t bit, const Job *worker)
{
    Trial *trial = context;
    uint64_t words = trial->stable;
    Wide rise[FIELDS_WORDS] = {0};
    for (size_t i = 0; i < trial->table->layer_count; i++) {
        const Layer *layer = &trial->table->layers[i];
        Wide h[FIELDS_WORDS];
        fields_probe(layer->fields, (Bit)bit, words, h, worker);
        for (size_t word = 0; word < FIELDS_WORDS; word++)
            rise[word] += layer->multiplicity * h[word];
    }
    uint64_t unstable = 0;
    for (size_t word = 0; word < FIELDS_WORDS; word++)
        unstable |= (uint64_t)(rise[word] < 0) << word;
    return (atomic_fetch_and(&trial->stable, ~unstable) & ~unstable) != 0;
}

static void minima(void *self, const Patterns *words, bool *is_minimum, const Job *job)
{
    Table *table = self;
    job_stage(job, "testing probes");
    Job crew = grid_crew(job, job->threads, table->probe_seconds);
    for (size_t i = 0; i < table->layer_count; i++)
        crew.threads = MIN(crew.threads, fields_slots(table->layers[i].fields));
    for (size_t group = 0; group < words->words; group++) {
        for (size_t i = 0; i < table->layer_count; i++)
            fields_aim(table->layers[i].fields, words, group, job);
        Trial trial = {table, bits_mask(words->count, group)};
        job_for(&crew, table->problem->model.n, try_bit, &trial, NULL);
        for (size_t word = FIELDS_WORDS * group;
             word < MIN(words->count, FIELDS_WORDS * (group + 1)); word++)
            is_minimum[word] = trial.stable >> word % FIELDS_WORDS & 1;
    }
}

const LandscapeKind landscape_table = {
    "table", cost, build, table_free, place, gain_sign, flip, energy, minima,
};
