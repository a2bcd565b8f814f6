/* Decimals of at most six places, held exactly as whole millionths. */
#pragma once

#include "core/problem.h"

enum { MILLION = 1000000 };

static inline double decimal_value(uint64_t millionths)
{
    return (double)millionths / MILLION;
}

/* For values from 0 to 1. */
Fraction decimal_fraction(uint64_t millionths);
uint64_t decimal_of(Fraction fraction);

/* Without trailing zeros, for g_free. */
char *decimal_text(uint64_t millionths);

/* The round thresholds that [ and ] step through, ascending from 0 to 1. */
enum { ROUND_THRESHOLDS = 13 };
uint64_t decimal_round_threshold(size_t index);
