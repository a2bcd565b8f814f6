#include "app/run/csv.h"
#include "cli/cli.h"
#include "core/span.h"

/* Prints how many sets have each weight, as "6:480 7:240". None is heavier than `most`. */
static void print_weights(FILE *out, const Sets *sets, size_t most)
{
    g_autofree size_t *counts = g_new0(size_t, most + 1);
    for (size_t i = 0; i < sets->count; i++)
        counts[sets_at(sets, i).weight]++;
    const char *gap = "";
    for (size_t weight = 0; weight <= most; weight++) {
        if (counts[weight] > 0) {
            fprintf(out, "%s%zu:%zu", gap, weight, counts[weight]);
            gap = " ";
        }
    }
}

static const char HEADER[] = "n,checks,rank,k,girth,bit_degrees,check_weights\n";

static bool describe(const Code *code, const Job *job, FILE *out, GError **error)
{
    g_autoptr(Span) span = span_of(code->checks, code->n, job, error);
    size_t girth = 0;
    if (span == NULL || !code_girth(code, job, &girth, error))
        return false;
    g_autoptr(Sets) holders = sets_transpose(code->checks, code->n, error);
    if (holders == NULL)
        return false;
    size_t rank = span_rank(span);
    fprintf(out, "%s%zu,%zu,%zu,%zu,%s,", HEADER, code->n, code->checks->count, rank,
            code->n - rank, csv_size(girth == 0 ? SIZE_UNKNOWN : girth).text);
    print_weights(out, holders, code->checks->count);
    fputc(',', out);
    print_weights(out, code->checks, code->n);
    fputc('\n', out);
    return true;
}

/* With patterns alone, only their length is a fact; the rest is for the learner to say. */
static bool describe_patterns(const Invocation *call, FILE *out, GError **error)
{
    g_autoptr(Run) run = cli_run(call, error);
    size_t P = 0;
    if (run == NULL || !cli_time(call, run, 0, &P, error))
        return false;
    fprintf(out, "%s%zu,,,,,,\n", HEADER, run_source(run)->length);
    Row row = row_blank(P);
    GError *cause = NULL;
    run_rows(run, &P, 1, &row, &call->job, &cause);
    if (!forgive_reach(cause, error))
        return false;
    cli_verdict(run, P, row.learned.couplings);
    return true;
}

static bool info(const Invocation *call, FILE *out, GError **error)
{
    if (call->settings.code == NULL && call->settings.samples != NULL)
        return describe_patterns(call, out, error);
    g_autoptr(Source) source = cli_noted(source_new_bare(&call->settings, &call->job, error));
    return source != NULL && describe(source->code, &call->job, out, error);
}

const Subcommand subcommand_info = {
    .name = "info",
    .summary = "a code's length, rank, dimension, girth and degrees",
    .example = "grokscope info --code hamming-7-4",
    .extensions = (const char *const[]){".csv", ".txt", NULL},
    .run = info,
};
