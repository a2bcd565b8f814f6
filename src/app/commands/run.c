/* Changing the run: its settings, its examples, and the runs pinned beside it. */
#include "app/commands/arguments.h"
#include "app/run/training.h"
#include "app/scenario.h"

#include <string.h>

static bool do_set(Call *call, GError **error)
{
    const char *text = call->argument;
    size_t length = strcspn(text, " \t=");
    if (text[length] == '=')
        return scenario_apply(&call->scene->settings, text, error);
    if (text[length] == '\0')
        return fail(error, GROK_ERROR_INPUT, "give a name and a value, as in: set n 256");
    g_autofree char *name = g_strndup(text, length);
    return scenario_set(&call->scene->settings, name, text + length + strspn(text + length, " \t="),
                        error);
}

static void complete_set(const char *before, GPtrArray *words)
{
    const Setting *named = setting_find(before);
    for (const Setting *each = settings_table; *before == '\0' && each->name != NULL; each++)
        g_ptr_array_add(words, g_strdup(each->name));
    for (size_t i = 0; named != NULL && named->choices != NULL && named->choices[i] != NULL; i++)
        g_ptr_array_add(words, g_strdup(named->choices[i]));
}

static void complete_scenario(const char *before, GPtrArray *words)
{
    for (const Scenario *each = scenarios; *before == '\0' && each->name != NULL; each++)
        g_ptr_array_add(words, g_strdup(each->name));
}

static bool do_scenario(Call *call, GError **error)
{
    size_t length = strcspn(call->argument, " \t");
    g_autofree char *name = g_strndup(call->argument, length);
    const Scenario *chosen = scenarios;
    while (chosen->name != NULL && !g_str_equal(chosen->name, name))
        chosen++;
    if (chosen->name == NULL) {
        g_autoptr(GString) names = g_string_new(NULL);
        for (const Scenario *each = scenarios; each->name != NULL; each++)
            g_string_append_printf(names, " %s", each->name);
        return fail(error, GROK_ERROR_INPUT, "choose one of:%s", names->str);
    }
    Scene *scene = call->scene;
    Settings defaults = settings_default();
    scene->settings = settings_with(&defaults, &scene->settings, SCOPE_MACHINE);
    scene->P = 1;
    call->retimed = true;
    scene->playing = false;
    scene->cursor = scene->probe = scene->bit = 0;
    return scenario_apply(&scene->settings, chosen->settings, error) &&
           scenario_apply(&scene->settings, call->argument + length, error);
}

static bool do_threshold(Call *call, GError **error)
{

    Settings *settings = &call->scene->settings;
    bool up = call_says(call, "up");
    if (!up && !call_says(call, "down"))
        return settings_set(settings, "threshold", call->argument, error);
    uint64_t now = settings->a;
    if (now == SETTING_AUTO) {
        const Facts *facts = call_facts(call, error);
        if (facts == NULL)
            return false;
        now = decimal_of(facts->model.a);
    }
    size_t last = ROUND_THRESHOLDS - 1;
    for (size_t i = 0; i <= last; i++) {
        settings->a = decimal_round_threshold(up ? i : last - i);
        if (up ? settings->a > now : settings->a < now)
            break;
    }
    return true;
}

static bool do_live(Call *call, GError **error)
{
    const Facts *facts = call_facts(call, error);
    if (facts == NULL)
        return false;
    if (facts->live_n == 0)
        return call_request(call, REQUEST_NOTICE, "There is no smaller size on offer.");
    call->scene->settings.n = facts->live_n;
    call->scene->settings.typed = NULL;
    return true;
}

static bool do_type(Call *call, GError **error)
{
    Scene *scene = call->scene;
    if (call_says(call, ""))
        return call_request(call, REQUEST_PROMPT, "type ");
    const Facts *facts = call_facts(call, error);
    if (facts == NULL)
        return false;
    size_t n = facts->source->visible->count;
    g_autofree uint8_t *word = g_new(uint8_t, n);
    if (!training_parse_word(call->argument, n, word, error))
        return false;
    if (scene->P >= facts->most)
        return fail(error, GROK_ERROR_INPUT, "this is the last example; step back first");
    /* What was typed for this place or a later one is replaced. */
    g_autoptr(GString) typed = g_string_new(NULL);
    g_auto(GStrv) items = g_strsplit(scene->settings.typed ? scene->settings.typed : "", ",", -1);
    for (char **item = items; *item != NULL; item++) {
        if (g_ascii_strtoull(*item, NULL, 10) <= scene->P)
            g_string_append_printf(typed, "%s,", *item);
    }
    g_string_append_printf(typed, "%zu:", ++scene->P);
    for (size_t bit = 0; bit < n; bit++)
        g_string_append_c(typed, word[bit] ? '1' : '0');
    scene->playing = false;
    return settings_set(&scene->settings, "typed", typed->str, error);
}

static bool do_pin(Call *call, GError **error)
{
    Scene *scene = call->scene;
    Pin fresh = {scene->settings, scene->P};
    bool wanted = scene->pin_count > 0 && pin_same(&scene->pins[scene->pin_count - 1], &fresh);
    if (!call_switch(call, &wanted, error))
        return false;
    if (!wanted) {
        scene->pin_count = 0;
        return call_request(call, REQUEST_NOTICE, "Pins removed.");
    }
    if (scene->pin_count == MAX_PINS)
        memmove(scene->pins, scene->pins + 1, --scene->pin_count * sizeof fresh);
    scene->pins[scene->pin_count++] = fresh;
    return call_request(call, REQUEST_NOTICE,
                        "Curves pinned. Change a setting (s) or the seed (R) to compare; p again "
                        "removes the pins.");
}

static bool do_line(Call *call, GError **error G_GNUC_UNUSED)
{
    g_autofree char *text = scene_command_line(call->scene);
    return call_request(call, REQUEST_NOTICE, text);
}

/* clang-format off */
const CommandGroup commands_run = {"The run", (const Command[]){
    {"set", "NAME VALUE", "change a setting; or several, as NAME=VALUE ...", do_set,
     .complete = complete_set},
    {"scenario", "NAME [NAME=VALUE ...]", "start over with ready-made settings", do_scenario,
     .complete = complete_scenario},
    {"threshold", "A|up|down", "move the threshold a", do_threshold,
     .keys = {{"[", "down", IN_ANY_VIEW, NULL}, {"]", "up", IN_ANY_VIEW, NULL}}},
    {"live", NULL, "shrink n to a size that can be followed live", do_live,
     .keys = {{"L", NULL, IN_ANY_VIEW, NULL}}},
    {"type", "BITS", "make up the next example, and see what it kills", do_type,
     .keys = {{"t", NULL, IN_ANY_VIEW, NULL}}},
    {"pin", "[on|off]", "keep these curves to compare with the next run", do_pin,
     .keys = {{"p", NULL, IN_ANY_VIEW, NULL}}},
    {"line", NULL, "show the command line that reproduces this run", do_line,
     .keys = {{"c", NULL, IN_ANY_VIEW, NULL}}},
    {0},
}};
/* clang-format on */
