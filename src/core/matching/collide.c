/* A radix descent that keeps only the items which still have a partner. */
#include "core/matching/bucket.h"

#include <string.h>

enum {
    FEW = 8,               /* groups up to this size are compared pair by pair */
    CACHED_SLOT_BITS = 17, /* tallies of this many bits stay in cache beside their items */
    MAX_SLOT_BITS = 20,
};

/* Marks a tally that has become the place of its group's next item. */
#define PLACED (UINT32_C(1) << 31)

/* One step down: a group's items are told apart by a few more bits of their keys. */
typedef struct {
    Group group;
    Item *spare;
    size_t depth;
    unsigned shift, bits;
    size_t kept; /* out: the items that have a partner, now first in the group and slot by slot */
} Split;

/* Enough slots that most items are alone in theirs, or at least a slot each. */
static unsigned slot_bits(size_t count)
{
    unsigned roomy = MIN(g_bit_storage(3 * count), CACHED_SLOT_BITS);
    return CLAMP(g_bit_storage(count), roomy, MAX_SLOT_BITS);
}

size_t bucket_tally_count(size_t room)
{
    return (size_t)3 << slot_bits(room);
}

CPU_INLINE size_t slot_of(Item item, unsigned shift, size_t slots)
{
    return item >> shift & (slots - 1);
}

CPU_INLINE void tally(const Item *items, size_t count, unsigned shift, size_t slots,
                      uint32_t *tallies)
{
    memset(tallies, 0, slots * sizeof *tallies);
    for (size_t i = 0; i < count; i++)
        tallies[slot_of(items[i], shift, slots)]++;
}

CPU_INLINE size_t keep_partnered(const Item *items, size_t count, unsigned shift, size_t slots,
                                 const uint32_t *partners, uint32_t least, Item *kept)
{
    size_t end = 0;
    for (size_t i = 0; i < count; i++) {
        Item item = items[i];
        kept[end] = item;
        end += partners[slot_of(item, shift, slots)] >= least;
    }
    return end;
}

CPU_INLINE uint64_t count_pairs(const uint32_t *highs, const uint32_t *lows, size_t slots)
{
    uint64_t pairs = 0;
    for (size_t s = 0; s < slots; s++)
        pairs += (uint64_t)highs[s] * lows[s];
    return pairs;
}

/* Forgets the latest bit: tallies of 2·half slots become tallies of `half`. */
CPU_INLINE void fold(const uint32_t *from, uint32_t *to, size_t half)
{
    for (size_t s = 0; s < half; s++)
        to[s] = from[s] + from[s + half];
}

CPU_INLINE void count_parted(const uint32_t *highs, const uint32_t *lows, unsigned bits,
                             uint32_t *scratch, Count *parted)
{
    size_t slots = (size_t)1 << bits;
    uint32_t *folded_lows = highs == lows ? scratch : scratch + slots / 2;
    uint64_t deeper = count_pairs(highs, lows, slots);
    while (bits-- > 0) {
        slots /= 2;
        fold(highs, scratch, slots);
        if (highs != lows)
            fold(lows, folded_lows, slots);
        highs = scratch;
        lows = folded_lows;
        uint64_t pairs = count_pairs(highs, lows, slots);
        parted[bits] += pairs - deeper;
        deeper = pairs;
    }
}

/* A stable counting sort that visits only the slots in use. `lows` is NULL if `highs` has all. */
CPU_INLINE void place_by_slot(const Item *from, size_t count, unsigned shift, size_t slots,
                              uint32_t *highs, const uint32_t *lows, Item *to)
{
    uint32_t next = PLACED;
    for (size_t i = 0; i < count; i++) {
        size_t slot = slot_of(from[i], shift, slots);
        uint32_t state = highs[slot];
        uint32_t fresh = (state >> 31) - 1; /* all ones until the slot is placed */
        uint32_t place = (next & fresh) | (state & ~fresh);
        next += (state + (lows == NULL ? 0 : lows[slot])) & fresh;
        highs[slot] = place + 1;
        to[place - PLACED] = from[i];
    }
}

CPU_INLINE void split_body(const Bucket *bucket, Split *split)
{
    Group group = split->group;
    unsigned shift = split->shift;
    size_t slots = (size_t)1 << split->bits;
    uint32_t *highs = bucket->tallies;
    uint32_t *lows = match_two_sided(bucket->match) ? highs + slots : highs;
    tally(group.items, group.highs, shift, slots, highs);
    if (lows != highs)
        tally(group.items + group.highs, group.count - group.highs, shift, slots, lows);
    if (bucket->match->counting)
        count_parted(highs, lows, split->bits, lows + slots, bucket->parted + split->depth);
    size_t kept = keep_partnered(group.items, group.highs, shift, slots, lows,
                                 lows == highs ? 2 : 1, split->spare);
    kept += keep_partnered(group.items + group.highs, group.count - group.highs, shift, slots,
                           highs, 1, split->spare + kept);
    place_by_slot(split->spare, kept, shift, slots, highs, lows == highs ? NULL : lows,
                  group.items);
    split->kept = kept;
}
CPU_VARIANTS(split, (const Bucket *bucket, Split *step), (bucket, step))

