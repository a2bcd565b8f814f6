#include "core/rng.h"

Rng rng_stream(RngKey key, RngPurpose purpose, uint64_t index)
{
    const uint64_t parts[] = {key.seed, (uint64_t)purpose, key.trial, index};
    Rng rng = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        rng.counter ^= parts[i];
        rng.counter = rng_next(&rng);
    }
    return rng;
}

void rng_permutation(Rng *rng, Bit *order, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        size_t place = rng_below(rng, i + 1);
        if (place != i)
            order[i] = order[place];
        order[place] = (Bit)i;
    }
}
