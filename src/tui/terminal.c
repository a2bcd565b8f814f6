#include "tui/terminal.h"

#include "io/text.h"
#include "tui/signals.h"
#include "tui/theme.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <unistd.h>

/* How long the rest of a key's sequence may take to follow a lone Esc, and a longer beginning. */
enum { ESC_WAIT_MS = 10, SEQUENCE_WAIT_MS = 200 };

#define MOUSE_ON "\033[?1000h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1000l"

struct Terminal {
    FILE *keyboard;
    SCREEN *screen; /* NULL until started */
    Theme *theme;
    Glyphs glyphs;
    bool has_mouse, listening;
    int ending;       /* the signal that asked for it, or 0 */
    GString *arrived; /* bytes not yet decoded */
    bool stalled;     /* they are the beginning of a key */
    bool overdue;     /* and its end has not come */
};

/* The capability's string, or "". */
static const char *capability(const char *name)
{
    const char *text = tigetstr((char *)name);
    return text != NULL ? text : "";
}

static Terminal *refuse(GError **error, const char *reason)
{
    fail_with(error, GROK_ERROR_INPUT,
              "the visualizer needs a terminal, but %s; `grokscope train` prints the run as CSV",
              reason);
    return NULL;
}

/* Sets the locale in which curses writes, and returns the glyphs that are safe by default. */
static Glyphs choose_glyphs(const char *type)
{
    setlocale(LC_CTYPE, "");
    if (g_get_charset(NULL)) {
        /* The fonts of consoles and of real terminals have no braille. */
        bool plain = g_str_has_prefix(type, "linux") || g_str_has_prefix(type, "vt");
        return plain ? GLYPHS_ASCII : GLYPHS_BRAILLE;
    }
    /* ASCII is the same in UTF-8, and this lets --glyphs ask for more. */
    if (setlocale(LC_CTYPE, "C.UTF-8") == NULL)
        setlocale(LC_CTYPE, "en_US.UTF-8");
    return GLYPHS_ASCII;
}

Terminal *terminal_new(GError **error)
{
    if (!isatty(STDOUT_FILENO))
        return refuse(error, "standard output is not one");
    const char *type = g_getenv("TERM");
    if (type == NULL || *type == '\0')
        return refuse(error, "TERM is not set");
    int status;
    bool known = setupterm(NULL, STDOUT_FILENO, &status) == OK;
    if (!known || *capability("cup") == '\0') {
        g_autofree char *shown = text_printable(type);
        g_autofree char *reason =
            g_strdup_printf("TERM=%s %s", shown, known ? "cannot move its cursor" : "is unknown");
        return refuse(error, reason);
    }
    /* Standard input may be carrying the patterns. */
    FILE *keyboard = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "r");
    if (keyboard == NULL)
        return refuse(error, "there is no keyboard");
    Terminal *terminal = g_new0(Terminal, 1);
    terminal->keyboard = keyboard;
    terminal->glyphs = choose_glyphs(type);
    terminal->has_mouse = *capability("kmous") != '\0' && !g_str_has_prefix(type, "linux");
    terminal->arrived = g_string_new(NULL);
    return terminal;
}

/* What gives the screen back, for when curses cannot be called. */
static char *farewell(const Terminal *terminal)
{
    GString *text = g_string_new(terminal->has_mouse ? MOUSE_OFF : "");
    static const char *const names[] = {"sgr0", "cnorm", "rmcup"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *part = capability(names[i]);
        g_string_append_len(text, part, (gssize)strcspn(part, "$")); /* without its padding */
    }
    return g_string_free(text, FALSE);
}

static void repaint_at_present_size(void)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0)
        resize_term(size.ws_row, size.ws_col);
    clearok(curscr, TRUE);
}

bool terminal_start(Terminal *terminal, GError **error)
{
    /* Curses leaves alone the signals that are already caught. */
    g_autofree char *goodbye = farewell(terminal);
    if (!signals_watch(fileno(terminal->keyboard), goodbye, error))
        return false;
    del_curterm(cur_term); /* newterm loads the description again */
    terminal->screen = newterm(NULL, stdout, terminal->keyboard);
    if (terminal->screen == NULL) {
        signals_unwatch();
        return fail(error, GROK_ERROR_SYSTEM, "curses could not start on this terminal");
    }
    terminal->theme = theme_new();
    cbreak();
    noecho();
    curs_set(0);
    leaveok(stdscr, TRUE);
    typeahead(-1);
    repaint_at_present_size();
    return true;
}

