/* The loops of kernels.h, compiled once for each instruction set. The including file defines
 *
 *     KERNELS, TARGET       the table's name, and the attribute that selects the instructions
 *     Bytes, Shorts         vectors of uint8_t and int16_t, as wide as the registers
 *     ones(x, mask)         the number of ones in each byte of x & mask
 *     above(x, limit)       a bit for each byte of x that exceeds `limit`
 *     dot(x, spins)         unsigned bytes times signed ones, neighbours added into Shorts
 *     word_ones(word)       the number of ones in a uint64_t */
#ifdef KERNELS

#include <string.h>

#define INLINE TARGET CPU_INLINE

typedef uint32_t Quads __attribute__((vector_size(sizeof(Bytes))));

enum { WIDTH = sizeof(Bytes), GROUP = 4 /* rows that share a load of the tails */ };

INLINE Bytes load(const void *from)
{
    Bytes bytes;
    memcpy(&bytes, from, WIDTH);
    return bytes;
}

INLINE void store(void *to, Bytes bytes)
{
    memcpy(to, &bytes, WIDTH);
}

INLINE Bytes splat(size_t byte)
{
    return (Bytes){0} + (uint8_t)byte;
}

INLINE Bytes splat_quad(uint32_t quad)
{
    return (Bytes)((Quads){0} + quad);
}

TARGET static void spread(const uint64_t *signatures, size_t planes, uint32_t *heads)
{
    for (size_t plane = 0; plane < planes; plane++) {
        const uint64_t *words = signatures + plane / 8 * BLOCK_ROWS;
        for (size_t row = 0; row < BLOCK_ROWS; row++) {
            uint32_t byte = (uint32_t)(words[row] >> plane % 8 * 8) & 0xff;
            heads[plane * BLOCK_ROWS + row] = byte * 0x01010101;
        }
    }
}

/* The lanes whose value is not among low .. low + range. */
INLINE uint64_t outside_narrow(const uint8_t *values, Bytes low, Bytes range)
{
    uint64_t lanes = 0;
    for (size_t lane = 0; lane < BLOCK_LANES; lane += WIDTH)
        lanes |= above(load(values + lane) - low, range) << lane;
    return lanes;
}

INLINE uint64_t outside_wide(const uint32_t *values, uint32_t low, uint32_t range)
{
    uint8_t flags[BLOCK_LANES];
    for (size_t lane = 0; lane < BLOCK_LANES; lane++)
        flags[lane] = values[lane] - low > range;
    return outside_narrow(flags, splat(0), splat(0));
}

TARGET static uint64_t lacking(const Bit *bits, Bit bit)
{
    return outside_wide(bits, bit, 0);
}

INLINE void add_plane(Bytes odd[GROUP], const uint8_t *tails, const uint32_t *heads, size_t plane,
                      Bytes mask)
{
    Bytes tail = load(tails + plane * BLOCK_LANES);
    for (size_t i = 0; i < GROUP; i++)
        odd[i] += ones(tail ^ splat_quad(heads[plane * BLOCK_ROWS + i]), mask);
}

/* Counts patterns from .. to-1 into block->narrow, on top of what is there or afresh. */
INLINE void count_narrow(Block *block, size_t from, size_t to, bool afresh)
{
    size_t first = from / 8;
    size_t last = (to - 1) / 8;
    Bytes closing = splat(0xffU >> (7 - (to - 1) % 8));
    Bytes opening = splat(0xffU << from % 8) & (first == last ? closing : splat(0xff));
    const uint32_t *heads = block->heads;
    for (size_t lane = 0, rows = block->rows; lane < BLOCK_LANES; lane += WIDTH) {
        const uint8_t *tails = block->tails + lane;
        for (size_t row = 0; row < rows; row += GROUP) {
            Bytes odd[GROUP];
            for (size_t i = 0; i < GROUP; i++)
                odd[i] = afresh ? splat(0) : load(&block->narrow[row + i][lane]);
            add_plane(odd, tails, heads + row, first, opening);
            for (size_t plane = first + 1; plane < last; plane++)
                add_plane(odd, tails, heads + row, plane, splat(0xff));
            if (last > first)
                add_plane(odd, tails, heads + row, last, closing);
            for (size_t i = 0; i < GROUP; i++)
                store(&block->narrow[row + i][lane], odd[i]);
        }
    }
}

INLINE void widen(Block *block, bool afresh)
{
    for (size_t row = 0, rows = block->rows; row < rows; row++) {
        for (size_t lane = 0; lane < BLOCK_LANES; lane++)
            block->wide[row][lane] =
                (afresh ? 0 : block->wide[row][lane]) + block->narrow[row][lane];
    }
}

TARGET static void advance(Block *block, size_t P)
{
    size_t seen = block->seen;
    size_t narrow = MIN(P, BLOCK_NARROW);
    if (seen == 0)
        count_narrow(block, 0, narrow, true);
    else if (seen < narrow)
        count_narrow(block, seen, narrow, false);
    if (seen <= BLOCK_NARROW && P > BLOCK_NARROW)
        widen(block, true);
    for (seen = MAX(seen, narrow); seen < P;) {
        size_t to = MIN(P, seen / 8 * 8 + BLOCK_NARROW);
        count_narrow(block, seen, to, true);
        widen(block, false);
        seen = to;
    }
    block->seen = P;
}

