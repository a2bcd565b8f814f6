#include "app/run/csv.h"
#include "app/run/probe.h"
#include "cli/cli.h"
#include "cli/progress.h"

static bool descend(const Invocation *call, FILE *out, GError **error)
{
    g_autoptr(Run) run = cli_run(call, error);
    size_t P = 0;
    if (run == NULL || !cli_time(call, run, 0, &P, error))
        return false;
    Probe probe = probe_from(&call->settings);
    if (run_truth(run) == NULL && call->settings.holdout == 0 &&
        cli_option(call, "start") == NULL) {
        cli_note("without --code or --holdout there is no unseen word: starting from example 1");
        probe.start = "seen";
    }
    g_autoptr(Descent) descent = probe_descend(run, P, &probe, &call->job, error);
    if (descent == NULL)
        return false;
    progress_stop();
    g_autoptr(GString) csv = g_string_new(NULL);
    csv_descent(csv, descent, run_naming(run));
    fputs(csv->str, out);
    fflush(out);
    cli_note("verdict at P=%zu: %s", P, verdict_name(descent->verdict));
    return true;
}

const Subcommand subcommand_descend = {
    .name = "descend",
    .summary = "one descent on the learned energy, flip by flip",
    .example = "grokscope descend -P 20 --flip 1%",
    .extensions = (const char *const[]){".csv", ".txt", NULL},
    .run = descend,
};
