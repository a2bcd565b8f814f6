#include "app/run/oddities.h"

#include <math.h>

/* The first few of many things, and how many there are. */
typedef struct {
    GString *text;
    size_t count;
} Roll;

G_GNUC_PRINTF(2, 3) static void roll_add(Roll *roll, const char *format, ...)
{
    enum { NAMED = 8 };
    if (roll->count == 0)
        roll->text = g_string_new(NULL);
    else if (roll->count <= NAMED)
        g_string_append(roll->text, roll->count < NAMED ? ", " : ", ...");
    if (roll->count++ < NAMED) {
        va_list arguments;
        va_start(arguments, format);
        g_string_append_vprintf(roll->text, format, arguments);
        va_end(arguments);
    }
}

static void roll_report(Roll *roll, const char *one, const char *many, GPtrArray *notes)
{
    if (roll->count == 0)
        return;
    g_ptr_array_add(notes, g_strdup_printf("%zu %s: %s", roll->count, roll->count == 1 ? one : many,
                                           roll->text->str));
    g_string_free(roll->text, true);
}

void oddities_of_columns(const Patterns *patterns, const Sets *visible, GPtrArray *notes)
{
    if ((double)patterns->count < 2 * log2((double)patterns->n) + 6)
        return; /* so few patterns make columns equal by chance */
    g_autoptr(Patterns) shown = patterns_derive(patterns, visible, NULL);
    if (shown == NULL)
        return;
    g_autofree Bit *leaders = patterns_leaders(shown, shown->count);
    Roll constant = {0};
    Roll copies = {0};
    for (size_t i = 0; i < visible->count; i++) {
        Bit bit = sets_at(visible, i).bits[0];
        Bit other = sets_at(visible, leaders[i]).bits[0];
        if (patterns_lifetime(patterns, sets_at(visible, i)) == patterns->count) {
            roll_add(&constant, "%u", bit + 1);
        } else if (other != bit) {
            bool equal = patterns_get(patterns, 0, bit) == patterns_get(patterns, 0, other);
            roll_add(&copies, "%u = %s%u", bit + 1, equal ? "" : "not ", other + 1);
        }
    }
    roll_report(&constant, "column is constant", "columns are constant", notes);
    roll_report(&copies, "column duplicates another", "columns duplicate others", notes);
}

void oddities_against_code(const Patterns *patterns, const Code *code, GPtrArray *notes)
{
    Roll broken = {0};
    for (size_t w = 0; w < patterns->words; w++) {
        uint64_t odd = 0;
        for (size_t i = 0; i < code->checks->count; i++)
            odd |= patterns_parities(patterns, sets_at(code->checks, i), w);
        for (; odd != 0; odd &= odd - 1)
            roll_add(&broken, "%zu", 64 * w + bits_lowest(odd) + 1);
    }
    roll_report(&broken, "pattern breaks the code's checks", "patterns break the code's checks",
                notes);
}
