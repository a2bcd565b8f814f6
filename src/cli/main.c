#include "cli/options.h"
#include "cli/progress.h"
#include "cli/visualize.h"
#include "io/output.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { EXIT_BAD_INPUT = 2 };

/* The unfinished file behind -o, which must not outlive an interrupted run. */
static _Atomic(const char *) unfinished;

static void remove_unfinished(void)
{
    const char *path = unfinished;
    if (path != NULL)
        unlink(path);
}

static void on_signal(int number)
{
    remove_unfinished();
    signal(number, SIG_DFL);
    raise(number);
}

/* GLib reports a failed allocation as a fatal error, and would then dump core. */
static void on_fatal(const char *domain, GLogLevelFlags level, const char *message, void *data)
{
    remove_unfinished();
    if (strstr(message, "failed to allocate") == NULL) {
        g_log_default_handler(domain, level, message, data);
        return;
    }
    fputs("grokscope: out of memory\n", stderr);
    _exit(EXIT_FAILURE);
}

static void guard_against_interruption(void)
{
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < G_N_ELEMENTS(fatal); i++) {
        if (signal(fatal[i], on_signal) == SIG_IGN) /* as under nohup */
            signal(fatal[i], SIG_IGN);
    }
    signal(SIGXFSZ, SIG_IGN); /* a file size limit then shows as a failed write */
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION, on_fatal,
                      NULL);
}

static bool run_subcommand(const Subcommand *subcommand, Invocation *call, GError **error)
{
    if (subcommand->operand != NULL && subcommand->operand[0] != '[' && call->operand == NULL) {
        return fail(error, GROK_ERROR_INPUT, "%s needs a %s, as in: %s", subcommand->name,
                    subcommand->operand, subcommand->example);
    }
    guard_against_interruption();
    g_autoptr(Output) output = output_open(call->output, error);
    if (output == NULL)
        return false;
    g_autofree char *temporary = g_strdup(output_temporary(output));
    unfinished = temporary;
    call->job.watch = progress_start();
    bool done = subcommand->run(call, output_stream(output), error);
    progress_stop();
    done = done && output_commit(output, error);
    unfinished = NULL;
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