TARGET static size_t survivors(const Block *block, size_t slack, uint64_t *restrict hits)
{
    size_t rows = block->rows;
    size_t low = slack + 1;
    size_t range = block->seen - 2 * low;
    if (2 * low > block->seen) {
        memset(hits, 0xff, rows * sizeof *hits);
    } else if (block->seen <= BLOCK_NARROW) {
        for (size_t row = 0; row < rows; row++)
            hits[row] = outside_narrow(block->narrow[row], splat(low), splat(range));
    } else {
        for (size_t row = 0; row < rows; row++)
            hits[row] = outside_wide(block->wide[row], (uint32_t)low, (uint32_t)range);
    }
    size_t count = 0;
    for (size_t row = 0; row < rows; row++) {
        hits[row] &= block->valid[row];
        count += word_ones(hits[row]);
    }
    return count;
}

/* A level is how far `odd` lies below low, or (negative) above high. */
INLINE void levels_narrow(const uint8_t *odd, uint8_t low, uint8_t high, uint8_t *restrict level)
{
    for (size_t lane = 0; lane < BLOCK_LANES; lane++) {
        uint8_t raised = MAX(odd[lane], low);
        uint8_t lowered = MIN(odd[lane], high);
        level[lane] = (uint8_t)(LEVEL_ZERO + raised + lowered - 2 * odd[lane]);
    }
}

INLINE void levels_wide(const uint32_t *odd, int32_t low, int32_t high, size_t digit,
                        uint8_t *restrict level)
{
    unsigned shift = level_shift(digit);
    int32_t mask = digit == 0 ? 63 : 127;
    for (size_t lane = 0; lane < BLOCK_LANES; lane++) {
        int32_t below = low - (int32_t)odd[lane];
        int32_t size = MAX(below, (int32_t)odd[lane] - high);
        int32_t part = size > 0 ? ((size - 1) >> shift & mask) + (digit == 0) : 0;
        level[lane] = (uint8_t)(LEVEL_ZERO + (below > 0 ? part : -part));
    }
}

/* All ones in the bytes whose bit is set in `lanes`. */
INLINE Bytes expand(uint64_t lanes)
{
    typedef uint64_t Words __attribute__((vector_size(WIDTH)));
    Words words;
    for (size_t i = 0; i < WIDTH / 8; i++)
        words[i] = (lanes >> 8 * i & 0xff) * UINT64_C(0x0101010101010101);
    return (Bytes)((Bytes)(words & UINT64_C(0x8040201008040201)) != 0);
}

TARGET static void levels(const Block *block, size_t slack, size_t digit, LevelRow *out)
{
    size_t low = slack + 1;
    size_t high = block->seen - low;
    bool narrow = block->seen <= BLOCK_NARROW;
    for (size_t row = 0, rows = block->rows; row < rows; row++) {
        uint64_t valid = block->valid[row];
        if (narrow)
            levels_narrow(block->narrow[row], (uint8_t)low, (uint8_t)high, out[row]);
        else
            levels_wide(block->wide[row], (int32_t)low, (int32_t)high, digit, out[row]);
        for (size_t lane = 0; valid != UINT64_MAX && lane < BLOCK_LANES; lane += WIDTH) {
            Bytes keep = expand(valid >> lane);
            store(out[row] + lane, (load(out[row] + lane) & keep) | (LEVEL_ZERO & ~keep));
        }
    }
}

INLINE Bytes sign_of(Bytes level)
{
    uint8_t bytes[WIDTH];
    store(bytes, level);
    for (size_t i = 0; i < WIDTH; i++) {
        uint8_t raised = MAX(bytes[i], LEVEL_ZERO - 1);
        bytes[i] = MIN(raised, LEVEL_ZERO + 1);
    }
    return load(bytes);
}

INLINE int32_t total(Shorts shorts)
{
    int16_t terms[WIDTH / 2];
    memcpy(terms, &shorts, WIDTH);
    int32_t sum = 0;
    for (size_t i = 0; i < WIDTH / 2; i++)
        sum += terms[i];
    return sum;
}

/* No sum leaves 16 bits: a row adds at most 2·255, and there are 32. */
INLINE void weigh_word(const uint8_t *rows, size_t count, const uint64_t *heads,
                       const uint8_t *tails, unsigned word, LevelSums *sums)
{
    for (size_t lane = 0; lane < BLOCK_LANES; lane += WIDTH) {
        Bytes odd = (Bytes)((load(tails + lane) & splat(1U << word % 8)) != 0);
        Bytes spins[2] = {odd | 1, ~odd | 1}; /* with an even head, and an odd one */
        Shorts level_sum = {0};
        Shorts sign_sum = {0};
        size_t odd_heads = 0;
        for (size_t row = 0; row < count; row++) {
            size_t parity = heads[row] >> word & 1;
            Bytes level = load(rows + row * BLOCK_LANES + lane);
            level_sum += dot(level, spins[parity]);
            sign_sum += dot(sign_of(level), spins[parity]);
            odd_heads += parity;
        }
        Shorts offset = dot(splat(LEVEL_ZERO), spins[0]) * (int16_t)(count - 2 * odd_heads);
        sums->levels += total(level_sum - offset);
        sums->signs += total(sign_sum - offset);
    }
}

TARGET static void weigh(const uint8_t *rows, size_t count, const uint64_t *heads,
                         const uint8_t *tails, uint64_t words, LevelSums *sums)
{
    for (; words != 0; words &= words - 1) {
        unsigned word = bits_lowest(words);
        weigh_word(rows, count, heads, tails + (size_t)word / 8 * BLOCK_LANES, word, &sums[word]);
    }
}

const Kernels KERNELS = {spread, lacking, advance, survivors, levels, weigh};

#endif
