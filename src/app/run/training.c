#include "app/run/training.h"

#include "app/parse.h"
#include "core/selection.h"

#include <string.h>

static Patterns *from_file(const Patterns *file, size_t total, RngKey key, size_t count,
                           GError **error)
{
    if (key.trial == 1)
        return patterns_slice(file, 0, count, file->n, error);
    g_autofree Bit *order = g_new(Bit, total);
    Rng rng = rng_stream(key, RNG_SAMPLE, 0);
    rng_permutation(&rng, order, total);
    g_autofree size_t *which = g_new(size_t, count);
    for (size_t mu = 0; mu < count; mu++)
        which[mu] = order[mu];
    return selection_of(file, which, count, error);
}

/* 64 coins that show 1 with probability `rate` millionths: each compares a uniform number with the
 * rate, one binary digit at a time, until they differ. */
static uint64_t biased_coins(Rng *rng, uint64_t rate)
{
    uint64_t below = 0;
    for (uint64_t tied = UINT64_MAX; tied != 0;) {
        uint64_t differs = tied & rng_next(rng);
        rate *= 2;
        if (rate >= MILLION) {
            rate -= MILLION;
            below |= differs;
        }
        tied &= ~differs;
    }
    return below;
}

static void add_noise(Patterns *patterns, uint64_t rate, RngKey key)
{
    for (size_t bit = 0; bit < patterns->n; bit++) {
        Rng rng = rng_stream(key, RNG_NOISE, bit);
        for (size_t w = 0; w < patterns->words; w++)
            patterns_column(patterns, bit)[w] ^=
                biased_coins(&rng, rate) & bits_mask(patterns->count, w);
    }
}

bool training_parse_word(const char *text, size_t n, uint8_t *word, GError **error)
{
    size_t length = 0;
    for (const char *c = text; *c != '\0'; c++) {
        if (strchr("01 ,", *c) == NULL)
            return fail(error, GROK_ERROR_INPUT, "an example is made of 0 and 1");
        if (g_ascii_isdigit(*c) && length++ < n)
            word[length - 1] = *c == '1';
    }
    return length == n ||
           fail(error, GROK_ERROR_INPUT, "an example has %zu bits, and this has %zu", n, length);
}

static bool place_typed(Patterns *patterns, const char *typed, GError **error)
{
    g_auto(GStrv) items = g_strsplit(typed, ",", -1);
    g_autofree uint8_t *word = g_new(uint8_t, patterns->n);
    for (char **item = items; *item != NULL; item++) {
        char *colon = strchr(*item, ':');
        if (colon == NULL)
            return fail(error, GROK_ERROR_INPUT, "'%s' is not POSITION:BITS, as in 3:0110", *item);
        *colon = '\0';
        uint64_t position = 0;
        if (!parse_whole(*item, 1, MAX_PATTERNS, &position, error) ||
            !training_parse_word(colon + 1, patterns->n, word, error))
            return false;
        if (position <= patterns->count)
            patterns_write(patterns, position - 1, word);
    }
    return true;
}

Patterns *training_examples(const Source *source, const Settings *settings, RngKey key,
                            size_t count, GError **error)
{
    g_autoptr(Patterns) all =
        source->file == NULL
            ? truth_draw(source->full, key, RNG_SAMPLE, count, error)
            : from_file(source->file, source_most(source, settings), key, count, error);
    if (all == NULL)
        return NULL;
    if (settings->noise > 0)
        add_noise(all, settings->noise, key);
    g_autoptr(Patterns) shown = source_hidden_count(source) == 0
                                    ? g_steal_pointer(&all)
                                    : patterns_derive(all, source->visible, error);
    if (shown != NULL && settings->typed != NULL && !place_typed(shown, settings->typed, error)) {
        g_prefix_error(error, "--typed: ");
        return NULL;
    }
    return g_steal_pointer(&shown);
}