/* Keys start at depth `base`. Sets are emitted from `emit_depth`. */
static inline void compare_pairs(const Bucket *bucket, Group group, size_t base, size_t emit_depth)
{
    bool two_sided = group.highs < group.count;
    for (size_t j = two_sided ? group.highs : 1; j < group.count; j++) {
        for (size_t i = 0; i < MIN(j, group.highs); i++) {
            uint32_t differ = (uint32_t)(group.items[i] ^ group.items[j]);
            size_t depth = differ != 0 ? base + bits_lowest(differ)
                                       : bucket_agreement(bucket, group.items[i], group.items[j],
                                                          base + ITEM_KEY_BITS);
            bucket->parted[depth] += two_sided ? 1 : 2;
            if (depth >= emit_depth)
                bucket_emit_pair(bucket, group.items[i], group.items[j]);
        }
    }
}

static void descend(const Bucket *bucket, Group group, size_t depth, size_t base,
                    size_t emit_depth);

/* Whether there is nothing left in the keys to tell the items apart, as with equal columns. */
static bool same_keys(Group group)
{
    size_t same = 1;
    while (same < group.count && (uint32_t)group.items[same] == (uint32_t)group.items[0])
        same++;
    return same == group.count;
}

static void descend_slots(const Bucket *bucket, const Split *step, size_t base, size_t emit_depth)
{
    Item *items = step->group.items;
    Item slot_mask = bits_mask(step->bits, 0) << step->shift;
    bool two_sided = match_two_sided(bucket->match);
    for (size_t first = 0, end = 0; first < step->kept; first = end) {
        end = first + 2;
        while (end < step->kept && ((items[end] ^ items[first]) & slot_mask) == 0)
            end++;
        Group group = {items + first, end - first, end - first};
        while (two_sided && item_place(group.items[group.highs - 1]) >= bucket->low.first)
            group.highs--;
        if (group.count <= FEW && (group.count < 4 || !same_keys(group)))
            compare_pairs(bucket, group, base, emit_depth);
        else
            descend(bucket, group, step->depth + step->bits, base, emit_depth);
    }
}

/* The group agrees to `depth`, which is not past `emit_depth`. */
static void descend(const Bucket *bucket, Group group, size_t depth, size_t base, size_t emit_depth)
{
    const Match *match = bucket->match;
    size_t last = match->signatures->count;
    size_t lows = match_two_sided(match) ? group.count - group.highs : group.count - 1;
    Item *spare = bucket->spare + (group.items - bucket->items);
    if (same_keys(group))
        depth = MIN(MIN(last, emit_depth), base + ITEM_KEY_BITS);
    if (depth == base + ITEM_KEY_BITS && depth < last)
        base = depth = bucket_rekey(bucket, group.items, group.count, depth, MIN(last, emit_depth));
    if (depth == emit_depth) {
        bucket_emit_group(bucket, group, spare);
        emit_depth = SIZE_UNKNOWN;
    }
    if (job_cancelled(bucket->job) ||
        (!match->counting && (emit_depth == SIZE_UNKNOWN || !match_emits(match))))
        return;
    if (depth == last) {
        bucket->parted[last] += (Count)group.highs * lows;
        return;
    }
    if (same_keys(group)) { /* past the sets that were just emitted */
        descend(bucket, group, depth, base, emit_depth);
        return;
    }
    size_t limit = MIN(MIN(last, emit_depth), base + ITEM_KEY_BITS);
    unsigned bits = slot_bits(MIN(group.count, 32 * MIN(group.highs, lows)));
    Split step = {group, spare, depth, (unsigned)(depth - base), (unsigned)MIN(bits, limit - depth),
                  0};
    split[bucket->job->path](bucket, &step);
    descend_slots(bucket, &step, base, emit_depth);
}

void bucket_collide(Bucket *bucket)
{
    const Match *match = bucket->match;
    size_t highs = bucket->high.end;
    Group all = {bucket->items, match_two_sided(match) ? bucket->low.end : highs, highs};
    if (highs > 0 && all.count > (match_two_sided(match) ? highs : 1)) {
        descend(bucket, all, match->bucket_bits, match->bucket_bits,
                match_emits(match) ? match->sets_depth : SIZE_UNKNOWN);
    }
}