void terminal_listen_to_mouse(Terminal *terminal, bool listen)
{
    if (terminal->has_mouse && listen != terminal->listening) {
        fputs(listen ? MOUSE_ON : MOUSE_OFF, stdout);
        fflush(stdout);
    }
    terminal->listening = listen;
}

static void give_back(Terminal *terminal)
{
    terminal_listen_to_mouse(terminal, false);
    /* Where there is no second screen, the shell's prompt comes on the last line. */
    move(LINES - 1, 0);
    clrtoeol();
    refresh();
    endwin();
}

void terminal_free(Terminal *terminal)
{
    if (terminal->screen != NULL) {
        give_back(terminal);
        delscreen(terminal->screen);
        signals_unwatch();
        clearerr(stdout); /* a terminal that has gone is not a failure to write results */
    }
    if (terminal->ending != 0)
        raise(terminal->ending);
    if (terminal->keyboard != stdin)
        fclose(terminal->keyboard);
    g_string_free(terminal->arrived, TRUE);
    g_free(terminal->theme);
    g_free(terminal);
}

Cells *terminal_cells(const Terminal *terminal, Glyphs glyphs)
{
    return cells_new(COLS, LINES, glyphs == GLYPHS_AUTO ? terminal->glyphs : glyphs);
}

void terminal_show(Terminal *terminal, const Cells *cells, bool presenting)
{
    g_autofree cchar_t *row = g_new(cchar_t, (size_t)COLS);
    for (int y = 0; y < LINES; y++) {
        int count = 0;
        for (int x = 0; x < COLS; x++) {
            Cell cell = cells_at(cells, x, y);
            if (cell.glyph == 0)
                continue;
            /* Were the C library to disagree about a width, the rest of the row would shift. */
            bool wide = cells_at(cells, x + 1, y).glyph == 0;
            if (wcwidth((wchar_t)cell.glyph) != 1 + wide) {
                cell.glyph = '?';
                if (wide)
                    row[count++] = theme_paint(terminal->theme, cell, presenting);
            }
            row[count++] = theme_paint(terminal->theme, cell, presenting);
        }
        mvadd_wchnstr(y, 0, row, count);
    }
    refresh();
}

static Wake obey_signals(Terminal *terminal)
{
    Wake wake = WAKE_QUIET;
    for (int number; (number = signals_next()) != 0;) {
        if (number == SIGTSTP) {
            give_back(terminal);
            signals_suspend();
        } else if (number == SIGCONT) {
            reset_prog_mode();
        } else if (number != SIGWINCH) {
            terminal->ending = number;
            return WAKE_END;
        }
        wake = WAKE_REPAINT;
    }
    if (wake == WAKE_REPAINT)
        repaint_at_present_size();
    return wake;
}

/* False if the terminal has gone. */
static bool receive(Terminal *terminal)
{
    char bytes[4096];
    ssize_t count = read(fileno(terminal->keyboard), bytes, sizeof bytes);
    if (count <= 0)
        return count < 0 && (errno == EINTR || errno == EAGAIN);
    g_string_append_len(terminal->arrived, bytes, count);
    terminal->stalled = false;
    return true;
}

Wake terminal_wait(Terminal *terminal, int descriptor, int milliseconds)
{
    GPollFD polled[] = {{fileno(terminal->keyboard), G_IO_IN, 0},
                        {signals_descriptor(), G_IO_IN, 0},
                        {descriptor, G_IO_IN, 0}};
    if (terminal->stalled) {
        int patience = terminal->arrived->len == 1 ? ESC_WAIT_MS : SEQUENCE_WAIT_MS;
        terminal->overdue = g_poll(polled, 1, patience) == 0;
    } else {
        g_poll(polled, G_N_ELEMENTS(polled), terminal->arrived->len > 0 ? 0 : milliseconds);
    }
    Wake wake = obey_signals(terminal);
    /* After a suspension, what was waiting to be read may have gone to the shell. */
    if (wake == WAKE_QUIET && polled[0].revents != 0 && !receive(terminal))
        return WAKE_END;
    return wake;
}

bool terminal_key(Terminal *terminal, Key *key)
{
    GString *arrived = terminal->arrived;
    size_t taken = key_decode(arrived->str, arrived->len, terminal->overdue, key);
    g_string_erase(arrived, 0, (gssize)taken);
    terminal->stalled = taken == 0 && arrived->len > 0;
    terminal->overdue = false;
    if (key_is(key, "Ctrl-L")) { /* it repaints, and closes nothing */
        clearok(curscr, TRUE);
        *key = key_named("");
    }
    return taken > 0;
}
