#include "app/scenario.h"

#include "app/parse.h"

#include <string.h>

const Scenario scenarios[] = {
    {"default", "512 bits: a (3,4) code, which groks near P = 26", ""},
    {"hand", "Hamming (7,4): small enough to check by hand", "code=hamming-7-4"},
    {"paper", "80 bits: the paper's Figure 3, too small to grok", "n=80"},
    {"large", "4,000 bits: a sharper transition", "n=4000"},
    {"pairs", "m = 2: k̂ doubles with each example", "code=1,2"},
    {"random", "no rule to find: the paper's Figure 2", "code=random n=100"},
    {"threshold", "a = 0.2: as in the paper, it needs hundreds of examples", "n=80 a=0.2"},
    {"classical", "a = 0: no threshold at all", "n=64 a=0"},
    {"noisy", "2% noise: that share of the training bits is flipped", "n=80 noise=0.02"},
    {"latent", "five hidden bits: they lie three rounds deep",
     "code=4,5 n=300 girth=6 hide=depth:3"},
    {NULL, NULL, NULL},
};

bool scenario_set(Settings *settings, const char *name, const char *value, GError **error)
{
    const Setting *setting = setting_find(name);
    if (setting != NULL && setting->kind == SETTING_TEXT && g_str_equal(value, "-"))
        return fail(error, GROK_ERROR_INPUT,
                    "standard input can only be named on the command line");
    Settings before = *settings;
    if (!settings_set(settings, name, value, error))
        return false;
    if (!settings_same(&before, settings, SCOPE_SOURCE))
        settings->typed = NULL;
    /* The length was chosen for the old code, so it gives way. */
    Regular shape = {0};
    if (settings->code != before.code && settings->n != SETTING_AUTO &&
        g_strcmp0(settings->code, "random") != 0) {
        bool regular = parse_degrees(settings->code != NULL ? settings->code : "3,4", &shape);
        settings->n = regular ? regular_nearest_length(shape, settings->n) : SETTING_AUTO;
    }
    return true;
}

bool scenario_apply(Settings *settings, const char *text, GError **error)
{
    g_auto(GStrv) pairs = NULL;
    if (*text != '\0' && !g_shell_parse_argv(text, NULL, &pairs, NULL))
        return fail(error, GROK_ERROR_INPUT, "a quotation mark is not closed");
    for (char **pair = pairs; pair != NULL && *pair != NULL; pair++) {
        char *equals = strchr(*pair, '=');
        if (equals == NULL)
            return fail(error, GROK_ERROR_INPUT, "'%s' is not NAME=VALUE", *pair);
        *equals = '\0';
        if (!scenario_set(settings, *pair, equals + 1, error))
            return false;
    }
    return true;
}
