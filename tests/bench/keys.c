/* How long the real program, $GROKSCOPE, keeps a user waiting, measured on a pseudo-terminal.
 * Each key is sent with a Ctrl-L, so that its frame is a whole repaint and can be told from any
 * other; the figures err on the slow side. */
#include "app/player.h"
#include "app/views.h"
#include "bench/harness.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define CLEAR "\033[2J"
#define RIGHT "\033[C"
#define END "\033[F"

enum { KEY_REPEAT_MS = 40, QUIET_MS = 70 };

typedef struct {
    int terminal;
    pid_t process;
    double started;
} Session;

static Session session_start(unsigned short width, unsigned short height, const char *n)
{
    Session session = {.terminal = posix_openpt(O_RDWR | O_NOCTTY)};
    if (session.terminal < 0 || grantpt(session.terminal) != 0 || unlockpt(session.terminal) != 0)
        g_error("no pseudo-terminal");
    int own = open(ptsname(session.terminal), O_RDWR | O_NOCTTY);
    ioctl(own, TIOCSWINSZ, &(struct winsize){.ws_row = height, .ws_col = width});
    session.started = bench_now();
    session.process = fork();
    if (session.process == 0) {
        close(session.terminal);
        dup2(own, STDIN_FILENO);
        dup2(own, STDOUT_FILENO);
        execl(g_getenv("GROKSCOPE"), "grokscope", "-n", n, (char *)NULL);
        _exit(127);
    }
    close(own);
    return session;
}

/* Reads until `wanted` has come and then nothing has for `quiet` ms. Returns when the last did. */
static double read_frame(const Session *session, const char *wanted, int quiet)
{
    g_autoptr(GString) seen = g_string_new(NULL);
    double last = bench_now();
    bool found = *wanted == '\0';
    while (poll(&(struct pollfd){session->terminal, POLLIN, 0}, 1, found ? quiet : 10000) > 0) {
        char bytes[1 << 16];
        ssize_t count = read(session->terminal, bytes, sizeof bytes);
        if (count <= 0)
            g_error("the program has ended");
        last = bench_now();
        found = found || strstr(g_string_append_len(seen, bytes, count)->str, wanted) != NULL;
    }
    if (!found)
        g_error("no frame came");
    return last;
}

static void session_end(const Session *session)
{
    kill(session->process, SIGKILL);
    close(session->terminal);
    waitpid(session->process, NULL, 0);
}

/* The milliseconds until the keys' frame has arrived. */
static double press(const Session *session, const char *keys)
{
    double start = bench_now();
    dprintf(session->terminal, "%s\f", keys);
    double waited = 1e3 * (read_frame(session, CLEAR, 1) - start);
    while (bench_now() < start + KEY_REPEAT_MS / 1e3)
        read_frame(session, "", 1);
    return waited;
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void report_spread(const char *what, double *milliseconds, size_t count, double target)
{
    qsort(milliseconds, count, sizeof *milliseconds, compare);
    bench_report(what, milliseconds[count / 2], "ms", target);
    bench_report("  the slowest", milliseconds[count - 1], "ms", target);
}

static void bench_opening(void)
{
    double waits[9];
    for (size_t i = 0; i < G_N_ELEMENTS(waits); i++) {
        Session session = session_start(80, 24, "512");
        waits[i] = 1e3 * (read_frame(&session, "quit", 0) - session.started);
        session_end(&session);
    }
    report_spread("first frame, median", waits, G_N_ELEMENTS(waits), 100);
}

/* A frame does not wait for slow panels, so the work behind them is timed apart from it. */
static void bench_steps(void)
{
    double waits[33];
    Session session = session_start(80, 24, "512");
    read_frame(&session, "quit", QUIET_MS);
    for (size_t i = 0; i < G_N_ELEMENTS(waits); i++)
        waits[i] = press(&session, RIGHT);
    press(&session, "?");
    read_frame(&session, "", QUIET_MS);
    double escaped = bench_now();
    dprintf(session.terminal, "\033");
    bench_report("a lone Esc", 1e3 * (read_frame(&session, "\033", 1) - escaped), "ms", 50);
    session_end(&session);
    report_spread("a step of the default run, key to frame, median", waits, G_N_ELEMENTS(waits),
                  16);

    Settings settings = settings_default();
    Scene scene = scene_new(&settings);
    g_autoptr(Player) player = player_new(&scene, NULL);
    player_settle(player, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(waits); i++) {
        double start = bench_now();
        scene.P++;
        player_set_scene(player, &scene);
        player_settle(player, -1);
        waits[i] = 1e3 * (bench_now() - start);
    }
    report_spread("a step of the default run, the work for every panel, median", waits,
                  G_N_ELEMENTS(waits), 16);
}

static const char *bytes_of(const char *key)
{
    static const char *const named[][2] = {{"Space", " "},     {"Enter", "\r"},    {"Tab", "\t"},
                                           {"Up", "\033[A"},   {"Down", "\033[B"}, {"Right", RIGHT},
                                           {"Left", "\033[D"}, {"Home", "\033[H"}, {"End", END}};
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++) {
        if (g_str_equal(key, named[i][0]))
            return named[i][1];
    }
    return strlen(key) == 1 && *key != 'q' && !g_ascii_isdigit(*key) ? key : NULL;
}

