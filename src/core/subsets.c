#include "core/subsets.h"

/* a·x + b·y, where an unknown or too large term makes the result unknown. */
static Count combine(size_t a, Count x, size_t b, Count y)
{
    Count left = 0;
    Count right = 0;
    Count sum = 0;
    bool lost = __builtin_mul_overflow((Count)a, x, &left) ||
                __builtin_mul_overflow((Count)b, y, &right) ||
                __builtin_add_overflow(left, right, &sum);
    return lost || sum >> 127 != 0 ? COUNT_UNKNOWN : sum;
}

Count subsets_count(size_t n, size_t w)
{
    if (w > n)
        return 0;
    Count count = 1;
    for (size_t i = 1; i <= MIN(w, n - w) && count != COUNT_UNKNOWN; i++) {
        size_t factor = n - i + 1; /* count·factor / i, divided first so as not to overflow */
        count = combine(factor, count / i, 1, count % i * factor / i);
    }
    return count;
}

double subsets_estimate(size_t n, size_t w)
{
    if (w > n)
        return 0;
    double count = 1;
    for (size_t i = 1; i <= w; i++)
        count = count * (double)(n - i + 1) / (double)i;
    return count;
}

void subsets_first(Bit *bits, size_t w)
{
    for (size_t i = 0; i < w; i++)
        bits[i] = (Bit)i;
}

size_t subsets_next(Bit *bits, size_t w, size_t n)
{
    for (size_t i = w; i-- > 0;) {
        if (bits[i] + (w - i) < n) {
            bits[i]++;
            for (size_t j = i + 1; j < w; j++)
                bits[j] = bits[j - 1] + 1;
            return i;
        }
    }
    return SIZE_UNKNOWN;
}

/* A tuple's last entry is one of the w odd bits or one of the others:
 * M(m, w) = w·M(m-1, w-1) + (n-w)·M(m-1, w+1). */
Count subsets_multiplicity(size_t n, unsigned m, unsigned w)
{
    if (w > m || w > n || (m - w) % 2 != 0)
        return 0;
    Count ways[2 * MAX_ORDER + 2] = {1};
    for (unsigned length = 1; length <= m; length++) {
        for (unsigned odd = length % 2; odd <= MIN(length, n); odd += 2)
            ways[odd] = combine(odd, odd > 0 ? ways[odd - 1] : 0, n - odd, ways[odd + 1]);
    }
    return ways[w];
}
