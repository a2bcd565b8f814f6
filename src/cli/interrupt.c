#include "cli/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* `state` is one of these, or the signal that is waiting for a write to finish. */
enum { IDLE = 0, WRITING = -1, DYING = -2 };

static atomic_int state;
static _Atomic(const char *) unfinished_path, partial_path;

void interrupt_watch(const char *unfinished, const char *partial)
{
    partial_path = partial;
    unfinished_path = unfinished;
}

/* Safe in a signal handler. */
static void put_away_unfinished(void)
{
    static const char kept[] =
        "\ngrokscope: what was finished is in the -o file with .partial added\n";
    const char *path = unfinished_path;
    const char *partial = partial_path;
    if (path != NULL && partial != NULL && rename(path, partial) == 0)
        (void)!write(STDERR_FILENO, kept, sizeof kept - 1);
    else if (path != NULL)
        unlink(path);
}

static void on_signal(int number)
{
    int seen = state;
    while (!atomic_compare_exchange_weak(&state, &seen, seen == WRITING ? number : DYING))
        continue;
    if (seen == WRITING)
        return;
    put_away_unfinished();
    signal(number, SIG_DFL);
    raise(number);
}

bool interrupt_write_whole(const GString *text, FILE *out)
{
    int idle = IDLE;
    while (!atomic_compare_exchange_strong(&state, &idle, WRITING))
        pause(); /* another thread is ending the program */
    bool written = fwrite(text->str, 1, text->len, out) == text->len && fflush(out) == 0;
    int waiting = atomic_exchange(&state, IDLE);
    if (waiting > 0)
        on_signal(waiting);
    return written;
}

/* GLib reports a failed allocation as a fatal error, and would then dump core. */
static void on_log(const char *domain, GLogLevelFlags level, const char *message, void *data)
{
    if (level & G_LOG_FLAG_FATAL)
        put_away_unfinished();
    if (strstr(message, "failed to allocate") != NULL) {
        fputs("grokscope: out of memory\n", stderr);
        _exit(EXIT_FAILURE);
    }
    g_log_default_handler(domain, level, message, data);
}

void interrupt_guard(void)
{
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < G_N_ELEMENTS(fatal); i++) {
        struct sigaction before;
        if (sigaction(fatal[i], NULL, &before) == 0 &&
            before.sa_handler != SIG_IGN) /* as nohup does */
            sigaction(fatal[i], &action, NULL);
    }
    signal(SIGXFSZ, SIG_IGN); /* a file size limit then shows as a failed write */
    g_log_set_default_handler(on_log, NULL);
}
