#include "core/isd/harvest.h"

/* Leaders have distinct, non-zero signatures, so it takes three of them to cancel. */
enum { LIGHTEST = 3 };

struct Harvest {
    const Query *query;
    const Columns *columns;
    Sink sink;
    const Job *job;
    unsigned weight;
    GHashTable *seen;       /* fingerprints of survivors among the leaders */
    Sets *parts[MAX_ORDER]; /* by weight, those light enough to be half of a union */
    Span *span;             /* of the sets emitted, if a basis will do */
    size_t full_rank;
    size_t *degrees;
    size_t gains; /* sets emitted or kept as parts */
    bool open;
    GError *failure;
};

unsigned harvest_weight(const Query *query)
{
    unsigned m = query->problem->model.m;
    return query->weight == 0 ? m : MIN(query->weight, m);
}

bool harvest_spans(const Query *query)
{
    return query->sets == SETS_SPANNING && query->through == NULL && query->weight == 0 &&
           query->exclude == NULL;
}

bool harvest_open(const Harvest *harvest)
{
    return harvest->open && harvest->failure == NULL && !job_cancelled(harvest->job) &&
           (harvest->span == NULL || span_rank(harvest->span) < harvest->full_rank);
}

/* Only what the caller will get counts as progress. */
static bool wanted(const Query *query, Set set)
{
    if (query->through != NULL && !set_has(set, *query->through))
        return false;
    set.weight -= set.weight > 0 && set.bits[set.weight - 1] == query->problem->model.n;
    return set.weight > 0 && (query->weight == 0 || set.weight == query->weight) &&
           (query->exclude == NULL || !span_contains(query->exclude, set));
}

static void emit(Harvest *harvest, Set set)
{
    if (!wanted(harvest->query, set))
        return;
    if (harvest->span != NULL && !span_add(harvest->span, set))
        return;
    harvest->gains++;
    harvest->open = harvest->sink.take(harvest->sink.context, set);
}

/* Emits the set, and its sums with up to `depth` of the pairs (twin, leader) from `first` on. Such
 * a pair never makes a set lighter, and single pairs span the rest. */
static void emit_with_twins(Harvest *harvest, Set set, size_t first, unsigned depth)
{
    const Columns *columns = harvest->columns;
    unsigned most = harvest->weight + (harvest->query->problem->model.m - harvest->weight) % 2;
    if (set.weight > most || !harvest_open(harvest))
        return;
    emit(harvest, set);
    for (size_t i = first; depth > 0 && i < columns->twin_count; i++) {
        Twin twin = columns->twins[i];
        Bit pair[] = {MIN(twin.bit, twin.leader), MAX(twin.bit, twin.leader)};
        Bit sum[MAX_ORDER + 2];
        if (set.weight < most || set_has(set, twin.leader))
            emit_with_twins(harvest, set_sum(set, (Set){pair, 2}, sum), i + 1, depth - 1);
    }
}

/* Whether a survivor among the leaders is a coupling, if need be with a constant column. */
static bool couples(const Harvest *harvest, size_t weight)
{
    return (harvest->query->problem->model.m - weight) % 2 == 0 ||
           harvest->columns->constant != BIT_NONE;
}

static void emit_forms(Harvest *harvest, Set set)
{
    Bit mended[MAX_ORDER + 1];
    if (!couples(harvest, set.weight))
        return;
    if ((harvest->query->problem->model.m - set.weight) % 2 == 1)
        set = set_sum(set, (Set){&harvest->columns->constant, 1}, mended);
    emit_with_twins(harvest, set, 0, harvest->span != NULL ? 1 : MAX_ORDER);
}

static bool is_part(const Harvest *harvest, size_t weight)
{
    return weight + LIGHTEST <= harvest->weight;
}