/* Presses every key of the view, each after R and End have set the core to learn a fresh run. */
static void bench_view(const Session *session, View view)
{
    double worst = 0;
    const char *slowest = "";
    for (const CommandGroup *const *group = command_groups; *group != NULL; group++) {
        for (const Command *command = (*group)->commands; command->name != NULL; command++) {
            for (size_t i = 0; i < MAX_BINDINGS && command->keys[i].key != NULL; i++) {
                const char *bytes = bytes_of(command->keys[i].key);
                if (bytes == NULL || !(command->keys[i].views & IN_VIEW(view)))
                    continue;
                /* Esc closes whatever the last key opened. */
                g_autofree char *keys = g_strdup_printf("\033%dR" END "%s", view + 1, bytes);
                double waited = press(session, keys);
                slowest = waited > worst ? command->keys[i].key : slowest;
                worst = MAX(worst, waited);
            }
        }
    }
    g_autofree char *what =
        g_strdup_printf("slowest key at n=10,000, busy, 200x55, %s: %s", views[view].name, slowest);
    bench_report(what, worst, "ms", 50);
}

static double resident_megabytes(const Session *session)
{
    g_autofree char *command = g_strdup_printf("ps -o rss= -p %ld", (long)session->process);
    g_autofree char *output = NULL;
    if (!g_spawn_command_line_sync(command, &output, NULL, NULL, NULL))
        g_error("ps did not run");
    return g_ascii_strtod(output, NULL) / 1024;
}

/* Whole runs, one seed after another, as fast as they can be stepped through. */
static void play_runs(const Session *session, int runs)
{
    for (int run = 0; run < runs; run++) {
        dprintf(session->terminal, "R%d", 1 + run % 4);
        for (int step = 0; step < 32; step++) {
            dprintf(session->terminal, RIGHT);
            read_frame(session, "", 1);
        }
    }
    read_frame(session, "", QUIET_MS);
}

static void bench_memory(void)
{
    Session session = session_start(120, 40, "512");
    read_frame(&session, "quit", QUIET_MS);
    play_runs(&session, 16);
    double early = resident_megabytes(&session);
    play_runs(&session, 48);
    bench_report("memory after 16 runs", early, "MB", 0);
    bench_report("  growth over 48 more", resident_megabytes(&session) - early, "MB", 2);
    session_end(&session);
}

int main(void)
{
    if (g_getenv("GROKSCOPE") == NULL)
        g_error("GROKSCOPE must name the program");
    g_setenv("TERM", "xterm-256color", TRUE);
    g_setenv("LC_ALL", "C.UTF-8", TRUE);
    bench_opening();
    bench_steps();
    Session session = session_start(200, 55, "10000");
    read_frame(&session, "quit", 0);
    for (View view = 0; view < VIEWS; view++)
        bench_view(&session, view);
    session_end(&session);
    bench_memory();
    return 0;
}
