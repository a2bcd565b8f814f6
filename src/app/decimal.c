#include "app/decimal.h"

#include <string.h>

Fraction decimal_fraction(uint64_t millionths)
{
    uint32_t divisor = MILLION;
    for (uint32_t rest = (uint32_t)millionths; rest != 0;) {
        uint32_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    return (Fraction){(uint32_t)millionths / divisor, MILLION / divisor};
}

uint64_t decimal_of(Fraction fraction)
{
    return (uint64_t)fraction.num * MILLION / fraction.den;
}

char *decimal_text(uint64_t millionths)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(text, sizeof text, "%.6f", (double)millionths / MILLION);
    size_t length = strlen(text);
    while (text[length - 1] == '0')
        length--;
    return g_strndup(text, length - (text[length - 1] == '.'));
}

uint64_t decimal_round_threshold(size_t index)
{
    static const uint64_t percent[ROUND_THRESHOLDS] = {0,  5,  10, 15, 20, 30, 40,
                                                       50, 60, 70, 80, 90, 100};
    return percent[index] * (MILLION / 100);
}
