#include "app/commands/arguments.h"

bool call_turn(const Call *call, size_t count, size_t *index)
{
    if (call_says(call, "next") || call_says(call, ""))
        *index = *index < count && *index + 1 < count ? *index + 1 : 0;
    else if (call_says(call, "back"))
        *index = *index > 0 && *index < count ? *index - 1 : count - 1;
    else
        return false;
    return true;
}

/* A script may name a bit of a run that is still being prepared; numbers are then taken on trust.
 */
static bool find_bit(const Call *call, const char *name, Bit *bit, GError **error)
{
    const Facts *facts = snapshot_part(call->snapshot, PART_FACTS);
    guint64 number = 0;
    if (facts != NULL)
        *bit = naming_find(facts->naming, name);
    else if (g_ascii_string_to_unsigned(name, 10, 1, MAX_BITS, &number, NULL))
        *bit = (Bit)(number - 1);
    else
        *bit = BIT_NONE;
    if (*bit != BIT_NONE)
        return true;
    if (facts == NULL)
        return fail(error, GROK_ERROR_INPUT, "there is no bit '%s'", name);
    return fail(error, GROK_ERROR_INPUT, "there is no bit '%s' in sight: they run from %s to %s",
                name, naming_bit(facts->naming, 0).text,
                naming_bit(facts->naming, (Bit)facts->model.n - 1).text);
}

bool call_bit(const Call *call, Bit *bit, GError **error)
{
    return find_bit(call, call->argument, bit, error);
}

bool call_bits(const Call *call, Selection *bits, GError **error)
{
    g_auto(GStrv) names = g_strsplit_set(call->argument, " ,", -1);
    size_t count = 0;
    for (char **name = names; *name != NULL; name++) {
        if (**name == '\0')
            continue;
        if (count == MAX_EDITS)
            return fail(error, GROK_ERROR_INPUT, "name at most %d bits", MAX_EDITS);
        if (!find_bit(call, *name, &bits->bits[count++], error))
            return false;
    }
    bits->count = set_of(bits->bits, count).weight;
    return true;
}
