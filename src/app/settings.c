#include "app/settings.h"

#include "app/parse.h"

#include <inttypes.h>
#include <string.h>

static bool check_code(const char *text, GError **error)
{
    Regular shape = {0};
    if (!parse_degrees(text, &shape) ||
        (shape.bit_degree >= 1 && shape.bit_degree < shape.check_weight &&
         shape.check_weight <= MAX_BITS))
        return true;
    return fail(error, GROK_ERROR_INPUT,
                "in '%s' the bit degree must be at least 1 and below the check weight, as in 3,4",
                text);
}

static bool check_girth(const char *text, GError **error)
{
    return g_strv_contains((const char *[]){"4", "6", "8", NULL}, text) ||
           fail(error, GROK_ERROR_INPUT, "'%s' is none of 4, 6, 8", text);
}

static bool check_hide(const char *text, GError **error)
{
    HideSpec spec;
    bool parsed = parse_hide(text, MAX_BITS, &spec, error);
    g_clear_pointer(&spec.list, g_array_unref);
    return parsed;
}

static bool check_flip(const char *text, GError **error)
{
    size_t amount = 0;
    return parse_amount(text, MAX_BITS, &amount, error);
}

#define AT(field) .offset = offsetof(Settings, field)
#define OF(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})

/* clang-format off */
const Setting settings_table[] = {
    {"code", "SPEC", "3,4 (random regular), a file, a bundled name, or random",
     SCOPE_SOURCE, SETTING_TEXT, AT(code), "auto", .check = check_code,
     OF("3,4", "3,6", "4,5", "1,2", "random", "hamming-7-4"), .names_file = true},
    {"bits", "N", "length of a word; 512, or the nearest that fits",
     SCOPE_SOURCE, SETTING_WHOLE, AT(n), "auto", 2, MAX_BITS,
     OF("16", "80", "128", "256", "512", "1000", "4000", "10000"),
     .letter = 'n'},
    {"order", "M", "most bits in a coupling; the largest check, else 4",
     SCOPE_RUN, SETTING_WHOLE, AT(m), "auto", 2, MAX_ORDER, OF("2", "3", "4", "5", "6", "8"),
     .letter = 'm'},
    {"threshold", "A", "a coupling survives if |T| > A; 1 is the limit a->1",
     SCOPE_RUN, SETTING_DECIMAL, AT(a), "auto", 0, MILLION, OF("0", "0.2", "0.5", "0.8", "1"),
     .letter = 'a'},
    {"seed", "N", "decides every random draw",
     SCOPE_SOURCE, SETTING_WHOLE, AT(seed), "1", 0, UINT64_MAX - 1},
    {"noise", "RATE", "flip each training bit with this probability",
     SCOPE_RUN, SETTING_DECIMAL, AT(noise), "0", 0, MILLION, OF("0", "0.01", "0.02", "0.05")},
    {"weights", "WHICH", "sizes of couplings: parity (m, m-2, ...) or all",
     SCOPE_RUN, SETTING_CHOICE, AT(weights), "auto", OF("auto", "parity", "all")},
    {"girth", "G", "shortest cycle allowed in a random code: 4, 6 or 8",
     SCOPE_SOURCE, SETTING_WHOLE, AT(girth), "auto", 4, 8, OF("4", "6", "8"), check_girth},
    {"hide", "SPEC", "bits never shown: 3,17,40 or 5% or depth:3",
     SCOPE_SOURCE, SETTING_TEXT, AT(hide), "none", .check = check_hide,
     OF("none", "2%", "5%", "depth:3")},
    {"shadow", "P", "sets that must agree to make a latent: 3, or a rash 2",
     SCOPE_RUN, SETTING_WHOLE, AT(shadow), "3", 2, 3, OF("2", "3")},
    {"samples", "FILE", "training patterns, - for standard input",
     SCOPE_SOURCE, SETTING_TEXT, AT(samples), "none", .names_file = true},
    {"holdout", "N", "keep the file's last N patterns for testing",
     SCOPE_RUN, SETTING_WHOLE, AT(holdout), "0", 0, MAX_PATTERNS - 1},
    {"transpose", NULL, "swap bits and checks in the code's file",
     SCOPE_SOURCE, SETTING_FLAG, AT(transpose), "off", OF("off", "on")},
    {"typed", "LIST", "examples of your own, by position: 3:0110011,4:1110000",
     SCOPE_RUN, SETTING_TEXT, AT(typed), "none"},
    {"probes", "N", "words tested for each accuracy; 32 if there are any",
     SCOPE_RUN, SETTING_WHOLE, AT(probes), "auto", 0, 10000, OF("0", "32", "128")},
    {"start", "WORD", "where a descent starts: unseen, seen, random or a file",
     SCOPE_PROBE, SETTING_TEXT, AT(start), "unseen", OF("unseen", "seen", "random"),
     .names_file = true},
    {"flip", "N|N%", "damage the start; 0, or 1% in the visualizer",
     SCOPE_PROBE, SETTING_TEXT, AT(flip), "auto", .check = check_flip, OF("0", "1%", "2%", "5%")},
    {"visit", "ORDER", "how a descent sweeps the bits: random or sequential",
     SCOPE_PROBE, SETTING_CHOICE, AT(visit), "random", OF("random", "sequential")},
    {"threads", "N", "threads to compute on; all cores",
     SCOPE_MACHINE, SETTING_WHOLE, AT(threads), "auto", 1, 1024},
    {"memory", "SIZE", "work that needs more is refused",
     SCOPE_MACHINE, SETTING_SIZE, AT(memory), "2G", 1 << 20, OF("500M", "2G", "8G")},
    {"simd", "SET", "widest instructions to use: portable, avx2 or avx512",
     SCOPE_MACHINE, SETTING_CHOICE, AT(simd), "avx512", OF("portable", "avx2", "avx512")},
    {"glyphs", "SET", "draw with braille, block or ascii characters",
     SCOPE_MACHINE, SETTING_CHOICE, AT(glyphs), "auto", OF("auto", "braille", "block", "ascii")},
    {0},
};
/* clang-format on */