static bool first_sight(Harvest *harvest, const Bit *bits, size_t weight)
{
    uint64_t fingerprint = 0;
    for (size_t i = 0; i < weight; i++)
        fingerprint += rng_next(&(Rng){bits[i]});
    if (!g_hash_table_add(harvest->seen, GSIZE_TO_POINTER(fingerprint)))
        return false;
    double bytes = (double)g_hash_table_size(harvest->seen) * HARVEST_SET_BYTES;
    return job_fits(harvest->job, bytes, "the list of survivors", &harvest->failure);
}

static void take(Harvest *harvest, Set set);

/* Takes the disjoint unions of the set with the parts of one weight. */
static void take_unions(Harvest *harvest, Set set, size_t weight)
{
    const Sets *parts = harvest->parts[weight];
    if (harvest->span != NULL && couples(harvest, set.weight) && couples(harvest, weight))
        return;
    for (size_t i = 0, count = parts->count; i < count && harvest_open(harvest); i++) {
        Bit sum[MAX_ORDER];
        Set both = set_sum(set, sets_at(parts, i), sum);
        if (both.weight == set.weight + weight && first_sight(harvest, sum, both.weight))
            take(harvest, both);
    }
}

static void take(Harvest *harvest, Set set)
{
    size_t weight = set.weight;
    emit_forms(harvest, set);
    if (!is_part(harvest, weight))
        return;
    for (size_t other = LIGHTEST; weight + other <= harvest->weight; other++)
        take_unions(harvest, set, other);
    if (harvest_open(harvest))
        harvest->gains += sets_add(harvest->parts[weight], set, &harvest->failure);
}

bool harvest_add(Harvest *harvest, GArray *found)
{
    size_t before = harvest->gains;
    for (size_t at = 0; at < found->len && harvest_open(harvest);) {
        size_t weight = g_array_index(found, Bit, at);
        Bit *bits = &g_array_index(found, Bit, at + 1);
        at += 1 + weight;
        if (!first_sight(harvest, bits, weight))
            continue;
        for (size_t i = 0; i < weight; i++)
            harvest->degrees[bits[i]]++;
        take(harvest, set_of(bits, weight));
    }
    return harvest->gains > before;
}

Harvest *harvest_new(const Query *query, const Columns *columns, size_t full_rank, Sink sink,
                     const Job *job, GError **error)
{
    size_t n = query->problem->patterns->n;
    Span *span = NULL;
    if (harvest_spans(query) && (span = span_new(n, error)) == NULL)
        return NULL;
    Harvest *harvest = g_new(Harvest, 1);
    *harvest = (Harvest){.query = query,
                         .columns = columns,
                         .sink = sink,
                         .job = job,
                         .weight = harvest_weight(query),
                         .seen = g_hash_table_new(NULL, NULL),
                         .span = span,
                         .full_rank = full_rank,
                         .degrees = g_new0(size_t, n),
                         .open = true};
    for (size_t weight = 0; weight < MAX_ORDER; weight++)
        harvest->parts[weight] = sets_new();
    emit_forms(harvest, (Set){NULL, 0});
    return harvest;
}

void harvest_free(Harvest *harvest)
{
    if (harvest == NULL)
        return;
    g_hash_table_unref(harvest->seen);
    for (size_t weight = 0; weight < MAX_ORDER; weight++)
        sets_free(harvest->parts[weight]);
    span_free(harvest->span);
    g_free(harvest->degrees);
    g_clear_error(&harvest->failure);
    g_free(harvest);
}

bool harvest_sound(Harvest *harvest, GError **error)
{
    if (harvest->failure == NULL)
        return true;
    g_propagate_error(error, g_steal_pointer(&harvest->failure));
    return false;
}

const size_t *harvest_degrees(const Harvest *harvest)
{
    return harvest->degrees;
}

unsigned harvest_room(const Harvest *harvest)
{
    for (unsigned weight = LIGHTEST; is_part(harvest, weight); weight++) {
        if (harvest->parts[weight]->count > 0)
            return harvest->weight - weight;
    }
    return 0;
}
