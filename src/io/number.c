#include "io/number.h"

#include <math.h>
#include <string.h>

static Number G_GNUC_PRINTF(1, 2) number_of(const char *format, ...)
{
    Number number;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(number.text, sizeof number.text, format, arguments);
    va_end(arguments);
    return number;
}

/* Copies a decimal, with commas in its whole part. */
static Number grouped(const char *decimal)
{
    Number number = {{0}};
    size_t whole = strcspn(decimal, ".");
    size_t length = 0;
    for (size_t i = 0; decimal[i] != '\0' && length + 2 < sizeof number.text; i++) {
        if (i > 0 && i < whole && (whole - i) % 3 == 0 && decimal[i - 1] != '-')
            number.text[length++] = ',';
        number.text[length++] = decimal[i];
    }
    return number;
}

Number number_exact(Count count)
{
    return count == COUNT_UNKNOWN ? number_of("?") : grouped(count_text(count).text);
}

Number number_fixed(double value, int decimals)
{
    if (isnan(value))
        return number_of("?");
    char text[G_ASCII_DTOSTR_BUF_SIZE + 16];
    g_ascii_formatd(text, sizeof text, number_of("%%.%df", decimals).text, value);
    bool zero = strspn(text, "-0.") == strlen(text);
    return grouped(text + (zero && text[0] == '-'));
}

/* With at most this many decimals. */
static Number trimmed(double value, int decimals)
{
    Number number = number_fixed(value, decimals);
    for (size_t end = strlen(number.text); strchr(number.text, '.') != NULL; end--) {
        if (number.text[end - 1] != '0' && number.text[end - 1] != '.')
            break;
        number.text[end - 1] = '\0';
    }
    return number;
}

static Number scientific(double value)
{
    long exponent = lround(floor(log10(fabs(value) / 0.995)));
    Number mantissa = trimmed(value / pow(10, (double)exponent), 1);
    Number power = number_power(10, exponent);
    return g_str_equal(mantissa.text, "1") ? power : number_of("%s×%s", mantissa.text, power.text);
}

Number number_compact(double value)
{
    double size = fabs(value);
    if (isinf(value))
        return number_of(value < 0 ? "-∞" : "∞");
    if (size >= 999.5e6 || (size > 0 && size < 1e-4))
        return scientific(value);
    if (size >= 999.5e3)
        return number_of("%sM", trimmed(value / 1e6, size < 10e6).text);
    if (size >= 99999.5)
        return number_of("%sk", trimmed(value / 1e3, 0).text);
    return trimmed(value, size > 0 && size < 100 ? 2 - (int)floor(log10(size)) : 0);
}

Number number_count(Count count)
{
    return number_compact(count == COUNT_UNKNOWN ? NAN : (double)count);
}

Number number_percent(double fraction)
{
    double percent = 100 * fraction;
    if (isnan(percent))
        return number_of("?");
    if (percent > 0 && percent < 0.05)
        return number_of("<0.1%%");
    if (percent > 99 && percent < 100)
        return number_of("%s%%", trimmed(floor(percent * 10) / 10, 1).text);
    return number_of("%s%%", trimmed(percent, percent < 1).text);
}

Number number_raised(const char *text)
{
    static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    Number number = {""};
    for (; *text != '\0' && strlen(number.text) + strlen("⁻") < sizeof number.text; text++) {
        if (*text == '-' || g_ascii_isdigit(*text))
            g_strlcat(number.text, *text == '-' ? "⁻" : raised[*text - '0'], sizeof number.text);
    }
    return number;
}

Number number_power(unsigned base, long exponent)
{
    return number_of("%u%s", base, number_raised(number_of("%ld", exponent).text).text);
}

Number number_seconds(double seconds)
{
    static const struct {
        const char *name;
        double size, until;
    } units[] = {{"ms", 1e-3, 0.9995}, {"s", 1, 90},           {"min", 60, 5400},
                 {"h", 3600, 172800},  {"days", 86400, 6.3e7}, {"years", 31557600, INFINITY}};
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        double value = seconds / units[i].size;
        if (seconds < units[i].until) {
            Number digits =
                value < 1e3 ? trimmed(value, (value < 10) + (value < 0.1)) : number_compact(value);
            return number_of("%s %s", digits.text, units[i].name);
        }
    }
    return number_of("?");
}
