#include "core/latent/shadow.h"

#include <string.h>

size_t shadow_overlap(Set a, Set b)
{
    size_t common = 0;
    for (size_t i = 0; i < a.weight; i++)
        common += set_has(b, a.bits[i]);
    return common;
}

size_t shadow_find(const Sets *sorted, Set set)
{
    for (size_t low = 0, high = sorted->count; low < high;) {
        size_t middle = (low + high) / 2;
        int order = set_compare(sets_at(sorted, middle), set);
        if (order == 0)
            return middle;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return SIZE_UNKNOWN;
}

unsigned shadow_pick(size_t count, unsigned p, ShadowFit fit, const void *context,
                     size_t picked[MAX_SHADOW])
{
    size_t trial[MAX_SHADOW];
    unsigned best = 0;
    unsigned depth = 0;
    for (size_t next = 0; best < p && (next < count || depth > 0); next++) {
        if (next == count) {
            next = trial[--depth];
            continue;
        }
        bool fits = true;
        for (unsigned i = 0; fits && i < depth; i++)
            fits = fit(context, trial[i], next);
        if (fits)
            trial[depth++] = next;
        if (depth > best) {
            best = depth;
            memcpy(picked, trial, best * sizeof *trial);
        }
    }
    return best;
}
