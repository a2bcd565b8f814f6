#include "app/parse.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

bool parse_whole(const char *text, uint64_t least, uint64_t most, uint64_t *value, GError **error)
{
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(text, 10, least, most, &number, NULL)) {
        return fail(error, GROK_ERROR_INPUT,
                    "'%s' is not a whole number from %" PRIu64 " to %" PRIu64, text, least, most);
    }
    *value = number;
    return true;
}

bool parse_switch(const char *text, bool *value, GError **error)
{
    if (!g_str_equal(text, "on") && !g_str_equal(text, "off"))
        return fail(error, GROK_ERROR_INPUT, "'%s' is neither on nor off", text);
    *value = g_str_equal(text, "on");
    return true;
}

/* The number that `text` starts with, or NAN; `rest` is what follows it. */
static double leading_number(const char *text, char **rest)
{
    double number = g_ascii_strtod(text, rest);
    return g_ascii_isdigit(text[text[0] == '.']) && strpbrk(text, "xX") == NULL ? number : NAN;
}

bool parse_decimal(const char *text, uint64_t most, uint64_t *value, GError **error)
{
    char *rest = NULL;
    double millionths = leading_number(text, &rest) * MILLION;
    if (*rest != '\0' || !(millionths <= (double)most)) {
        g_autofree char *limit = decimal_text(most);
        return fail(error, GROK_ERROR_INPUT, "'%s' is not a decimal from 0 to %s, such as 0.2",
                    text, limit);
    }
    if (fabs(millionths - round(millionths)) > millionths * 1e-14)
        return fail(error, GROK_ERROR_INPUT, "'%s' has more than six decimal places", text);
    *value = (uint64_t)round(millionths);
    return true;
}

bool parse_size(const char *text, uint64_t least, uint64_t *value, GError **error)
{
    static const char units[] = "KMGT";
    char *rest = NULL;
    double bytes = leading_number(text, &rest);
    rest += *rest == ' ';
    const char *unit = *rest == '\0' ? NULL : strchr(units, g_ascii_toupper(*rest));
    if (unit != NULL) {
        bytes = ldexp(bytes, 10 * (int)(unit - units + 1));
        rest += 1 + (rest[1] == 'i');
    }
    rest += g_ascii_toupper(*rest) == 'B';
    if (*rest != '\0' || !(bytes >= (double)least && bytes <= 0x1p50)) {
        return fail(error, GROK_ERROR_INPUT,
                    "'%s' is not a size from %" PRIu64 "M to 1024T, such as 500M or 4G", text,
                    least >> 20);
    }
    *value = (uint64_t)bytes;
    return true;
}

bool parse_amount(const char *text, size_t n, size_t *amount, GError **error)
{
    char *rest = NULL;
    double percent = leading_number(text, &rest);
    uint64_t count = 0;
    if (g_str_equal(rest, "%") && percent <= 100) {
        count = (uint64_t)MAX(percent > 0, round(percent * (double)n / 100));
    } else if (!parse_whole(text, 0, n, &count, NULL)) {
        return fail(error, GROK_ERROR_INPUT,
                    "'%s' is neither a number of bits up to %zu nor a percentage, such as 5%%",
                    text, n);
    }
    *amount = count;
    return true;
}

static int compare_sizes(const void *a, const void *b)
{
    return (*(const size_t *)a > *(const size_t *)b) - (*(const size_t *)a < *(const size_t *)b);
}

/* Appends one item of a list: N, A..B or A..B:STEP. */
static bool parse_range(char *item, size_t least, size_t most, GArray *numbers, GError **error)
{
    char *dots = strstr(item, "..");
    char *colon = dots == NULL ? NULL : strchr(dots, ':');
    if (dots != NULL)
        *dots = '\0';
    if (colon != NULL)
        *colon = '\0';
    uint64_t first = 0;
    uint64_t last = 0;
    uint64_t step = 1;
    if (!parse_whole(item, least, most, &first, error) ||
        !parse_whole(dots == NULL ? item : dots + 2, first, most, &last, error) ||
        (colon != NULL && !parse_whole(colon + 1, 1, most, &step, error)))
        return false;
    if (numbers->len + (last - first) / step >= MAX_PATTERNS)
        return fail(error, GROK_ERROR_INPUT, "a list holds at most %d numbers", MAX_PATTERNS);
    for (size_t number = first; number <= last; number += step)
        g_array_append_val(numbers, number);
    return true;
}

GArray *parse_numbers(const char *text, size_t least, size_t most, GError **error)
{
    g_autoptr(GArray) numbers = g_array_new(false, false, sizeof(size_t));
    g_auto(GStrv) items = g_strsplit(*text == '\0' ? "," : text, ",", -1);
    for (char **item = items; *item != NULL; item++) {
        g_autoptr(GError) cause = NULL;
        if (!parse_range(g_strstrip(*item), least, most, numbers, &cause)) {
            fail_with(error, GROK_ERROR_INPUT,
                      "%s (lists look like 10,20,80 or 1..40 or 50..500:50)", cause->message);
            return NULL;
        }
    }
    g_array_sort(numbers, compare_sizes);
    size_t *values = &g_array_index(numbers, size_t, 0);
    guint kept = 0;
    for (guint i = 0; i < numbers->len; i++) {
        if (kept == 0 || values[kept - 1] != values[i])
            values[kept++] = values[i];
    }
    return g_array_set_size(g_steal_pointer(&numbers), kept);
}

bool parse_degrees(const char *text, Regular *shape)
{
    g_autofree char *bare = g_strdelimit(g_strdup(text), "()", ' ');
    g_auto(GStrv) parts = g_strsplit(bare, ",", -1);
    uint64_t degree = 0;
    uint64_t weight = 0;
    if (g_strv_length(parts) != 2 ||
        !parse_whole(g_strstrip(parts[0]), 0, UINT_MAX, &degree, NULL) ||
        !parse_whole(g_strstrip(parts[1]), 0, UINT_MAX, &weight, NULL))
        return false;
    shape->bit_degree = (unsigned)degree;
    shape->check_weight = (unsigned)weight;
    return true;
}

bool parse_hide(const char *text, size_t n, HideSpec *spec, GError **error)
{
    *spec = (HideSpec){0};
    g_autoptr(GError) cause = NULL;
    uint64_t depth = 0;
    if (g_str_has_prefix(text, "depth:"))
        spec->depth = parse_whole(text + strlen("depth:"), 1, 100, &depth, &cause) ? depth : 0;
    else if (g_str_has_suffix(text, "%"))
        parse_amount(text, n, &spec->count, &cause);
    else
        spec->list = parse_numbers(text, 1, n, NULL);
    if (cause != NULL)
        return fail(error, GROK_ERROR_INPUT, "%s", cause->message);
    if (spec->depth == 0 && spec->list == NULL && !g_str_has_suffix(text, "%")) {
        return fail(error, GROK_ERROR_INPUT,
                    "'%s' is none of: bits from 1 to %zu, as in 3,17,40; a share, as in 5%%; "
                    "a tree, as in depth:3",
                    text, n);
    }
    return true;
}
