#include "app/parse.h"
#include "app/run/csv.h"
#include "app/run/study.h"
#include "cli/cli.h"
#include "cli/interrupt.h"
#include "cli/progress.h"

#include <string.h>

enum { DEFAULT_TRIALS = 100, MAX_VARIANTS = 100000 };

static const char *const LISTS[] = {"bits", "order", "threshold", "noise", "flip", NULL};

/* Every combination of the lists' values, with the CSV cells that echo each. */
typedef struct {
    GArray *settings;
    GPtrArray *tails;
    GString *heading;
} Variants;

static void variants_clear(Variants *variants)
{
    g_array_unref(variants->settings);
    g_ptr_array_unref(variants->tails);
    g_string_free(variants->heading, true);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Variants, variants_clear)

static GStrv list_values(const Setting *setting, const char *text, GError **error)
{
    if (setting->kind != SETTING_WHOLE || strstr(text, "..") == NULL)
        return g_strsplit(*text != '\0' ? text : ",", ",", -1);
    g_autoptr(GArray) numbers = parse_numbers(text, setting->least, setting->most, error);
    if (numbers == NULL) {
        g_prefix_error(error, "--%s: ", setting->name);
        return NULL;
    }
    GStrv values = g_new0(char *, numbers->len + 1);
    for (guint i = 0; i < numbers->len; i++)
        values[i] = g_strdup_printf("%zu", g_array_index(numbers, size_t, i));
    return values;
}

static bool multiply(Variants *variants, const Setting *setting, const char *text, GError **error)
{
    g_auto(GStrv) values = list_values(setting, text, error);
    if (values == NULL)
        return false;
    guint before = variants->settings->len;
    if ((size_t)before * g_strv_length(values) > MAX_VARIANTS)
        return fail(error, GROK_ERROR_INPUT, "the lists make more than %d combinations",
                    MAX_VARIANTS);
    bool echoed = values[1] != NULL;
    if (echoed && setting->letter != 0)
        g_string_append_printf(variants->heading, ",%c", setting->letter);
    else if (echoed)
        g_string_append_printf(variants->heading, ",%s", setting->name);
    for (guint i = 0; i < before; i++) {
        for (char **value = values; *value != NULL; value++) {
            Settings settings = g_array_index(variants->settings, Settings, i);
            if (!setting_parse(setting, &settings, g_strstrip(*value), error))
                return false;
            g_autofree char *cell = setting_text(setting, &settings);
            g_array_append_val(variants->settings, settings);
            g_ptr_array_add(variants->tails,
                            g_strjoin(",", variants->tails->pdata[i], echoed ? cell : NULL, NULL));
        }
    }
    g_array_remove_range(variants->settings, 0, before);
    g_ptr_array_remove_range(variants->tails, 0, before);
    return true;
}

static bool parse_trials(const char *text, Study *study, GError **error)
{
    g_auto(GStrv) ends = g_strsplit(text, "..", 2);
    bool ranged = g_strv_length(ends) == 2;
    if ((!ranged || parse_whole(ends[0], 1, MAX_TRIALS, &study->first, error)) &&
        parse_whole(ranged ? ends[1] : text, study->first, MAX_TRIALS, &study->last, error))
        return true;
    g_prefix_error(error, "--trials takes N or A..B: ");
    return false;
}

/* Holds back the lines of a trial until its last variant is in. */
typedef struct {
    const Study *study;
    const Variants *variants;
    GString *lines;
    FILE *out;
} Writer;

static bool write_trial(void *context, size_t variant, Trial *trial)
{
    Writer *writer = context;
    csv_trial(writer->lines, trial, writer->study->measures,
              writer->variants->tails->pdata[variant]);
    trial_unref(trial);
    if (variant + 1 < writer->study->variant_count)
        return true;
    if (writer->out == stdout)
        progress_erase();
    bool written = interrupt_write_whole(writer->lines, writer->out);
    g_string_truncate(writer->lines, 0);
    return written;
}

static bool sweep(const Invocation *call, FILE *out, GError **error)
{
    g_auto(Variants) variants = {g_array_new(false, false, sizeof(Settings)),
                                 g_ptr_array_new_with_free_func(g_free), g_string_new(NULL)};
    g_array_append_val(variants.settings, call->settings);
    g_ptr_array_add(variants.tails, g_strdup(""));
    for (const char *const *name = LISTS; *name != NULL; name++) {
        const char *text = cli_option(call, *name);
        if (text != NULL && !multiply(&variants, setting_find(*name), text, error))
            return false;
    }
    Study study = {.variants = &g_array_index(variants.settings, Settings, 0),
                   .variant_count = variants.settings->len,
                   .first = 1,
                   .last = DEFAULT_TRIALS,
                   .fresh_code = cli_option(call, "fresh-code") != NULL,
                   .measures = MEASURE_COUNTS,
                   .take = write_trial};
    if (cli_option(call, "summary") != NULL) {
        if (cli_option(call, "descend") != NULL || cli_option(call, "patterns") != NULL)
            return fail(error, GROK_ERROR_INPUT,
                        "--summary follows whole runs: leave out --descend and -P");
        study.measures = MEASURE_MILESTONES;
    } else if (cli_option(call, "descend") != NULL) {
        study.measures = MEASURE_DESCENTS;
    }
    if (study.measures != MEASURE_DESCENTS && cli_option(call, "flip") != NULL)
        return fail(error, GROK_ERROR_INPUT,
                    "--flip damages the start of a descent: add --descend");
    g_autoptr(GArray) times = NULL;
    const char *trials = cli_option(call, "trials");
    if ((trials != NULL && !parse_trials(trials, &study, error)) ||
        !cli_given_times(call, &times, error))
        return false;
    g_autoptr(Source) source = cli_noted(source_new(study.variants, 1, NULL, &call->job, error));
    if (source == NULL)
        return false;
    if (study.fresh_code && source->shape.bit_degree == 0 && call->settings.hide == NULL)
        return fail(error, GROK_ERROR_INPUT,
                    "--fresh-code needs a code that is drawn, such as --code 3,4");

    g_autoptr(GString) lines = g_string_new(NULL);
    csv_trial_header(lines, study.measures, variants.heading->str);
    Writer writer = {&study, &variants, lines, out};
    study.source = source;
    study.times = times;
    study.context = &writer;
    return study_run(&study, &call->job, error);
}

const Subcommand subcommand_sweep = {
    .name = "sweep",
    .summary = "many trials, streamed in order; -n, -m, -a, --noise and --flip take lists",
    .example = "grokscope sweep --trials 200 -n 80 -a 0.2 -P 50..500:50 --descend",
    .extensions = (const char *const[]){".csv", ".txt", NULL},
    .lists = LISTS,
    .options =
        (const Option[]){
            {"trials", "N|A..B", "how many trials, or which of them [100]", 0},
            {"descend", NULL, "run a descent at each P instead of counting", 0},
            {"summary", NULL, "a row a trial: the P of onset, half-way and last junk", 0},
            {"fresh-code", NULL, "draw a new code for each trial", 0},
            {0},
        },
    .streams = true,
    .run = sweep,
};
