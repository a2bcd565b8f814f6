/* Part of kernels_body.h: from counts to levels, and their sums weighted by spins. */
#ifdef KERNELS

enum { GROUP = 4 }; /* rows that are weighed together */

/* All ones in the bytes whose bit is set in `lanes`. */
INLINE Bytes expand(uint64_t lanes)
{
    typedef uint64_t Words __attribute__((vector_size(WIDTH)));
    Words words;
    for (size_t i = 0; i < WIDTH / 8; i++)
        words[i] = 8 * i;
    words = ((Words){0} + lanes) >> words & 0xff;
    words |= words << 8;
    words |= words << 16;
    words |= words << 32;
    return (Bytes)((Bytes)(words & UINT64_C(0x8040201008040201)) != 0);
}

INLINE size_t whole_groups(size_t rows)
{
    return (rows + GROUP - 1) / GROUP * GROUP;
}

typedef enum { CUT_EMPTY, CUT_THIN, CUT_THICK } Cut;

/* Makes a slice of how far each value lies below `low` (positive) or above `high` (negative), and
 * one of the signs of that. Invalid lanes, and rows up to a whole group, become zero. */
INLINE Cut cut(const Block *block, const uint8_t *values, uint8_t low, uint8_t high, Slice *levels,
               Slice *signs)
{
    size_t rows = block->rows;
    uint64_t occupied = 0;
    uint64_t overflown = 0;
    for (size_t lane = 0; lane < BLOCK_LANES; lane += WIDTH) {
        uint64_t valid = UINT64_MAX;
        Bytes keep = splat(0xff);
        Bytes size = splat(1);    /* plus the entries' sizes; so an entry of ±127 is thick */
        Bytes largest = splat(0); /* has the top bit of every size on the way */
        for (size_t row = 0; row < whole_groups(rows); row++) {
            if (block->valid[row] != valid) {
                valid = block->valid[row];
                keep = expand(valid >> lane);
            }
            Bytes value = load(values + row * BLOCK_LANES + lane);
            Bytes below = excess(splat(low), value) & keep;
            Bytes beyond = excess(value, splat(high)) & keep;
            store(&levels->entries[row][lane], below - beyond);
            store(&signs->entries[row][lane], excess(splat(1), beyond) - excess(splat(1), below));
            size += below | beyond;
            largest |= size;
        }
        occupied |= above(largest, splat(1));
        overflown |= above(largest, splat(INT8_MAX));
    }
    return overflown != 0 ? CUT_THICK : occupied != 0 ? CUT_THIN : CUT_EMPTY;
}

/* Takes two bits at a time off the levels, until what is left is thin. They pass through `cut` as
 * distances below ZERO, clipped to ±127. */
INLINE size_t slice_slowly(const Block *block, int32_t low, int32_t high, Slice *slices)
{
    enum { ZERO = 128 };
    size_t count = whole_groups(block->rows) * BLOCK_LANES;
    int32_t levels[BLOCK_ROWS * BLOCK_LANES];
    for (size_t row = 0; row < count / BLOCK_LANES; row++) {
        for (size_t lane = 0; lane < BLOCK_LANES; lane++) {
            int32_t odd = (int32_t)block_odd(block, row, lane);
            levels[row * BLOCK_LANES + lane] = MAX(odd, low) + MIN(odd, high) - 2 * odd;
        }
    }
    alignas(64) uint8_t values[BLOCK_ROWS * BLOCK_LANES];
    Slice unwanted;
    for (size_t k = 1;; k++) {
        for (size_t i = 0; i < count; i++) {
            int32_t raised = MAX(levels[i], -INT8_MAX);
            values[i] = (uint8_t)(ZERO - MIN(raised, INT8_MAX));
        }
        if (cut(block, values, ZERO, ZERO, &slices[k], k == 1 ? slices : &unwanted) != CUT_THICK)
            return k + 1;
        for (size_t i = 0; i < count; i++) {
            values[i] = (uint8_t)(ZERO - (levels[i] & 3));
            levels[i] >>= 2;
        }
        cut(block, values, ZERO, ZERO, &slices[k], &unwanted);
    }
}

