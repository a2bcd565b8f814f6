/* Counts at a→1 while P is small, by the MacWilliams identity. A set survives d differences if it
 * is even on all 2^d sums of them, so the number of w-sets that survive is the mean, over those
 * sums, of [x^w] (1+x)^(n-j) (1-x)^j, where j is the weight of the sum. */
#include "core/macwilliams.h"

#include "core/examples.h"
#include "core/finder.h"
#include "core/walsh.h"

#include <math.h>
#include <string.h>

enum {
    BLOCK_DEPTH = 12, /* 2^this sums come from one transform, at least */
    MAX_DEPTH = 44,
    SHARED_DEPTH = 17, /* from here threads pay */
};

/* An integer modulo 2^192: a sum over 2^d words is wider than the count that it yields. */
typedef struct {
    Count low;
    uint64_t high;
} Long;

static Long long_add(Long a, Long b)
{
    Count low = a.low + b.low;
    return (Long){low, a.high + b.high + (low < a.low)};
}

static Long long_subtract(Long a, Long b)
{
    return (Long){a.low - b.low, a.high - b.high - (a.low < b.low)};
}

static Long long_times(Long a, uint64_t factor)
{
    Count bottom = (Count)(uint64_t)a.low * factor;
    Count middle = (a.low >> 64) * factor + (bottom >> 64);
    return (Long){middle << 64 | (uint64_t)bottom, a.high * factor + (uint64_t)(middle >> 64)};
}

/* a / 2^shift, for a shift below 64; unknown from 2^127 up. */
static Count long_halved(Long a, size_t shift)
{
    Count count = a.low >> shift | (Count)a.high << 64 << (63 - shift) << 1;
    return a.high >> shift != 0 || count >> 127 != 0 ? COUNT_UNKNOWN : count;
}

/* A sum of differences is classed by twice its weight on the other bits, plus its value on the
 * query's `through` bit. It first appears at the depth of its latest term. */
typedef struct {
    const Patterns *differences;
    Bit through;
    size_t classes, block_depth;
    int32_t *scratch;  /* [threads][2^block_depth] */
    uint64_t *tallies; /* [threads][depths][classes] */
} Census;

CPU_INLINE void tally_block_body(const Census *census, size_t block, unsigned slot)
{
    size_t size = (size_t)1 << census->block_depth;
    int32_t *values = census->scratch + slot * size;
    memset(values, 0, size * sizeof *values);
    int32_t total = 0;
    for (size_t bit = 0; bit < census->differences->n; bit++) {
        uint64_t signature = census->differences->words > 0 ? census->differences->data[bit] : 0;
        int32_t share = bit == census->through ? 1 : 2;
        bool negated = bits_count(signature >> census->block_depth & block) & 1;
        values[signature & (size - 1)] += negated ? -share : share;
        total += share;
    }
    walsh_transform(values, size);
    for (size_t u = 0; u < size;) {
        size_t first = block * size + u;
        size_t depth = first == 0 ? 0 : g_bit_storage(first);
        size_t row = slot * (census->differences->count + 1) + depth;
        uint64_t *tally = census->tallies + row * census->classes;
        for (size_t end = MIN(size, ((size_t)1 << depth) - block * size); u < end; u++)
            tally[(total - values[u]) >> 1]++;
    }
}
CPU_VARIANTS(tally_block, (const Census *census, size_t block, unsigned slot),
             (census, block, slot))

static bool tally_piece(void *context, size_t block, const Job *worker)
{
    tally_block[worker->path](context, block, worker->slot);
    return true;
}

static Long *krawtchouk_sums(size_t n, unsigned order)
{
    Long terms[MAX_ORDER + 1] = {{1, 0}};
    for (size_t i = 0; i < n; i++) {
        for (unsigned w = order; w > 0; w--)
            terms[w] = long_add(terms[w], terms[w - 1]);
    }
    Long *sums = g_new0(Long, n + 1);
    for (size_t j = 0; j <= n; j++) {
        for (unsigned w = order % 2; w <= order; w += 2)
            sums[j] = long_add(sums[j], terms[w]);
        Long before = terms[0];
        for (unsigned w = 1; w <= order; w++) { /* times (1-x)/(1+x) */
            Long term = terms[w];
            terms[w] = long_subtract(long_subtract(term, before), terms[w - 1]);
            before = term;
        }
    }
    return sums;
}

