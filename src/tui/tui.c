#include "tui/tui.h"

#include "tui/desk.h"
#include "tui/status.h"
#include "tui/terminal.h"

/* In milliseconds. */
enum {
    FRAME_TIME = 33,
    PROGRESS_TIME = 100, /* between looks at work in hand */
    SETTLE_TIME = 8,     /* that a frame waits for the work that its keys began */
    KEYS_TIME = 20,      /* that a frame waits for queued keys to be obeyed */
    OPENING_TIME = 30,   /* that the first frame waits for its numbers */
};

typedef struct {
    Terminal *terminal;
    Desk *desk;
    Cells *frame;       /* the one on the screen */
    gint64 drawn_at;    /* when it was */
    gint64 paced_to;    /* when the frames so far would have ended, at one each FRAME_TIME */
    bool stale, urgent; /* a new frame is wanted; and a key wants it */
    bool awaiting;      /* the work that a key began, whose frame is as urgent as the key's own */
    bool showing_progress;
} Loop;

static gint64 now(void)
{
    return g_get_monotonic_time() / 1000;
}

static void draw(Loop *loop)
{
    const Scene *scene = player_scene(loop->desk->player);
    loop->drawn_at = now();
    loop->paced_to = MAX(loop->paced_to, loop->drawn_at) + FRAME_TIME;
    loop->stale = loop->urgent = false;
    loop->showing_progress = status_shows_progress(loop->desk);
    g_clear_pointer(&loop->frame, cells_free);
    loop->frame = terminal_cells(loop->terminal, (Glyphs)scene->settings.glyphs);
    desk_draw(loop->desk, cells_canvas(loop->frame));
    terminal_listen_to_mouse(loop->terminal, !status_shows_command(loop->desk));
    terminal_show(loop->terminal, loop->frame, scene->presenter);
}

/* Keys may borrow a few frames from the future, so that they seldom wait for their turn. */
static int until_frame(const Loop *loop)
{
    gint64 due = loop->urgent ? loop->paced_to - (gint64)3 * FRAME_TIME : loop->paced_to;
    return (int)CLAMP(due - now(), 0, FRAME_TIME);
}

/* The shorter of two timeouts, where -1 is for ever. */
static int sooner(int a, int b)
{
    return a < 0 || (b >= 0 && b < a) ? b : a;
}

static int timeout(const Loop *loop)
{
    int milliseconds = player_timeout(loop->desk->player);
    for (guint i = 0; i < loop->desk->overlays->len; i++) {
        const Overlay *overlay = loop->desk->overlays->pdata[i];
        if (overlay->kind->timeout != NULL)
            milliseconds = sooner(milliseconds, overlay->kind->timeout(overlay));
    }
    if (player_progress(loop->desk->player).stage != NULL)
        milliseconds = sooner(milliseconds, PROGRESS_TIME);
    return loop->stale ? sooner(milliseconds, until_frame(loop)) : milliseconds;
}

static void obey_keys(Loop *loop)
{
    gint64 start = now();
    Key key;
    while (!loop->desk->quitting && now() < start + KEYS_TIME &&
           terminal_key(loop->terminal, &key)) {
        desk_key(loop->desk, &key, loop->frame);
        gint64 left = start + SETTLE_TIME - now();
        loop->awaiting = left <= 0 || !player_settle(loop->desk->player, (int)left);
        loop->stale = loop->urgent = true;
    }
}

static void run_loop(Loop *loop)
{
    draw(loop);
    while (!loop->desk->quitting) {
        Wake wake =
            terminal_wait(loop->terminal, player_descriptor(loop->desk->player), timeout(loop));
        if (wake == WAKE_END)
            return;
        obey_keys(loop);
        if (loop->awaiting && player_progress(loop->desk->player).stage == NULL) {
            loop->awaiting = false;
            loop->stale = loop->urgent = true;
        }
        loop->stale |= desk_update(loop->desk) || wake == WAKE_REPAINT;
        if (loop->showing_progress || status_shows_progress(loop->desk))
            loop->stale = true;
        if (loop->stale && until_frame(loop) == 0 && !loop->desk->quitting)
            draw(loop);
    }
}

bool tui_run(const Scene *scene, const char *command, GError **error)
{
    g_autoptr(Terminal) terminal = terminal_new(error);
    if (terminal == NULL)
        return false;
    g_autoptr(Desk) desk = desk_new(scene, error);
    if (desk == NULL || (command != NULL && !desk_command(desk, command, error)) ||
        !terminal_start(terminal, error))
        return false;
    player_settle(desk->player, OPENING_TIME);
    desk_update(desk);
    Loop loop = {.terminal = terminal, .desk = desk};
    run_loop(&loop);
    cells_free(loop.frame);
    terminal_free(g_steal_pointer(&terminal)); /* without waiting for the worker to stop */
    return true;
}
