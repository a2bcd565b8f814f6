#include "app/run/csv.h"
#include "cli/cli.h"
#include "cli/progress.h"
#include "core/theory.h"
#include "io/code_file.h"
#include "io/number.h"

static void note_holdout(const Run *run, const Sets *sets, size_t P)
{
    if (run_settings(run)->holdout == 0)
        return;
    size_t refuted = 0;
    for (size_t i = 0; i < sets->count; i++)
        refuted += run_held_kind(run, sets_at(sets, i), P) == KIND_REFUTED;
    cli_note("the held-out patterns confirm %zu and refute %zu", sets->count - refuted, refuted);
}

static void judge_basis(const Run *run, const Sets *basis, size_t P)
{
    if (basis->count == 0) {
        cli_verdict(run, P, 0);
        return;
    }
    bool lucky = theory_junk(run_model(run), P) >= 0.01;
    cli_note("the code has %zu independent check%s; at P=%zu %s", basis->count,
             plural(basis->count), P,
             lucky ? "some may be junk, so use more examples" : "chance would leave none");
    note_holdout(run, basis, P);
}

static bool write_code(const Invocation *call, Run *run, Learner *learner, size_t P, FILE *out,
                       GError **error)
{
    Sets *basis = learner_basis(learner, P, &call->job, error);
    if (basis == NULL)
        return false;
    g_autoptr(Code) code = code_new(run_model(run).n, basis);
    size_t odd = 0;
    for (size_t i = 0; i < basis->count; i++)
        odd += patterns_sum(learner_problem(learner)->patterns, sets_at(basis, i), P) < 0;
    if (odd > 0)
        cli_note("%zu of the checks are odd on the examples; a code file cannot say so", odd);
    code_file_write(code, code_format_for(call->output), out);
    if (run_truth(run) == NULL)
        judge_basis(run, basis, P);
    return true;
}

static bool write_list(const Invocation *call, Run *run, Learner *learner, size_t P, FILE *out,
                       GError **error)
{
    bool exact = true;
    g_autoptr(Sets) sets = learner_list(learner, P, SIZE_MAX, &exact, &call->job, error);
    if (sets == NULL)
        return false;
    progress_stop();
    bool held = call->settings.holdout > 0;
    fprintf(out, CSV_CHECK_HEADER "%s\n", held ? ",holdout" : "");
    g_autoptr(GString) line = g_string_new(NULL);
    for (size_t i = 0; i < sets->count && !ferror(out); i++) {
        Set set = sets_at(sets, i);
        double T = (double)patterns_sum(learner_problem(learner)->patterns, set, P) / (double)P;
        g_string_truncate(line, 0);
        csv_check(line, run_naming(run), set, T,
                  run_truth(run) == NULL ? KIND_UNKNOWN : run_kind(run, set, P));
        fprintf(out, "%s%s%s\n", line->str, held ? "," : "", kind_name(run_held_kind(run, set, P)));
    }
    if (!exact)
        cli_note("found by a random search: each check is certain, but one may have been missed");
    cli_verdict(run, P, sets->count);
    note_holdout(run, sets, P);
    return true;
}

static bool checks(const Invocation *call, FILE *out, GError **error)
{
    g_autoptr(Run) run = cli_run(call, error);
    size_t P = 0;
    if (run == NULL || !cli_time(call, run, 0, &P, error))
        return false;
    Learner *learner = run_learner(run, P, &call->job, error);
    if (learner == NULL)
        return false;
    if (code_file_named(call->output))
        return write_code(call, run, learner, P, out, error);
    return write_list(call, run, learner, P, out, error);
}

const Subcommand subcommand_checks = {
    .name = "checks",
    .summary = "the couplings that survive, or with -o x.alist the learned code",
    .example = "grokscope checks --samples words.txt -m 8 -o learned.alist",
    .extensions = (const char *const[]){".csv", ".txt", ".alist", ".mtx", ".mmx", NULL},
    .run = checks,
};
