/* Numbers as people read them, whatever the locale. NAN and COUNT_UNKNOWN read "?". */
#pragma once

#include "core/base.h"

typedef struct {
    char text[64];
} Number;

/* Every digit: 2,829,877,120. */
Number number_exact(Count count);

/* With exactly this many decimals, and the thousands marked: -1,024.50. */
Number number_fixed(double value, int decimals);

/* Short: 2,829 and 99,999, then 142k, 1.4M and 2.8×10⁹. */
Number number_count(Count count);

/* The same for any value, with three significant digits below 100: -0.0125, 12.5, 3×10⁻⁷. */
Number number_compact(double value);

/* 97%, or 0.4% below one; 0% and 100% only when exactly so. */
Number number_percent(double fraction);

/* 2⁸⁴, which an ASCII terminal shows as 2^84. */
Number number_power(unsigned base, long exponent);

/* The digits and minus signs of `text`, as superscripts. */
Number number_raised(const char *text);
/* 0.4 ms, 12 s, 3 min, 5 h. */
Number number_seconds(double seconds);

/* For "%zu bit%s". */
static inline const char *plural(Count count)
{
    return count == 1 ? "" : "s";
}
