/* Structured elimination. A set that brings a bit not seen before is independent for free: it
 * defines that bit as the sum of its others, and any further new bits become parameters. So each
 * seen bit has an expression in the parameters, and only sets of seen bits reach the dense
 * elimination, as constraints on the parameters. */
#include "core/span.h"

#include "core/echelon.h"

#include <string.h>

enum { MAX_WORDS = 2 * MAX_BITS / 64, BATCH = 1024 };

struct Span {
    size_t n, words;
    size_t parameter_count;
    Bit *parameter_bit;    /* [parameter_count] */
    bool *seen;            /* [n] */
    uint64_t *expressions; /* [n][words] */
    Sets *definitions;     /* in order; each defines one bit from bits seen before it */
    Bit *defined_bit;      /* [definitions->count] */
    Echelon *constraints;
    size_t settled_rank; /* the constraints that the expressions already reflect */
};

double span_bytes(size_t n)
{
    return (double)n * (double)n / 8;
}

Span *span_new(size_t n, GError **error)
{
    g_assert(bits_words(n) <= MAX_WORDS);
    g_autoptr(Span) span = g_new0(Span, 1);
    span->n = n;
    span->words = bits_words(n);
    span->expressions = alloc_large(n * span->words, sizeof(uint64_t), error);
    if (span->expressions == NULL || (span->constraints = echelon_new(n, n, error)) == NULL)
        return NULL;
    span->parameter_bit = g_new(Bit, n);
    span->seen = g_new0(bool, n);
    span->definitions = sets_new();
    span->defined_bit = g_new(Bit, n);
    return g_steal_pointer(&span);
}

void span_free(Span *span)
{
    if (span == NULL)
        return;
    g_free(span->parameter_bit);
    g_free(span->seen);
    g_free(span->expressions);
    sets_free(span->definitions);
    g_free(span->defined_bit);
    echelon_free(span->constraints);
    g_free(span);
}

static uint64_t *expression(const Span *span, Bit bit)
{
    return span->expressions + bit * span->words;
}

/* Writes the sum of the expressions of the set's bits other than `except`. */
static void express(const Span *span, Set set, Bit except, uint64_t *sum)
{
    size_t words = bits_words(span->parameter_count);
    memset(sum, 0, words * sizeof *sum);
    for (size_t i = 0; i < set.weight; i++) {
        if (set.bits[i] != except)
            bits_xor(sum, expression(span, set.bits[i]), words);
    }
}

static Bit first_unseen(const Span *span, Set set)
{
    for (size_t i = 0; i < set.weight; i++) {
        if (!span->seen[set.bits[i]])
            return set.bits[i];
    }
    return BIT_NONE;
}

/* Gives the set's bits expressions. True if the set became the definition of one. */
static bool define(Span *span, Set set)
{
    Bit fresh = first_unseen(span, set);
    /* Without memory for the definition, the set still works as a constraint. */
    if (fresh != BIT_NONE && !sets_add(span->definitions, set, NULL))
        fresh = BIT_NONE;
    for (size_t i = 0; i < set.weight; i++) {
        Bit bit = set.bits[i];
        if (!span->seen[bit] && bit != fresh) {
            bits_flip(expression(span, bit), span->parameter_count);
            span->parameter_bit[span->parameter_count++] = bit;
        }
        span->seen[bit] = true;
    }
    if (fresh != BIT_NONE) {
        span->defined_bit[span->definitions->count - 1] = fresh;
        express(span, set, fresh, expression(span, fresh));
    }
    return fresh != BIT_NONE;
}

bool span_add(Span *span, Set set)
{
    if (define(span, set))
        return true;
    uint64_t sum[MAX_WORDS];
    express(span, set, BIT_NONE, sum);
    return echelon_add(span->constraints, sum, bits_words(span->parameter_count));
}

/* Sets waiting to be added, in stacks by their number of unseen bits. A set is pushed again
 * whenever that number falls, and its older entries are skipped. */
typedef struct {
    Bit set;
    size_t below; /* the entry under this one; 0 is the bottom */
} Entry;

typedef struct {
    size_t *unseen; /* [sets]; SIZE_UNKNOWN once added */
    size_t *top;    /* [n + 1] */
    Entry *entries;
    size_t entry_count, lowest;
} Waiting;

