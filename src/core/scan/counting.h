/* Part of kernels_body.h: from signatures to counts and survivors. */
#ifdef KERNELS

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
    size_t count = 0;
    if (block->seen <= BLOCK_NARROW && 2 * low <= block->seen) {
#pragma GCC unroll 4
        for (size_t row = 0; row < rows; row++) {
            hits[row] =
                outside_narrow(block->narrow[row], splat(low), splat(range)) & block->valid[row];
            count += word_ones(hits[row]);
        }
        return count;
    }
    for (size_t row = 0; row < rows; row++) {
        hits[row] = block->valid[row];
        if (2 * low <= block->seen)
            hits[row] &= outside_wide(block->wide[row], (uint32_t)low, (uint32_t)range);
        count += word_ones(hits[row]);
    }
    return count;
}

#endif