TARGET static size_t slice(const Block *block, size_t slack, Slice *slices)
{
    size_t low = slack + 1;
    size_t high = block->seen - low;
    uint64_t hits[BLOCK_ROWS];
    Cut outcome = CUT_THICK;
    if (block->seen <= BLOCK_NARROW) {
        const uint8_t *odd = (const uint8_t *)&block->narrow;
        outcome = cut(block, odd, (uint8_t)low, (uint8_t)high, &slices[1], &slices[0]);
    } else if (survivors(block, slack, hits) == 0) {
        outcome = CUT_EMPTY;
    }
    if (outcome == CUT_THICK)
        return slice_slowly(block, (int32_t)low, (int32_t)high, slices);
    return outcome == CUT_THIN ? 2 : 0;
}

/* All ones in the lanes whose tail is odd in `word`. */
INLINE Bytes odd_tails(const Spins *spins, size_t word, size_t lane)
{
    return (Bytes)((load(spins->tails + word / 8 * BLOCK_LANES + lane) & splat(1U << word % 8)) !=
                   0);
}

INLINE Bytes negated(Bytes x, Bytes where)
{
    return (x ^ where) - where;
}

INLINE void add_partial(Partial *partial, size_t lane, Bytes x)
{
    int16_t *terms = partial->terms + lane / 2;
    store(terms, (Bytes)((Shorts)load(terms) + pair_sums(x)));
}

/* The method of the four Russians: each group of rows is summed once under every choice of signs,
 * and each word picks its own. */
TARGET static void weigh_words(const Slice *slice, size_t rows, const Spins *spins, uint64_t words,
                               Partial *sums)
{
    enum { CHOICES = 1 << GROUP };
    size_t groups = whole_groups(rows) / GROUP;
    for (size_t lane = 0; lane < BLOCK_LANES; lane += WIDTH) {
        Bytes table[BLOCK_ROWS / GROUP][CHOICES];
        for (size_t group = 0; group < groups; group++) {
            Bytes x[GROUP];
            for (size_t i = 0; i < GROUP; i++)
                x[i] = load(&slice->entries[GROUP * group + i][lane]);
            Bytes first[4] = {x[0] + x[1], x[1] - x[0], x[0] - x[1], -x[0] - x[1]};
            Bytes second[4] = {x[2] + x[3], x[3] - x[2], x[2] - x[3], -x[2] - x[3]};
            for (size_t choice = 0; choice < CHOICES; choice++)
                table[group][choice] = first[choice % 4] + second[choice / 4];
        }
        for (uint64_t left = words; left != 0; left &= left - 1) {
            size_t word = bits_lowest(left);
            uint64_t choices = spins->heads[word];
            Bytes sum = splat(0);
            for (size_t group = 0; group < groups; group++, choices /= CHOICES)
                sum += table[group][choices % CHOICES];
            add_partial(&sums[word], lane, negated(sum, odd_tails(spins, word, lane)));
        }
    }
}

TARGET static void weigh_margins(const Slice *slice, size_t rows, const Spins *spins,
                                 unsigned shift, Partial *by_row, int64_t *restrict by_lane)
{
    /* At large n these sums outgrow the cache, and later blocks' follow directly. */
    for (size_t lane = 0; lane < BLOCK_LANES; lane += 8)
        __builtin_prefetch((void *)((uintptr_t)(by_lane + lane) + 2 * sizeof(int64_t[BLOCK_LANES])),
                           1);
    int8_t lane_sums[BLOCK_LANES];
    for (size_t lane = 0; lane < BLOCK_LANES; lane += WIDTH) {
        Bytes odd[2] = {odd_tails(spins, 0, lane), ~odd_tails(spins, 0, lane)};
        Bytes sum = splat(0);
        uint64_t heads = spins->heads[0];
        for (size_t row = 0; row < rows; row++, heads /= 2) {
            Bytes term = negated(load(&slice->entries[row][lane]), odd[heads % 2]);
            add_partial(&by_row[row], lane, term);
            sum += term;
        }
        store(lane_sums + lane, sum);
    }
    for (size_t lane = 0; lane < BLOCK_LANES; lane++)
        by_lane[lane] += (int64_t)((uint64_t)(int64_t)lane_sums[lane] << shift);
}

TARGET static void drain(Partial *partials, size_t count, unsigned shift, int64_t *restrict totals)
{
    for (size_t i = 0; i < count; i++) {
        int32_t sum = 0;
#pragma GCC unroll 1
        for (size_t j = 0; j < G_N_ELEMENTS(partials->terms); j++)
            sum += partials[i].terms[j];
        totals[i] += sum * (INT64_C(1) << shift);
        partials[i] = (Partial){{0}};
    }
}

#endif
