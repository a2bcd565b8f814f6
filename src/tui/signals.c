#include "tui/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

typedef enum { ON_QUEUE, ON_END, ON_CRASH } Response;

static const struct {
    int number;
    Response response;
} watched[] = {
    {SIGWINCH, ON_QUEUE}, {SIGTSTP, ON_QUEUE}, {SIGCONT, ON_QUEUE}, {SIGINT, ON_END},
    {SIGTERM, ON_END},    {SIGHUP, ON_END},    {SIGQUIT, ON_CRASH}, {SIGABRT, ON_CRASH},
    {SIGSEGV, ON_CRASH},  {SIGBUS, ON_CRASH},  {SIGFPE, ON_CRASH},  {SIGILL, ON_CRASH},
};

/* A handler can be given nothing, so what it needs is global. */
static struct {
    int queue[2];
    int terminal;
    struct termios modes;
    char farewell[256];
    atomic_bool active, ending;
    struct sigaction previous[G_N_ELEMENTS(watched)];
} watch;

static size_t index_of(int number)
{
    size_t i = 0;
    while (watched[i].number != number)
        i++;
    return i;
}

static void restore_terminal(void)
{
    if (!atomic_exchange(&watch.active, false))
        return;
    G_GNUC_UNUSED ssize_t written = write(STDOUT_FILENO, watch.farewell, strlen(watch.farewell));
    tcsetattr(watch.terminal, TCSANOW, &watch.modes);
}

static void handle(int number)
{
    int saved = errno;
    size_t i = index_of(number);
    Response response = watched[i].response;
    if (response == ON_CRASH || (response == ON_END && atomic_exchange(&watch.ending, true))) {
        restore_terminal();
        sigaction(number, &watch.previous[i], NULL);
        raise(number);
    } else {
        G_GNUC_UNUSED ssize_t written = write(watch.queue[1], &(char){(char)number}, 1);
    }
    errno = saved;
}

static void catch (int number)
{
    struct sigaction action = {.sa_handler = handle, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

bool signals_watch(int terminal, const char *farewell, GError **error)
{
    if (!g_unix_open_pipe(watch.queue, FD_CLOEXEC, error))
        return false;
    for (size_t i = 0; i < 2; i++)
        g_unix_set_fd_nonblocking(watch.queue[i], TRUE, NULL);
    watch.terminal = terminal;
    tcgetattr(terminal, &watch.modes);
    g_strlcpy(watch.farewell, farewell, sizeof watch.farewell);
    watch.active = true;
    atexit(restore_terminal);
    for (size_t i = 0; i < G_N_ELEMENTS(watched); i++) {
        sigaction(watched[i].number, NULL, &watch.previous[i]);
        if (watch.previous[i].sa_handler != SIG_IGN)
            catch (watched[i].number);
    }
    return true;
}

void signals_unwatch(void)
{
    watch.active = false;
    for (size_t i = 0; i < G_N_ELEMENTS(watched); i++)
        sigaction(watched[i].number, &watch.previous[i], NULL);
    close(watch.queue[0]);
    close(watch.queue[1]);
}

int signals_descriptor(void)
{
    return watch.queue[0];
}

int signals_next(void)
{
    unsigned char number;
    return read(watch.queue[0], &number, 1) == 1 ? number : 0;
}

void signals_suspend(void)
{
    signal(SIGTSTP, SIG_DFL);
    raise(SIGTSTP);
    catch (SIGTSTP);
}
