#include "reference/reference.h"

Rng reference_rng(uint64_t seed)
{
    return rng_stream((RngKey){seed, 0}, RNG_TEST, 0);
}

Patterns *reference_patterns(Rng *rng, DataKind kind, size_t n, size_t count)
{
    Patterns *patterns = patterns_new(n, count, NULL);
    for (size_t bit = 0; bit < n; bit++) {
        uint64_t *column = patterns_column(patterns, bit);
        bool is_free = kind == DATA_RANDOM || bit < 2 || rng_below(rng, 2) == 0;
        size_t terms = kind == DATA_DEGENERATE ? rng_below(rng, 3) : 1 + rng_below(rng, 5);
        for (size_t i = 0; !is_free && i < terms; i++)
            bits_xor(column, patterns_column(patterns, rng_below(rng, bit)), patterns->words);
        uint64_t negation = kind != DATA_CHECKS && rng_below(rng, 2) == 0 ? UINT64_MAX : 0;
        for (size_t w = 0; w < patterns->words; w++)
            column[w] ^= (is_free ? rng_next(rng) : negation) & bits_mask(count, w);
    }
    g_autofree uint8_t *word = g_new(uint8_t, n);
    for (size_t mu = 1; kind == DATA_DEGENERATE && mu < count; mu++) {
        if (rng_below(rng, 4) == 0) {
            patterns_read(patterns, rng_below(rng, mu), word);
            patterns_write(patterns, mu, word);
        }
    }
    return patterns;
}
