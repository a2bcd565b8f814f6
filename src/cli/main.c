#include "cli/interrupt.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "cli/visualize.h"
#include "io/output.h"

#include <stdlib.h>

enum { EXIT_BAD_INPUT = 2 };

static bool run_subcommand(const Subcommand *subcommand, Invocation *call, GError **error)
{
    interrupt_guard();
    g_autoptr(Output) output = output_open(call->output, error);
    if (output == NULL)
        return false;
    g_autofree char *temporary = g_strdup(output_temporary(output));
    g_autofree char *partial =
        subcommand->streams ? g_strconcat(call->output, ".partial", NULL) : NULL;
    interrupt_watch(temporary, partial);
    call->job.watch = progress_start();
    bool done = subcommand->run(call, output_stream(output), error);
    progress_stop();
    done = done && output_commit(output, error);
    interrupt_watch(NULL, NULL);
    return done;
}

static bool print_information(const Subcommand *subcommand, bool help, GError **error)
{
    g_autoptr(Output) output = output_open(NULL, error);
    if (help)
        help_print(subcommand);
    else
        puts("grokscope " PACKAGE_VERSION);
    return output != NULL && output_commit(output, error);
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    const Subcommand *subcommand = NULL;
    Invocation call;
    if (options_parse(argc, argv, &subcommand, &call, &error)) {
        if (cli_option(&call, "help") != NULL || cli_option(&call, "version") != NULL)
            print_information(subcommand, cli_option(&call, "help") != NULL, &error);
        else if (subcommand != NULL)
            run_subcommand(subcommand, &call, &error);
        else
            visualize(&call, NULL, &error);
    }
    invocation_clear(&call);
    if (error == NULL)
        return EXIT_SUCCESS;
    cli_note("%s", error->message);
    bool refused = g_error_matches(error, GROK_ERROR, GROK_ERROR_INPUT) ||
                   g_error_matches(error, GROK_ERROR, GROK_ERROR_REACH);
    return refused ? EXIT_BAD_INPUT : EXIT_FAILURE;
}