static void push(Waiting *waiting, size_t set)
{
    size_t level = waiting->unseen[set];
    waiting->entries[++waiting->entry_count] = (Entry){(Bit)set, waiting->top[level]};
    waiting->top[level] = waiting->entry_count;
    waiting->lowest = MIN(waiting->lowest, level);
}

static size_t pop(Waiting *waiting)
{
    for (;;) {
        while (waiting->top[waiting->lowest] == 0)
            waiting->lowest++;
        Entry entry = waiting->entries[waiting->top[waiting->lowest]];
        waiting->top[waiting->lowest] = entry.below;
        if (waiting->unseen[entry.set] == waiting->lowest) {
            waiting->unseen[entry.set] = SIZE_UNKNOWN;
            return entry.set;
        }
    }
}

/* Adds the chosen sets, whose bits have all been seen. */
static bool constrain(Span *span, const Sets *sets, const Bit *chosen, size_t count, const Job *job,
                      GError **error)
{
    size_t words = bits_words(span->parameter_count);
    g_autofree uint64_t *room = alloc_large(MIN(count, BATCH) * words, sizeof *room, error);
    if (room == NULL)
        return false;
    for (size_t next = 0, idle = 0; next < count;) {
        Vectors sums = {room, 0, words};
        for (; next < count && sums.count < BATCH; next++) {
            express(span, sets_at(sets, chosen[next]), BIT_NONE, vectors_at(sums, sums.count));
            sums.count += bits_first(vectors_at(sums, sums.count), words) != SIZE_UNKNOWN;
        }
        size_t rank = span->constraints->rank;
        if (!echelon_add_all(span->constraints, sums, words, job, error))
            return false;
        idle += sums.count - (span->constraints->rank - rank);
        if (idle >= BATCH / 2 && next < count) {
            span_settle(span);
            idle = 0;
        }
    }
    return job_continues(job, error);
}

/* Greedy: the set with the fewest unseen bits goes next, which makes the fewest parameters. */
bool span_add_all(Span *span, const Sets *sets, const Job *job, GError **error)
{
    g_autoptr(Sets) holders = sets_transpose(sets, span->n, error);
    if (holders == NULL)
        return false;
    g_autofree size_t *unseen = alloc_large(sets->count, sizeof *unseen, error);
    size_t pushes = 1 + sets->count + sets->starts[sets->count];
    g_autofree Entry *entries = unseen == NULL ? NULL : alloc_large(pushes, sizeof *entries, error);
    if (entries == NULL)
        return false;
    g_autofree size_t *top = g_new0(size_t, span->n + 1);
    Waiting waiting = {unseen, top, entries, 0, 0};
    for (size_t index = sets->count; index-- > 0;) {
        Set set = sets_at(sets, index);
        for (size_t i = 0; i < set.weight; i++)
            unseen[index] += !span->seen[set.bits[i]];
        push(&waiting, index);
    }
    g_autofree Bit *rest = alloc_large(sets->count, sizeof *rest, error);
    if (rest == NULL)
        return false;
    size_t count = 0;
    for (size_t left = sets->count; left > 0 && !job_cancelled(job); left--) {
        size_t index = pop(&waiting);
        Set set = sets_at(sets, index);
        for (size_t i = 0; i < set.weight; i++) {
            Set others = sets_at(holders, set.bits[i]);
            for (size_t j = 0; !span->seen[set.bits[i]] && j < others.weight; j++) {
                if (unseen[others.bits[j]] != SIZE_UNKNOWN) {
                    unseen[others.bits[j]]--;
                    push(&waiting, others.bits[j]);
                }
            }
        }
        if (!define(span, set))
            rest[count++] = (Bit)index;
    }
    return constrain(span, sets, rest, count, job, error);
}

Span *span_of(const Sets *sets, size_t n, const Job *job, GError **error)
{
    if (!job_fits(job, span_bytes(n), "solving the code's checks", error))
        return NULL;
    g_autoptr(Span) span = span_new(n, error);
    return span != NULL && span_add_all(span, sets, job, error) ? g_steal_pointer(&span) : NULL;
}

void span_settle(Span *span)
{
    if (span->settled_rank == span->constraints->rank)
        return;
    span->settled_rank = span->constraints->rank;
    for (size_t p = 0; p < span->parameter_count; p++) {
        const uint64_t *row = echelon_row(span->constraints, p);
        if (row != NULL) {
            uint64_t *into = expression(span, span->parameter_bit[p]);
            memcpy(into, row, bits_words(span->parameter_count) * sizeof *row);
            bits_flip(into, p);
        }
    }
    for (size_t i = 0; i < span->definitions->count; i++) {
        Bit bit = span->defined_bit[i];
        express(span, sets_at(span->definitions, i), bit, expression(span, bit));
    }
}

