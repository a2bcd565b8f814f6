/* From items back to sets of bits. */
#include "core/matching/bucket.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Bit bits[MAX_ORDER / 2];
    size_t weight;
    bool low;
} Half;

static bool is_low(const Bucket *bucket, Item item)
{
    return item_place(item) >= bucket->high.end;
}

static Half half_of(const Bucket *bucket, Item item)
{
    Half half;
    half.low = is_low(bucket, item);
    const Gathered *side = half.low ? &bucket->low : &bucket->high;
    half.weight = halves_subset(side, item_place(item), half.bits).weight;
    return half;
}

static uint64_t signature_word(const Match *match, const Half *half, size_t w)
{
    if (w >= match->signatures->words)
        return 0;
    uint64_t offset = half->low && match->target != NULL ? match->target[w] : 0;
    return offset ^ patterns_parities(match->signatures, (Set){half->bits, half->weight}, w);
}

static size_t agreement(const Match *match, const Half *a, const Half *b, size_t from)
{
    for (size_t w = from / 64; w < match->signatures->words; w++) {
        uint64_t differ = signature_word(match, a, w) ^ signature_word(match, b, w);
        if (differ != 0)
            return 64 * w + bits_lowest(differ);
    }
    return match->signatures->count;
}

size_t bucket_agreement(const Bucket *bucket, Item a, Item b, size_t from)
{
    if (from >= bucket->match->signatures->count)
        return bucket->match->signatures->count;
    Half first = half_of(bucket, a);
    Half second = half_of(bucket, b);
    return agreement(bucket->match, &first, &second, from);
}

size_t bucket_rekey(const Bucket *bucket, Item *items, size_t count, size_t from, size_t limit)
{
    const Match *match = bucket->match;
    Half first = half_of(bucket, items[0]);
    for (size_t i = 1; i < count && limit > from; i++) {
        Half other = half_of(bucket, items[i]);
        size_t depth = agreement(match, &first, &other, from);
        limit = MIN(limit, depth);
    }
    for (size_t i = 0; limit < match->signatures->count && i < count; i++) {
        Half half = half_of(bucket, items[i]);
        Count window = (Count)signature_word(match, &half, limit / 64 + 1) << 64 |
                       signature_word(match, &half, limit / 64);
        items[i] = (Item)item_place(items[i]) << ITEM_KEY_BITS | (uint32_t)(window >> limit % 64);
    }
    return limit;
}

/* False once no more sets are wanted. */
static bool emit_sum(const Bucket *bucket, const Half *a, const Half *b)
{
    Match *match = bucket->match;
    Bit bits[MAX_ORDER];
    Set set = set_sum((Set){a->bits, a->weight}, (Set){b->bits, b->weight}, bits);
    if (match_emits(match) && !match->sink.take(match->sink.context, set))
        match->satisfied = true;
    return match_emits(match) && !job_cancelled(bucket->job);
}

/* Of all the ways to halve a set, it is emitted in the one where this holds. */
static bool precedes(const Bucket *bucket, const Half *low, Item high)
{
    return low->weight == 0 ||
           low->bits[low->weight - 1] < halves_lowest(&bucket->high, item_place(high));
}

void bucket_emit_pair(const Bucket *bucket, Item a, Item b)
{
    bool swapped = is_low(bucket, b);
    Half low = half_of(bucket, swapped ? b : a);
    if (precedes(bucket, &low, swapped ? a : b)) {
        Half high = half_of(bucket, swapped ? a : b);
        emit_sum(bucket, &low, &high);
    }
}

/* High halves are in order of their lowest bit, so those that follow a low half come last. */
static void emit_every(const Bucket *bucket, Group group)
{
    for (size_t i = group.highs < group.count ? group.highs : 0; i < group.count; i++) {
        Half low = half_of(bucket, group.items[i]);
        for (size_t j = group.highs; j-- > 0 && precedes(bucket, &low, group.items[j]);) {
            Half high = half_of(bucket, group.items[j]);
            if (!emit_sum(bucket, &low, &high))
                return;
        }
    }
}

/* By the earliest bit in which the keys differ. */
static int compare_keys(const void *a, const void *b)
{
    uint32_t key = (uint32_t) * (const Item *)a;
    uint32_t differ = key ^ (uint32_t) * (const Item *)b;
    if (differ == 0)
        return 0;
    return key & differ & -differ ? 1 : -1;
}

/* Orders items that agree to `depth` by the rest of their signatures. */
static void sort_by_signature(const Bucket *bucket, Item *items, size_t count, size_t depth)
{
    size_t last = bucket->match->signatures->count;
    if (count <= 2 || (depth = bucket_rekey(bucket, items, count, depth, last)) == last)
        return;
    qsort(items, count, sizeof *items, compare_keys);
    for (size_t first = 0, end = 0; first < count && !job_cancelled(bucket->job); first = end) {
        while (end < count && (uint32_t)items[end] == (uint32_t)items[first])
            end++;
        sort_by_signature(bucket, items + first, end - first, depth + ITEM_KEY_BITS);
    }
}

/* Joins each item to the nearest earlier one that it can pair with, walking by `step`. */
static void emit_links(const Bucket *bucket, const Item *items, size_t count, ptrdiff_t step)
{
    bool two_sided = match_two_sided(bucket->match);
    Half latest[2];
    bool seen[2] = {false, false};
    for (size_t i = 0; i < count; i++) {
        Half half = half_of(bucket, items[(ptrdiff_t)i * step]);
        bool other = half.low != two_sided;
        if (seen[other] && !emit_sum(bucket, &half, &latest[other]))
            return;
        latest[half.low] = half;
        seen[half.low] = true;
    }
}

/* In order of signature, the items that agree to any one depth are a run, and links between
 * neighbours connect each run: their sums span those of all its pairs. */
static void emit_spanning(const Bucket *bucket, Group group, Item *spare)
{
    const Item *items = group.items;
    if (bucket->match->sets_depth < bucket->match->signatures->count) {
        items = memcpy(spare, items, group.count * sizeof *items);
        sort_by_signature(bucket, spare, group.count, bucket->match->sets_depth);
    }
    emit_links(bucket, items, group.count, 1);
    if (match_two_sided(bucket->match))
        emit_links(bucket, items + group.count - 1, group.count, -1);
}

void bucket_emit_group(const Bucket *bucket, Group group, Item *spare)
{
    if (!match_emits(bucket->match))
        return;
    if (bucket->match->sets == SETS_SPANNING)
        emit_spanning(bucket, group, spare);
    else
        emit_every(bucket, group);
}