Count *macwilliams_sums(size_t n, unsigned order)
{
    g_autofree Long *sums = krawtchouk_sums(n, order);
    Count *low = g_new(Count, n + 1);
    for (size_t j = 0; j <= n; j++)
        low[j] = sums[j].low;
    return low;
}

static void write_counts(const Query *query, const Census *census, unsigned threads)
{
    Model model = query->problem->model;
    bool through = query->through != NULL;
    g_autofree Long *sums = krawtchouk_sums(census->differences->n - through, model.m - through);
    size_t depths = census->differences->count + 1;
    bool counts_empty_set = !through && model.m % 2 == 0;
    Long total = {0, 0};
    for (size_t depth = 0, t = 0; depth < depths; depth++) {
        for (size_t slot = 0; slot < threads; slot++) {
            const uint64_t *tally = census->tallies + (slot * depths + depth) * census->classes;
            for (size_t c = 0; c < census->classes; c++) {
                if (tally[c] == 0)
                    continue;
                Long term = long_times(sums[c / 2], tally[c]);
                total = c % 2 == 0 ? long_add(total, term) : long_subtract(total, term);
            }
        }
        Count count = long_halved(total, depth);
        for (; t < query->time_count && query->times[t] == depth + 1; t++)
            query->counts[t] = count - (count != COUNT_UNKNOWN && counts_empty_set);
    }
}

/* Wide enough that filling a block costs less than transforming it. */
static size_t block_depth_for(size_t n, size_t depth)
{
    return MIN(depth, MAX(BLOCK_DEPTH, g_bit_storage(n) + 1));
}

static double bytes_per_thread(size_t n, size_t depth)
{
    return 16 * (double)(depth + 1) * (double)(n + 1) + ldexp(4, (int)block_depth_for(n, depth));
}

static double cost(const Query *query, const Job *job)
{
    Model model = query->problem->model;
    size_t n = query->problem->patterns->n;
    size_t depth = query->times[query->time_count - 1] - 1;
    if (!model_strict(model) || query->counts == NULL || query->sets != SETS_NONE ||
        depth > MAX_DEPTH || ldexp(model_couplings(model) + 1, (int)depth) >= 0x1p191 ||
        bytes_per_thread(n, depth) > (double)job->memory)
        return INFINITY;
    return ldexp(2e-9, (int)depth) + 5e-9 * (double)n * (double)(model.m + depth);
}

static bool run(const Query *query, Sink sink G_GNUC_UNUSED, const Job *job, GError **error)
{
    size_t n = query->problem->patterns->n;
    size_t depth = query->times[query->time_count - 1] - 1;
    if (!job_fits(job, bytes_per_thread(n, depth), "counting the survivors", error))
        return false;
    g_autoptr(Patterns) differences =
        examples_differences(query->problem->patterns, depth + 1, error);
    if (differences == NULL)
        return false;
    Job shared = *job;
    double room = (double)job->memory / bytes_per_thread(n, depth);
    shared.threads = depth < SHARED_DEPTH ? 1 : (unsigned)CLAMP(room, 1, job->threads);
    size_t block_depth = block_depth_for(n, depth);
    size_t classes = 2 * (n + 1);
    g_autofree int32_t *scratch = g_new(int32_t, (size_t)shared.threads << block_depth);
    g_autofree uint64_t *tallies =
        alloc_large(shared.threads * (depth + 1) * classes, sizeof *tallies, error);
    Bit through = query->through == NULL ? BIT_NONE : *query->through;
    Census census = {differences, through, classes, block_depth, scratch, tallies};
    job_stage(job, "weighing sums of examples");
    if (tallies == NULL ||
        !job_for(&shared, (size_t)1 << (depth - block_depth), tally_piece, &census, error))
        return false;
    write_counts(query, &census, shared.threads);
    return true;
}

const Finder finder_macwilliams = {"MacWilliams", true, cost, run};