static const char **text_field(const Setting *setting, const Settings *settings)
{
    return (const char **)((char *)settings + setting->offset);
}

static uint64_t *number_field(const Setting *setting, const Settings *settings)
{
    return (uint64_t *)((char *)settings + setting->offset);
}

Settings settings_default(void)
{
    Settings settings = {0};
    for (const Setting *setting = settings_table; setting->name != NULL; setting++)
        setting_parse(setting, &settings, setting->initial, NULL);
    return settings;
}

const Setting *setting_find(const char *name)
{
    for (const Setting *setting = settings_table; setting->name != NULL; setting++) {
        if (g_str_equal(name, setting->name) ||
            (name[0] != '\0' && name[0] == setting->letter && name[1] == '\0'))
            return setting;
    }
    return NULL;
}

static bool parse_choice(const char *const *choices, const char *text, uint64_t *value,
                         GError **error)
{
    for (size_t i = 0; choices[i] != NULL; i++) {
        if (g_ascii_strcasecmp(choices[i], text) == 0) {
            *value = i;
            return true;
        }
    }
    g_autofree char *allowed = g_strjoinv(", ", (char **)choices);
    return fail(error, GROK_ERROR_INPUT, "'%s' is none of %s", text, allowed);
}

static bool parse_value(const Setting *setting, Settings *settings, const char *text,
                        GError **error)
{
    bool initial = g_str_equal(text, setting->initial);
    if (!initial && setting->check != NULL && !setting->check(text, error))
        return false;
    if (setting->kind == SETTING_TEXT) {
        if (*text == '\0')
            return fail(error, GROK_ERROR_INPUT, "the value is empty; give %s", setting->argument);
        *text_field(setting, settings) = initial ? NULL : g_intern_string(text);
        return true;
    }
    uint64_t *value = number_field(setting, settings);
    if (setting->kind == SETTING_CHOICE || setting->kind == SETTING_FLAG)
        return parse_choice(setting->choices, text, value, error);
    if (initial && g_str_equal(text, "auto")) {
        *value = SETTING_AUTO;
        return true;
    }
    if (setting->kind == SETTING_DECIMAL)
        return parse_decimal(text, setting->most, value, error);
    if (setting->kind == SETTING_SIZE)
        return parse_size(text, setting->least, value, error);
    return parse_whole(text, setting->least, setting->most, value, error);
}

