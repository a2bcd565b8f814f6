#include "app/run/csv.h"
#include "app/run/trial.h"
#include "cli/cli.h"
#include "cli/progress.h"

static bool train(const Invocation *call, FILE *out, GError **error)
{
    g_autoptr(GArray) times = NULL;
    g_autoptr(Run) run = cli_given_times(call, &times, error) ? cli_run(call, error) : NULL;
    g_autoptr(Trial) trial =
        run == NULL
            ? NULL
            : trial_measure(run, times, MEASURE_COUNTS | MEASURE_ACCURACIES, &call->job, error);
    if (trial == NULL)
        return false;
    progress_stop();
    g_autoptr(GString) csv = g_string_new(NULL);
    csv_rows(csv, trial->rows, trial->count);
    fputs(csv->str, out);
    const Row *last = &trial->rows[trial->count - 1];
    cli_verdict(run, last->P, last->learned.couplings);
    if (run_truth(run) == NULL && call->settings.holdout == 0)
        cli_note("without --holdout there is nothing to test on, so the phase says little");
    return true;
}

const Subcommand subcommand_train = {
    .name = "train",
    .summary = "k^, surviving couplings and accuracies after each number of examples",
    .example = "grokscope train -n 1000 -P 20..45",
    .extensions = (const char *const[]){".csv", ".txt", NULL},
    .run = train,
};
