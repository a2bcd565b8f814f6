#include "core/isd/harvest.h"

#include <string.h>

enum { SETTLE_EVERY = 256 };

struct Harvest {
    const Query *query;
    const Columns *columns;
    Sink sink;
    const Job *job;
    unsigned weight;
    GHashTable *seen;       /* fingerprints of survivors among the leaders */
    Sets *parts[MAX_ORDER]; /* by weight, those light enough to be half of a union */
    size_t *degrees;
    size_t gains; /* sets emitted or kept as parts */
    bool open;
    GError *failure;

    /* Only if a basis will do. */
    Span *span; /* of the sets emitted */
    size_t full_rank;
    size_t dependent; /* sets that added nothing to it */
    Twin *unspanned;
    size_t unspanned_count;
    Set odd; /* the lightest odd survivor so far, or empty */
    Bit odd_bits[MAX_ORDER];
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

/* Only what the caller will get counts as progress, so the query's filters are applied here. */
static void emit(Harvest *harvest, Set set)
{
    const Query *query = harvest->query;
    if (!harvest_open(harvest) || (query->through != NULL && !set_has(set, *query->through)) ||
        !query_wants(query, set))
        return;
    Set real = {set.bits, set.weight - set_has(set, (Bit)query->problem->model.n)};
    if (harvest->span != NULL && !span_add(harvest->span, real)) {
        if (++harvest->dependent % SETTLE_EVERY == 0)
            span_settle(harvest->span);
        return;
    }
    harvest->gains++;
    harvest->open = harvest->sink.take(harvest->sink.context, set);
}

/* Adds the pair (twin, leader) to the set, which never makes it lighter. False if that would make
 * it too heavy. */
static bool add_twin(const Harvest *harvest, Set set, Twin twin, Bit *bits, Set *sum)
{
    unsigned clamp = (harvest->query->problem->model.m - harvest->weight) % 2;
    if (set.weight + 2 > harvest->weight + clamp && !set_has(set, twin.leader))
        return false;
    Bit pair[] = {MIN(twin.bit, twin.leader), MAX(twin.bit, twin.leader)};
    *sum = set_sum(set, (Set){pair, 2}, bits);
    return true;
}

/* Emits the set with every choice among the twins from `first` on. */
static void emit_every_form(Harvest *harvest, Set set, size_t first)
{
    emit(harvest, set);
    for (size_t i = first; i < harvest->columns->twin_count && harvest_open(harvest); i++) {
        Bit bits[MAX_ORDER + 2];
        Set sum;
        if (add_twin(harvest, set, harvest->columns->twins[i], bits, &sum))
            emit_every_form(harvest, sum, i + 1);
    }
}

/* To span those, it is enough for each twin to appear once beside a set that lacks it. */
static void emit_spanning_forms(Harvest *harvest, Set set)
{
    emit(harvest, set);
    size_t left = 0;
    for (size_t i = 0; i < harvest->unspanned_count; i++) {
        Bit bits[MAX_ORDER + 2];
        Set sum;
        if (add_twin(harvest, set, harvest->unspanned[i], bits, &sum))
            emit(harvest, sum);
        else
            harvest->unspanned[left++] = harvest->unspanned[i];
    }
    harvest->unspanned_count = left;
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
    if (harvest->span != NULL)
        emit_spanning_forms(harvest, set);
    else
        emit_every_form(harvest, set, 0);
}

static bool is_part(const Harvest *harvest, size_t weight)
{
    return weight + COLUMNS_LIGHTEST <= harvest->weight;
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

static void keep_part(Harvest *harvest, Set set)
{
    if (is_part(harvest, set.weight) && harvest_open(harvest))
        harvest->gains += sets_add(harvest->parts[set.weight], set, &harvest->failure);
}

/* Emits the set and its disjoint unions with earlier ones. */
static void take_for_list(Harvest *harvest, Set set)
{
    emit_forms(harvest, set);
    for (size_t weight = COLUMNS_LIGHTEST; set.weight + weight <= harvest->weight; weight++) {
        const Sets *parts = harvest->parts[weight];
        for (size_t i = 0, count = parts->count; i < count && harvest_open(harvest); i++) {
            Bit bits[MAX_ORDER];
            Set sum = set_sum(set, sets_at(parts, i), bits);
            if (sum.weight == set.weight + weight && first_sight(harvest, bits, sum.weight))
                take_for_list(harvest, sum);
        }
    }
    keep_part(harvest, set);
}

/* Emits the sum of a set of the wrong parity and the lightest odd one, if they are light enough. */
static bool emit_mended(Harvest *harvest, Set set)
{
    if (harvest->odd.weight == 0 || set.weight + harvest->odd.weight > harvest->weight)
        return false;
    Bit bits[MAX_ORDER];
    emit_forms(harvest, set_sum(set, harvest->odd, bits));
    return true;
}

/* Those sums span all unions. A set that is too heavy for one waits for a lighter odd set. */
static void take_for_span(Harvest *harvest, Set set)
{
    if (couples(harvest, set.weight))
        emit_forms(harvest, set);
    else if (!emit_mended(harvest, set))
        keep_part(harvest, set);
    if (set.weight % 2 == 0 || (harvest->odd.weight > 0 && harvest->odd.weight <= set.weight))
        return;
    memcpy(harvest->odd_bits, set.bits, set.weight * sizeof(Bit));
    harvest->odd = (Set){harvest->odd_bits, set.weight};
    harvest->gains++;
    for (size_t weight = COLUMNS_LIGHTEST; is_part(harvest, weight); weight++) {
        for (size_t i = 0; i < harvest->parts[weight]->count; i++)
            emit_mended(harvest, sets_at(harvest->parts[weight], i));
    }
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
        (harvest->span != NULL ? take_for_span : take_for_list)(harvest, set_of(bits, weight));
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
                         .unspanned = g_memdup2(columns->twins, columns->twin_count * sizeof(Twin)),
                         .unspanned_count = columns->twin_count,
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
    g_free(harvest->unspanned);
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
    for (unsigned weight = COLUMNS_LIGHTEST; is_part(harvest, weight); weight++) {
        if (harvest->parts[weight]->count > 0)
            return harvest->weight - weight;
    }
    return 0;
}