bool setting_parse(const Setting *setting, Settings *settings, const char *text, GError **error)
{
    if (parse_value(setting, settings, text, error))
        return true;
    if (setting->letter != 0)
        g_prefix_error(error, "-%c, --%s: ", setting->letter, setting->name);
    else
        g_prefix_error(error, "--%s: ", setting->name);
    return false;
}

bool settings_set(Settings *settings, const char *name, const char *text, GError **error)
{
    const Setting *setting = setting_find(name);
    if (setting == NULL)
        return fail(error, GROK_ERROR_INPUT, "there is no setting named '%s'", name);
    return setting_parse(setting, settings, text, error);
}

static char *size_text(uint64_t bytes)
{
    const char *const *unit = (const char *const[]){"", "K", "M", "G", "T", NULL};
    for (; bytes % 1024 == 0 && unit[1] != NULL; unit++)
        bytes /= 1024;
    return g_strdup_printf("%" PRIu64 "%s", bytes, *unit);
}

char *setting_text(const Setting *setting, const Settings *settings)
{
    if (setting->kind == SETTING_TEXT) {
        const char *text = *text_field(setting, settings);
        return g_strdup(text != NULL ? text : setting->initial);
    }
    uint64_t value = *number_field(setting, settings);
    if (value == SETTING_AUTO)
        return g_strdup("auto");
    if (setting->kind == SETTING_WHOLE)
        return g_strdup_printf("%" PRIu64, value);
    if (setting->kind == SETTING_DECIMAL)
        return decimal_text(value);
    return setting->kind == SETTING_SIZE ? size_text(value) : g_strdup(setting->choices[value]);
}

bool setting_same(const Setting *setting, const Settings *a, const Settings *b)
{
    if (setting->kind == SETTING_TEXT)
        return *text_field(setting, a) == *text_field(setting, b);
    return *number_field(setting, a) == *number_field(setting, b);
}

bool settings_same(const Settings *a, const Settings *b, unsigned scopes)
{
    for (const Setting *setting = settings_table; setting->name != NULL; setting++) {
        if ((setting->scope & scopes) != 0 && !setting_same(setting, a, b))
            return false;
    }
    return true;
}

Settings settings_with(const Settings *base, const Settings *other, unsigned scopes)
{
    Settings merged = *base;
    for (const Setting *setting = settings_table; setting->name != NULL; setting++) {
        if ((setting->scope & scopes) == 0)
            continue;
        if (setting->kind == SETTING_TEXT)
            *text_field(setting, &merged) = *text_field(setting, other);
        else
            *number_field(setting, &merged) = *number_field(setting, other);
    }
    return merged;
}

char *settings_options(const Settings *settings, unsigned scopes)
{
    Settings defaults = settings_default();
    GString *line = g_string_new(NULL);
    for (const Setting *setting = settings_table; setting->name != NULL; setting++) {
        if ((setting->scope & scopes) == 0 || setting_same(setting, settings, &defaults))
            continue;
        if (setting->letter != 0)
            g_string_append_printf(line, " -%c", setting->letter);
        else
            g_string_append_printf(line, " --%s", setting->name);
        if (setting->kind != SETTING_FLAG) {
            g_autofree char *text = setting_text(setting, settings);
            shell_append(line, text);
        }
    }
    return g_string_free(line, false);
}

void shell_append(GString *line, const char *word)
{
    size_t plain = strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_.,:/%=+");
    g_autofree char *quoted =
        plain > 0 && word[plain] == '\0' ? g_strdup(word) : g_shell_quote(word);
    g_string_append_printf(line, " %s", quoted);
}

bool settings_may_hide(const Settings *settings)
{
    return settings->hide != NULL || (settings->samples != NULL && settings->code == NULL);
}

Job settings_job(const Settings *settings)
{
    Job job = job_default();
    if (settings->threads != SETTING_AUTO)
        job.threads = (unsigned)settings->threads;
    job.memory = settings->memory;
    job.path = MIN(job.path, (CpuPath)settings->simd);
    return job;
}

Settings settings_spelled_out(Settings settings, Model model, size_t length)
{
    settings.n = length;
    settings.m = model.m;
    settings.a = decimal_of(model.a);
    if (settings.code == NULL && settings.samples == NULL)
        settings.code = g_intern_static_string("3,4");
    return settings;
}
