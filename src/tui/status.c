#include "tui/status.h"

#include "io/number.h"

#include <math.h>
#include <string.h>

enum { HINT_GAP = 2, BAR_WIDTH = 10 };
static const double PROGRESS_AFTER_SECONDS = 0.25;

static bool reserved(const char *key)
{
    return g_str_equal(key, "?") || g_str_equal(key, "q");
}

/* The order in which hints get the room there is. */
typedef enum { RANK_THIS_VIEW, RANK_TIME, RANK_SOME_VIEWS, RANK_PROGRAM, RANK_REST, RANKS } Rank;

static Rank rank_of(const CommandGroup *group, const Binding *binding, View view)
{
    if (binding->views == IN_VIEW(view))
        return RANK_THIS_VIEW;
    if (group == &commands_time)
        return RANK_TIME;
    if (binding->views != IN_ANY_VIEW)
        return RANK_SOME_VIEWS;
    return group == &commands_program ? RANK_PROGRAM : RANK_REST;
}

static void add_command_hints(GArray *hints, View view, Rank rank)
{
    for (const CommandGroup *const *group = command_groups; *group != NULL; group++) {
        for (const Command *command = (*group)->commands; command->name != NULL; command++) {
            for (size_t i = 0; i < MAX_BINDINGS && command->keys[i].key != NULL; i++) {
                const Binding *binding = &command->keys[i];
                if (binding->hint != NULL && !reserved(binding->key) &&
                    (binding->views & IN_VIEW(view)) && rank_of(*group, binding, view) == rank)
                    hints_add(hints, binding->key, binding->hint);
            }
        }
    }
}

static GArray *gather_hints(const Desk *desk)
{
    GArray *hints = g_array_new(FALSE, FALSE, sizeof(Hint));
    for (guint i = desk->overlays->len; i-- > 0;) {
        const Overlay *overlay = desk->overlays->pdata[i];
        if (overlay->kind->hints != NULL && !overlay->kind->hints(overlay, hints))
            return hints;
    }
    for (Rank rank = 0; rank < RANKS; rank++)
        add_command_hints(hints, player_scene(desk->player)->view, rank);
    return hints;
}

/* Draws keys that share a text from column x, and returns the width. Off the canvas, it measures.
 */
static int draw_hint(Canvas *canvas, int x, int y, const Hint *hints, size_t count)
{
    int start = x;
    for (size_t i = 0; i < count; i++) {
        const char *legend = key_legend(hints[i].key);
        bool arrow = (guchar)legend[0] >= 0x80 && canvas_width(canvas, "←") == 1;
        if (i > 0 && !arrow)
            x += canvas_text(canvas, x, y, ALIGN_LEFT, ROLE_FAINT, " ");
        int width = canvas_text(canvas, x, y, ALIGN_LEFT, ROLE_ACCENT, legend);
        if (i + 1 == count)
            width += canvas_printf(canvas, x + width, y, ALIGN_LEFT, ROLE_TEXT, " %s", hints->text);
        canvas_target(canvas, (Rect){x, y, width, 1}, PRESS "%s", hints[i].key);
        x += width;
    }
    return x - start;
}

/* Returns the column at which it starts. */
static int draw_hint_before(Canvas *canvas, int end, int y, Hint hint)
{
    int x = end - draw_hint(canvas, 0, -1, &hint, 1);
    draw_hint(canvas, x, y, &hint, 1);
    return x;
}

static void draw_hints(const Desk *desk, Canvas *canvas, int end, int y)
{
    g_autoptr(GArray) gathered = gather_hints(desk);
    const Hint *hints = (const Hint *)(void *)gathered->data;
    int x = 1;
    for (size_t i = 0, count; i < gathered->len; i += count) {
        count = 1;
        while (i + count < gathered->len && g_str_equal(hints[i + count].text, hints[i].text))
            count++;
        if (x + draw_hint(canvas, 0, -1, hints + i, count) > end)
            break;
        x += draw_hint(canvas, x, y, hints + i, count) + HINT_GAP;
    }
}

bool status_shows_progress(const Desk *desk)
{
    Progress progress = player_progress(desk->player);
    return progress.stage != NULL && progress.seconds >= PROGRESS_AFTER_SECONDS;
}

