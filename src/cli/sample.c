#include "cli/cli.h"
#include "cli/progress.h"
#include "io/pattern_file.h"

static bool sample(const Invocation *call, FILE *out, GError **error)
{
    g_autoptr(Source) source = cli_source(call, error);
    g_autoptr(Run) run = source == NULL ? NULL : run_new(source, &call->settings, 1, error);
    size_t P = 0;
    if (run == NULL || !cli_time(call, run, 0, &P, error))
        return false;
    const Learner *learner = run_learner(run, P, &call->job, error);
    if (learner == NULL)
        return false;
    g_autoptr(Patterns) shown =
        patterns_slice(learner_problem(learner)->patterns, 0, P, run_model(run).n, error);
    progress_stop();
    if (shown != NULL)
        pattern_file_write(shown, P, out);
    return shown != NULL;
}

const Subcommand subcommand_sample = {
    .name = "sample",
    .summary = "the examples, as lines of 0 and 1",
    .example = "grokscope sample -n 80 -P 100 --noise 0.02 -o words.txt",
    .extensions = (const char *const[]){".txt", ".csv", ".dat", NULL},
    .run = sample,
};
