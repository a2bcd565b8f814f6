#include "app/csv.h"
#include "cli/cli.h"
#include "cli/progress.h"

static bool train(const Invocation *call, FILE *out, GError **error)
{
    g_autoptr(Run) run = cli_run(call, error);
    g_autoptr(GArray) times = run == NULL ? NULL : cli_times(call, run, error);
    g_autofree Row *rows = times == NULL ? NULL : alloc_large(times->len, sizeof *rows, error);
    if (rows == NULL ||
        !run_rows(run, &g_array_index(times, size_t, 0), times->len, rows, &call->job, error))
        return false;
    for (guint i = 0; i < times->len; i++) {
        if (!run_test(run, &rows[i], &call->job, error))
            return false;
    }
    progress_stop();
    csv_rows_header(out);
    for (guint i = 0; i < times->len; i++)
        csv_row(out, &rows[i]);
    const Row *last = &rows[times->len - 1];
    cli_verdict(run, last->P, last->learned.couplings);
    return true;
}

const Subcommand subcommand_train = {
    .name = "train",
    .summary = "k^, surviving couplings and accuracies after each number of examples",
    .example = "grokscope train -n 1000 -P 20..45",
    .extensions = (const char *const[]){".csv", ".txt", NULL},
    .run = train,
};