bool span_contains(const Span *span, Set set)
{
    if (first_unseen(span, set) != BIT_NONE)
        return false;
    size_t words = bits_words(span->parameter_count);
    uint64_t sum[MAX_WORDS];
    express(span, set, BIT_NONE, sum);
    echelon_reduce(span->constraints, sum, words);
    return bits_first(sum, words) == SIZE_UNKNOWN;
}

size_t span_rank(const Span *span)
{
    return span->definitions->count + span->constraints->rank;
}

/* Adds to `sum` the values that the row's ones pick out. */
CPU_INLINE void pick_sum_body(const uint64_t *row, size_t words, const uint64_t *values,
                              uint64_t *sum)
{
    uint64_t sums[64] = {0};
    for (size_t w = 0; w < words; w++) {
        for (uint64_t j = 0; j < 64; j++)
            sums[j] ^= values[64 * w + j] & -(row[w] >> j & 1);
    }
    for (size_t j = 0; j < 64; j++)
        *sum ^= sums[j];
}
CPU_VARIANTS(pick_sum, (const uint64_t *row, size_t words, const uint64_t *values, uint64_t *sum),
             (row, words, values, sum))

void span_draw(const Span *span, Rng *rng, uint64_t *lanes)
{
    for (size_t bit = 0; bit < span->n; bit++)
        lanes[bit] = rng_next(rng);
    g_autofree uint64_t *values = g_new0(uint64_t, span->parameter_count + 64);
    for (size_t p = 0; p < span->parameter_count; p++)
        values[p] = lanes[span->parameter_bit[p]];
    for (size_t p = 0; p < span->parameter_count; p++) {
        const uint64_t *row = echelon_row(span->constraints, p); /* holds p too, which so cancels */
        if (row != NULL)
            pick_sum[cpu_best()](row, span->constraints->used, values,
                                 &lanes[span->parameter_bit[p]]);
    }
    for (size_t i = 0; i < span->definitions->count; i++) {
        Set set = sets_at(span->definitions, i);
        uint64_t sum = 0;
        for (size_t j = 0; j < set.weight; j++)
            sum ^= lanes[set.bits[j]];
        lanes[span->defined_bit[i]] ^= sum;
    }
}

/* One basis word for each unconstrained parameter, then one for each unseen bit. */
Patterns *span_kernel(const Span *span, const Job *job, GError **error)
{
    g_autoptr(Patterns) basis = patterns_new(span->n, span->n - span_rank(span), error);
    if (basis == NULL)
        return NULL;
    const Echelon *constraints = span->constraints;
    g_autofree size_t *place = g_new0(size_t, span->parameter_count + 1);
    size_t next = 0;
    for (size_t p = 0; p < span->parameter_count; p++)
        place[p] = echelon_row(constraints, p) == NULL ? next++ : SIZE_UNKNOWN;
    for (size_t p = 0; p < span->parameter_count && !job_cancelled(job); p++) {
        uint64_t *column = patterns_column(basis, span->parameter_bit[p]);
        const uint64_t *row = echelon_row(constraints, p);
        if (row == NULL)
            bits_flip(column, place[p]);
        for (size_t w = 0; row != NULL && w < constraints->used; w++) {
            if (constraints->pivots[w] == 0 && row[w] != 0) { /* the whole word moves at once */
                bits_place(column, place[64 * w], row[w]);
                continue;
            }
            for (uint64_t ones = row[w] & ~constraints->pivots[w]; ones != 0; ones &= ones - 1)
                bits_flip(column, place[64 * w + bits_lowest(ones)]);
        }
    }
    for (size_t i = 0; i < span->definitions->count && !job_cancelled(job); i++) {
        Set set = sets_at(span->definitions, i);
        Bit bit = span->defined_bit[i];
        for (size_t j = 0; j < set.weight; j++) {
            if (set.bits[j] != bit) {
                bits_xor(patterns_column(basis, bit), patterns_column(basis, set.bits[j]),
                         basis->words);
            }
        }
    }
    for (size_t bit = 0; bit < span->n; bit++) {
        if (!span->seen[bit])
            bits_flip(patterns_column(basis, bit), next++);
    }
    return job_continues(job, error) ? g_steal_pointer(&basis) : NULL;
}
