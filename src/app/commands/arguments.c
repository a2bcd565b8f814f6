#include "app/commands/arguments.h"

#include "app/parse.h"

bool call_switch(const Call *call, bool *value, GError **error)
{
    if (!call_says(call, ""))
        return parse_switch(call->argument, value, error);
    *value = !*value;
    return true;
}

bool call_position(const Call *call, size_t least, size_t most, size_t *value, GError **error)
{
    const char *word = call->argument;
    if (call_says(call, "end")) {
        *value = SCENE_END;
        return true;
    }
    bool relative = *word == '+' || *word == '-';
    uint64_t number = 0;
    if (!parse_whole(word + relative, relative ? 0 : least, relative ? MAX_PATTERNS : most, &number,
                     error))
        return false;
    size_t from = CLAMP(*value, least, most);
    if (relative)
        number = *word == '+' ? from + MIN(number, most - from) : from - MIN(number, from - least);
    *value = number;
    return true;
}

bool call_request(Call *call, Request request, const char *text)
{
    call->request = request;
    call->text = text != NULL && *text != '\0' ? g_strdup(text) : NULL;
    return true;
}

const Facts *call_facts(const Call *call, GError **error)
{
    const Facts *facts = snapshot_part(call->snapshot, PART_FACTS);
    if (facts == NULL)
        fail_with(error, GROK_ERROR_INPUT, "the run is still being set up");
    return facts;
}

const void *call_part(const Call *call, PartId part)
{
    bool ready = snapshot_state(call->snapshot, call->scene, part) == PART_READY;
    return ready ? snapshot_part(call->snapshot, part) : NULL;
}

bool call_turns(const Call *call)
{
    return call_says(call, "") || call_says(call, "next") || call_says(call, "back");
}

bool call_turn(const Call *call, size_t count, size_t *index)
{
    if (!call_turns(call))
        return false;
    if (call_says(call, "back"))
        *index = *index > 0 && *index < count ? *index - 1 : count - 1;
    else
        *index = *index < count && *index + 1 < count ? *index + 1 : 0;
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
