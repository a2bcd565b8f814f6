#include "cli/options.h"

#include "io/output.h"
#include "io/path.h"

#include <getopt.h>
#include <string.h>

const Subcommand *const subcommands[] = {
    &subcommand_train,
    &subcommand_checks,
    &subcommand_descend,
    &subcommand_latent,
    &subcommand_sweep,
    &subcommand_figure,
    &subcommand_info,
    &subcommand_code,
    &subcommand_sample,
    &subcommand_lesson,
    NULL,
};

const Option common_options[] = {
    {"patterns", "LIST", "how many examples: 40, 1..40, 50..500:50 or 10,20,80", 'P'},
    {"output", "FILE", "write here; the extension picks the format", 'o'},
    {"help", NULL, "show this help", 'h'},
    {"version", NULL, "show the version", 'V'},
    {0},
};

/* getopt_long's two tables. An option's value is its letter, or its place plus LONG_ONLY. */
typedef struct {
    GArray *longs;
    GString *shorts;
} Grammar;

enum { LONG_ONLY = 256 };

static void add_option(Grammar *grammar, const char *name, char letter, bool has_argument)
{
    for (guint i = 0; i < grammar->longs->len; i++) {
        if (g_str_equal(g_array_index(grammar->longs, struct option, i).name, name))
            return;
    }
    struct option option = {name, has_argument ? required_argument : no_argument, NULL,
                            letter != 0 ? letter : LONG_ONLY + (int)grammar->longs->len};
    g_array_append_val(grammar->longs, option);
    if (letter != 0)
        g_string_append_printf(grammar->shorts, "%c%s", letter, has_argument ? ":" : "");
}

static void add_options(Grammar *grammar, const Option *options)
{
    for (const Option *option = options; option != NULL && option->name != NULL; option++)
        add_option(grammar, option->name, option->letter, option->argument != NULL);
}

static const char *name_of(const Grammar *grammar, int value)
{
    const struct option *option = &g_array_index(grammar->longs, struct option, 0);
    while (option->name != NULL && option->val != value)
        option++;
    return option->name;
}

static bool read_options(int argc, char **argv, GHashTable *given, GError **error)
{
    g_autoptr(GArray) longs = g_array_new(true, true, sizeof(struct option));
    g_autoptr(GString) shorts = g_string_new(":");
    Grammar grammar = {longs, shorts};
    for (const Setting *setting = settings_table; setting->name != NULL; setting++)
        add_option(&grammar, setting->name, setting->letter, setting->argument != NULL);
    add_options(&grammar, common_options);
    for (const Subcommand *const *each = subcommands; *each != NULL; each++)
        add_options(&grammar, (*each)->options);

    const struct option *table = &g_array_index(longs, struct option, 0);
    for (int value; (value = getopt_long(argc, argv, shorts->str, table, NULL)) != -1;) {
        const char *name = name_of(&grammar, value == ':' || value == '?' ? optopt : value);
        if (value == ':')
            return fail(error, GROK_ERROR_INPUT, "%s needs a value; see --help", argv[optind - 1]);
        if (value == '?' && name != NULL)
            return fail(error, GROK_ERROR_INPUT, "--%s takes no value", name);
        if (value == '?' && optopt != 0)
            return fail(error, GROK_ERROR_INPUT, "there is no option -%c; see --help", optopt);
        if (value == '?') {
            return fail(error, GROK_ERROR_INPUT, "option %s is unknown or ambiguous; see --help",
                        argv[optind - 1]);
        }
        g_hash_table_insert(given, (char *)name, optarg != NULL ? optarg : "");
    }
    return true;
}

static bool lists_option(const Option *options, const char *name)
{
    for (const Option *option = options; option != NULL && option->name != NULL; option++) {
        if (g_str_equal(option->name, name))
            return true;
    }
    return false;
}

static bool check_own_options(const Subcommand *subcommand, const Invocation *call, GError **error)
{
    for (const Subcommand *const *other = subcommands; *other != NULL; other++) {
        for (const Option *option = (*other)->options; option && option->name != NULL; option++) {
            if (cli_option(call, option->name) != NULL &&
                (subcommand == NULL || !lists_option(subcommand->options, option->name))) {
                return fail(error, GROK_ERROR_INPUT, "--%s is an option of `grokscope %s`",
                            option->name, (*other)->name);
            }
        }
    }
    return true;
}

static bool check_output(const Subcommand *subcommand, const char *path, GError **error)
{
    if (subcommand == NULL)
        return fail(error, GROK_ERROR_INPUT,
                    "-o needs a subcommand, as in `grokscope train -o x.csv`");
    const char *extension = path_extension(path);
    if (*extension == '\0' || path_extension_among(path, subcommand->extensions))
        return true;
    g_autofree char *allowed = g_strjoinv(", ", (char **)subcommand->extensions);
    return fail(error, GROK_ERROR_INPUT, "-o: %s writes %s, not %s", subcommand->name, allowed,
                extension);
}

static bool spares_inputs(const Invocation *call, GError **error)
{
    for (const Setting *setting = settings_table; setting->name != NULL; setting++) {
        const char *input = setting->names_file ? cli_option(call, setting->name) : NULL;
        if (input != NULL && output_would_replace(call->output, input))
            return fail(error, GROK_ERROR_INPUT,
                        "-o would replace %s, which --%s reads; choose another name", input,
                        setting->name);
    }
    return call->operand == NULL || !output_would_replace(call->output, call->operand) ||
           fail(error, GROK_ERROR_INPUT, "-o would replace %s itself; choose another name",
                call->operand);
}

bool options_apply(const Invocation *call, const char *const *skip, Settings *settings,
                   GError **error)
{
    for (const Setting *setting = settings_table; setting->name != NULL; setting++) {
        const char *text = cli_option(call, setting->name);
        if (text != NULL && (skip == NULL || !g_strv_contains(skip, setting->name)) &&
            !setting_parse(setting, settings, setting->argument != NULL ? text : "on", error))
            return false;
    }
    return true;
}

bool options_parse(int argc, char **argv, const Subcommand **subcommand, Invocation *call,
                   GError **error)
{
    GString *line = g_string_new("grokscope");
    for (int i = 1; i < argc; i++)
        shell_append(line, argv[i]);
    *call = (Invocation){.settings = settings_default(),
                         .given = g_hash_table_new(g_str_hash, g_str_equal),
                         .line = g_string_free(line, false)};
    *subcommand = NULL;
    if (!read_options(argc, argv, call->given, error))
        return false;

    char **operands = argv + optind;
    for (const Subcommand *const *each = subcommands; *each != NULL; each++) {
        if (g_strcmp0(operands[0], (*each)->name) == 0)
            *subcommand = *each;
    }
    const Subcommand *chosen = *subcommand;
    operands += chosen != NULL;
    if (operands[0] != NULL && (chosen == NULL || chosen->operand != NULL))
        call->operand = *operands++;
    if (operands[0] != NULL) {
        return fail(error, GROK_ERROR_INPUT,
                    "'%s' is not expected here: files go after --code or --samples; see --help",
                    operands[0]);
    }
    call->output = cli_option(call, "output");
    if (!check_own_options(chosen, call, error) ||
        (call->output != NULL &&
         (!check_output(chosen, call->output, error) || !spares_inputs(call, error))) ||
        !options_apply(call, chosen != NULL ? chosen->lists : NULL, &call->settings, error))
        return false;
    call->job = settings_job(&call->settings);
    return true;
}

void invocation_clear(Invocation *call)
{
    g_hash_table_unref(call->given);
    g_free(call->line);
}
