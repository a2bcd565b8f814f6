#include "cli/cli.h"

#include "app/parse.h"
#include "app/run/noise.h"
#include "app/run/structure.h"
#include "cli/progress.h"
#include "io/text.h"

#include <string.h>

const char *cli_option(const Invocation *call, const char *name)
{
    return g_hash_table_lookup(call->given, name);
}

void cli_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = text_printable(raw);
    progress_erase();
    fprintf(stderr, "grokscope: %s\n", text);
}

Source *cli_noted(Source *source)
{
    for (guint i = 0; source != NULL && i < source->notes->len; i++)
        cli_note("%s", (const char *)source->notes->pdata[i]);
    return source;
}

Source *cli_source(const Invocation *call, GError **error)
{
    return cli_noted(source_new(&call->settings, 1, NULL, &call->job, error));
}

Run *cli_run(const Invocation *call, GError **error)
{
    g_autoptr(Source) source = cli_source(call, error);
    g_autoptr(Run) run = source == NULL ? NULL : run_new(source, &call->settings, 1, error);
    if (run == NULL || !noise_bearable(run_model(run), &call->settings, error))
        return NULL;
    g_autofree char *advice = noise_advice(run_model(run), &call->settings);
    if (advice != NULL)
        cli_note("%s", advice);
    return g_steal_pointer(&run);
}

bool cli_given_times(const Invocation *call, GArray **times, GError **error)
{
    const char *text = cli_option(call, "patterns");
    if (text == NULL || (*times = parse_numbers(text, 1, MAX_PATTERNS, error)) != NULL)
        return true;
    g_prefix_error(error, "-P, --patterns: ");
    return false;
}

bool cli_given_time(const Invocation *call, size_t *P, GError **error)
{
    const char *text = cli_option(call, "patterns");
    uint64_t number = *P;
    if (text != NULL && !parse_whole(text, 1, MAX_PATTERNS, &number, error)) {
        g_prefix_error(error, "-P, --patterns takes one number here: ");
        return false;
    }
    *P = number;
    return true;
}

bool cli_time(const Invocation *call, Run *run, size_t otherwise, size_t *P, GError **error)
{
    *P = run_source(run)->file != NULL ? run_most(run) : otherwise;
    return cli_given_time(call, P, error) && (*P > 0 || run_end(run, P, &call->job, error));
}

void cli_verdict(const Run *run, size_t P, Count couplings)
{
    if (run_truth(run) == NULL) {
        g_autofree char *verdict = structure_verdict(run_model(run), P, couplings);
        cli_note("%s", verdict);
    }
}
