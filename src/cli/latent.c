#include "app/run/csv.h"
#include "app/run/discovery.h"
#include "app/run/reasons.h"
#include "cli/cli.h"
#include "cli/progress.h"
#include "io/code_file.h"
#include "io/number.h"

/* How many of the hidden bits that were not found are explained. */
enum { MAX_FATES = 10 };

static void report_truth(const Discovery *discovery)
{
    Tally tally = discovery_tally(discovery, discovery->found->count);
    cli_note("%zu of %zu hidden bits found, %zu remaining, %zu spurious", tally.matched,
             tally.hidden, tally.remaining, tally.spurious);
    Stop stop = discovery->found->stop;
    size_t told = 0;
    for (size_t i = 0; i < tally.hidden && told < MAX_FATES; i++) {
        bool own_cause =
            discovery->peeled[i].round == 0 || stop == STOP_EXPLAINED || stop == STOP_NO_SHADOW;
        if (!own_cause || discovery_finder_of(discovery, i) != SIZE_UNKNOWN)
            continue;
        g_autofree char *fate = discovery_fate(discovery, i);
        cli_note("%s", fate);
        told++;
    }
}

static void report(const Discovery *discovery, const Run *run, const char *reason)
{
    if (fraction_value(discovery->model.a) != fraction_value(run_model(run).a))
        cli_note("long checks suffer more from noise, so discovery uses a = %g",
                 fraction_value(discovery->model.a));
    cli_note("stopped with %zu latent%s at P = %zu. %s", discovery->found->count,
             plural(discovery->found->count), discovery->P, reason);
    if (discovery->found->unsure)
        cli_note("the last search was not exhaustive, and may have missed a long check");
    g_autofree char *warning = discovery_warning(discovery);
    if (warning != NULL && settings_may_hide(run_settings(run)))
        cli_note("%s", warning);
    if (!settings_may_hide(run_settings(run)))
        cli_note("no bit is hidden; try --code 4,5 -n 300 --hide depth:3");
    else if (discovery->matches != NULL)
        report_truth(discovery);
}

static void write_code(const Discovery *discovery, CodeFormat format, FILE *out)
{
    const Latents *found = discovery->found;
    code_file_write(&(Code){found->visible + found->count, found->checks}, format, out);
    cli_note("the code has the %zu visible bits in their order, and then the latents",
             found->visible);
}

static bool latent(const Invocation *call, FILE *out, GError **error)
{
    g_autoptr(Run) run = cli_run(call, error);
    size_t P = 0;
    if (run == NULL || !cli_time(call, run, discovery_bound(run), &P, error))
        return false;
    g_autoptr(Discovery) discovery = discovery_run(run, P, &call->job, error);
    if (discovery == NULL)
        return false;
    progress_stop();
    const Latents *found = discovery->found;
    bool as_code = code_file_named(call->output);
    g_autofree char *reason = discovery_reason(discovery);
    if ((found->stop == STOP_REACH && found->count == 0) || (as_code && !found->learned))
        return fail(error, GROK_ERROR_REACH, "%s", reason);
    if (as_code) {
        write_code(discovery, code_format_for(call->output), out);
    } else {
        g_autoptr(GString) csv = g_string_new(NULL);
        csv_discovery(csv, discovery);
        fputs(csv->str, out);
    }
    report(discovery, run, reason);
    return true;
}

const Subcommand subcommand_latent = {
    .name = "latent",
    .summary = "the hidden bits that shadows reveal, or with -o x.alist the completed code",
    .example = "grokscope latent --code 4,5 -n 300 --hide depth:3",
    .extensions = (const char *const[]){".csv", ".txt", ".alist", ".mtx", ".mmx", NULL},
    .run = latent,
};
