/* Part of kernels_body.h: from signatures to counts and survivors. */
#ifdef KERNELS

enum { BUNDLE = 8 }; /* rows that share a load of the tails */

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

INLINE void add_plane(Bytes odd[BUNDLE], const uint8_t *tails, const uint32_t *heads, size_t plane,
                      Bytes mask)
{
    Quads tail = (Quads)load(tails + plane * BLOCK_LANES);
    for (size_t i = 0; i < BUNDLE; i++)
        odd[i] += ones((Bytes)(tail ^ heads[plane * BLOCK_ROWS + i]), mask);
}

/* Patterns from .. to-1: the planes at either end, and the part of each that is among them. */
typedef struct {
    size_t first, last;
    Bytes opening, closing;
} Stretch;

INLINE Stretch stretch_of(size_t from, size_t to)
{
    Stretch stretch = {from / 8, (to - 1) / 8, splat(0xffU << from % 8),
                       splat(0xffU >> (7 - (to - 1) % 8))};
    if (stretch.first >= stretch.last) {
        stretch.opening &= from < to ? stretch.closing : splat(0);
        stretch.first = stretch.last;
    }
    return stretch;
}

INLINE void add_stretch(Bytes odd[BUNDLE], const uint8_t *tails, const uint32_t *heads,
                        Stretch stretch)
{
    add_plane(odd, tails, heads, stretch.first, stretch.opening);
    if (stretch.last == stretch.first)
        return;
    for (size_t plane = stretch.first + 1; plane < stretch.last; plane++)
        add_plane(odd, tails, heads, plane, splat(0xff));
    add_plane(odd, tails, heads, stretch.last, stretch.closing);
}

/* A first pass starts from zero; the only one need not even store its counts. */
typedef enum { PASS_ONLY, PASS_FIRST, PASS_LATER } Pass;

/* Counts patterns from .. to-1 into block->narrow. Unless `hits` is NULL, it also judges the counts
 * while they are in registers. */
INLINE size_t count_narrow(Block *block, size_t from, size_t to, Pass pass, size_t slack,
                           uint64_t *restrict hits)
{
    Stretch stretch = stretch_of(from, to);
    Bytes low = splat(slack + 1);
    Bytes range = splat(to - 2 * (slack + 1));
    const uint8_t *tails = block->tails;
    const uint32_t *heads = block->heads;
    size_t count = 0;
    for (size_t row = 0, rows = block->rows; row < rows; row += BUNDLE) {
        uint64_t outside[BUNDLE] = {0};
        for (size_t lane = 0; lane < BLOCK_LANES; lane += WIDTH) {
            Bytes odd[BUNDLE];
            for (size_t i = 0; i < BUNDLE; i++)
                odd[i] = pass != PASS_LATER ? splat(0) : load(&block->narrow[row + i][lane]);
            add_stretch(odd, tails + lane, heads + row, stretch);
            for (size_t i = 0; i < BUNDLE; i++) {
                if (pass != PASS_ONLY)
                    store(&block->narrow[row + i][lane], odd[i]);
                outside[i] |= above(odd[i] - low, range) << lane;
            }
        }
        for (size_t i = 0; hits != NULL && i < BUNDLE; i++) {
            uint64_t lanes = outside[i] & block->valid[row + i];
            __asm__("" : "+r"(lanes)); /* or they are gathered into a vector, at twice the cost */
            hits[row + i] = lanes;
            count += word_ones(lanes);
        }
    }
    return count;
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
        count_narrow(block, 0, narrow, PASS_FIRST, 0, NULL);
    else if (seen < narrow)
        count_narrow(block, seen, narrow, PASS_LATER, 0, NULL);
    if (seen <= BLOCK_NARROW && P > BLOCK_NARROW)
        widen(block, true);
    for (seen = MAX(seen, narrow); seen < P;) {
        size_t to = MIN(P, seen / 8 * 8 + BLOCK_NARROW);
        count_narrow(block, seen, to, PASS_FIRST, 0, NULL);
        widen(block, false);
        seen = to;
    }
    block->seen = P;
}

/* For a wide block, or a narrow one in which everything survives. */
INLINE size_t survivors(const Block *block, size_t slack, uint64_t *restrict hits)
{
    size_t low = slack + 1;
    size_t count = 0;
    for (size_t row = 0, rows = block->rows; row < rows; row++) {
        hits[row] = block->valid[row];
        if (2 * low <= block->seen)
            hits[row] &=
                outside_wide(block->wide[row], (uint32_t)low, (uint32_t)(block->seen - 2 * low));
        count += word_ones(hits[row]);
    }
    return count;
}

__attribute__((nonnull)) TARGET static size_t judge(Block *block, size_t P, size_t slack,
                                                    uint64_t *hits)
{
    size_t seen = block->seen;
    if (P > BLOCK_NARROW || 2 * (slack + 1) > P) {
        advance(block, P);
        return survivors(block, slack, hits);
    }
    block->seen = P;
    if (seen > 0)
        return count_narrow(block, seen, P, PASS_LATER, slack, hits);
    if (P < block->final)
        return count_narrow(block, 0, P, PASS_FIRST, slack, hits);
    return count_narrow(block, 0, P, PASS_ONLY, slack, hits);
}

#endif