/* Work of unknown length has a short piece that sweeps the bar. */
static void draw_bar(Canvas *canvas, int x, int y, Progress progress)
{
    int from = isnan(progress.fraction) ? (int)(progress.seconds * 8) % (BAR_WIDTH - 1) : 0;
    int to = isnan(progress.fraction) ? from + 2 : (int)lround(progress.fraction * BAR_WIDTH);
    for (int i = 0; i < BAR_WIDTH; i++) {
        bool lit = i >= from && i < to;
        canvas_text(canvas, x + i, y, ALIGN_LEFT, lit ? ROLE_ACCENT : ROLE_FRAME, lit ? "■" : "·");
    }
}

/* Returns the column at which it starts. */
static int draw_progress(const Desk *desk, Canvas *canvas, int end, int y)
{
    Progress progress = player_progress(desk->player);
    int x = end;
    /* Esc would go to an overlay first. */
    if (desk->overlays->len == 0 && end > 12)
        x = draw_hint_before(canvas, end, y, (Hint){"Esc", "cancels"}) - HINT_GAP;
    if (x < BAR_WIDTH + 7)
        return x;
    if (isnan(progress.fraction))
        canvas_printf(canvas, x, y, ALIGN_RIGHT, ROLE_TEXT, "%.0f s", progress.seconds);
    else
        canvas_printf(canvas, x, y, ALIGN_RIGHT, ROLE_TEXT, "%.0f%%",
                      floor(100 * progress.fraction));
    x -= 5 + BAR_WIDTH;
    draw_bar(canvas, x, y, progress);
    int width = MIN(canvas_width(canvas, progress.stage), x - 2);
    canvas_text_within(canvas, x - 1 - width, y, width, ROLE_FAINT, progress.stage);
    return x - 1 - width;
}

void status_draw(const Desk *desk, Canvas *canvas)
{
    Rect whole = canvas_bounds(canvas);
    int y = whole.height - 1;
    int x = draw_hint_before(canvas, whole.width - 1, y, (Hint){"q", "quit"});
    x = draw_hint_before(canvas, x - HINT_GAP, y, (Hint){"?", "help"});
    if (status_shows_progress(desk))
        x = draw_progress(desk, canvas, x - HINT_GAP, y);
    draw_hints(desk, canvas, x - HINT_GAP, y);
}

bool status_shows_command(const Desk *desk)
{
    return desk->message != NULL && !desk->failed && g_str_has_prefix(desk->message, "grokscope");
}

/* Ends each line but the last with a backslash, so that a shell joins them up again. */
static void continue_lines(GPtrArray *lines, const char *command)
{
    for (guint i = 0; i + 1 < lines->len; i++) {
        g_autofree char *line = lines->pdata[i];
        command += strnlen(command, strlen(line));
        lines->pdata[i] = g_strconcat(line, *command == ' ' ? " \\" : "\\", NULL);
        command += strspn(command, " ");
    }
}

void status_draw_message(const Desk *desk, Canvas *canvas)
{
    guint count = desk->overlays->len;
    const Overlay *top = count > 0 ? desk->overlays->pdata[count - 1] : NULL;
    if (desk->message == NULL || (desk->failed && top != NULL && top->kind->shows_errors))
        return;
    Rect whole = canvas_bounds(canvas);
    int indent = status_shows_command(desk) ? 0 : 3;
    g_autoptr(GPtrArray) lines = canvas_wrap(canvas, whole.width - indent - 2, desk->message);
    if (status_shows_command(desk))
        continue_lines(lines, desk->message);
    int rows = CLAMP((int)lines->len, 1, whole.height - 2);
    int y = whole.height - 1 - rows;
    Role role = desk->failed ? ROLE_DEAD : ROLE_ACCENT;
    overlay_strip(canvas, y - 1, y + rows, role,
                  indent == 0 ? " Select it to copy it; any key goes on " : "");
    if (indent > 0)
        canvas_text(canvas, 1, y, ALIGN_LEFT, role, desk->failed ? "✗" : "▸");
    for (int i = 0; i < MIN(rows, (int)lines->len); i++)
        canvas_text(canvas, indent, y + i, ALIGN_LEFT, ROLE_STRONG, lines->pdata[i]);
}
