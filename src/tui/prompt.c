/* The `:` prompt, with history and completion. */
#include "tui/desk.h"
#include "tui/editor.h"

#include <string.h>

enum { MAX_HISTORY = 200, MAX_OFFER_ROWS = 5, LONGEST_COMPLETED = 1000 };

typedef struct {
    Overlay overlay;
    Editor editor;
    guint recalled;    /* the line of history being shown; its length for the user's own */
    char *draft;       /* that own line, meanwhile */
    GPtrArray *offers; /* the lines that complete what was typed */
    int chosen;        /* the offer that Tab has reached, or -1 */
} Prompt;

static void find_offers(Prompt *prompt)
{
    g_clear_pointer(&prompt->offers, g_ptr_array_unref);
    prompt->offers = prompt->editor.text->len <= LONGEST_COMPLETED
                         ? command_complete(prompt->editor.text->str)
                         : g_ptr_array_new();
    prompt->chosen = -1;
}

static size_t shared_length(const GPtrArray *lines)
{
    const char *first = lines->pdata[0];
    size_t length = strlen(first);
    for (guint i = 1; i < lines->len; i++) {
        while (strncmp(first, lines->pdata[i], length) != 0 || (first[length] & 0xc0) == 0x80)
            length--;
    }
    return length;
}

/* Types what all the offers share; once there is no more of that, goes round them. */
static void complete(Prompt *prompt, int direction)
{
    int count = (int)prompt->offers->len;
    if (count == 0)
        return;
    size_t shared = shared_length(prompt->offers);
    if (count == 1 || (prompt->chosen < 0 && shared > prompt->editor.text->len)) {
        const char *first = prompt->offers->pdata[0];
        bool whole = count == 1 && !g_str_has_suffix(first, "/");
        g_autofree char *line = g_strdup_printf("%.*s%s", (int)shared, first, whole ? " " : "");
        editor_set(&prompt->editor, line);
        find_offers(prompt);
        return;
    }
    int from = prompt->chosen < 0 && direction < 0 ? 0 : prompt->chosen;
    prompt->chosen = (from + direction + count) % count;
    editor_set(&prompt->editor, prompt->offers->pdata[prompt->chosen]);
}

static void recall(Prompt *prompt, guint line)
{
    const GPtrArray *history = prompt->overlay.desk->history;
    if (line > history->len)
        return;
    if (prompt->recalled == history->len) {
        g_free(prompt->draft);
        prompt->draft = g_strdup(prompt->editor.text->str);
    }
    prompt->recalled = line;
    editor_set(&prompt->editor, line < history->len ? history->pdata[line] : prompt->draft);
    find_offers(prompt);
}

static void submit(Prompt *prompt)
{
    Desk *desk = prompt->overlay.desk;
    g_autofree char *line = g_strstrip(g_strdup(prompt->editor.text->str));
    prompt->overlay.closed = true;
    if (*line == '\0')
        return;
    guint earlier;
    if (g_ptr_array_find_with_equal_func(desk->history, line, g_str_equal, &earlier))
        g_ptr_array_remove_index(desk->history, earlier);
    else if (desk->history->len == MAX_HISTORY)
        g_ptr_array_remove_index(desk->history, 0);
    g_ptr_array_add(desk->history, g_strdup(line));
    desk_run(desk, line);
}

static bool on_key(Overlay *overlay, const Key *key)
{
    Prompt *prompt = (Prompt *)overlay;
    if (key_is(key, "Enter"))
        submit(prompt);
    else if (key_is(key, "Esc") || (key_is(key, "Backspace") && prompt->editor.text->len == 0))
        overlay->closed = true;
    else if (key_is(key, "Tab") || key_is(key, "BackTab"))
        complete(prompt, key_is(key, "Tab") ? 1 : -1);
    else if (key_is(key, "Up") || key_is(key, "Ctrl-P"))
        recall(prompt, prompt->recalled - 1);
    else if (key_is(key, "Down") || key_is(key, "Ctrl-N"))
        recall(prompt, prompt->recalled + 1);
    else if (editor_key(&prompt->editor, key))
        find_offers(prompt);
    return true;
}

static const char *last_word(const char *line)
{
    const char *space = strrchr(line, ' ');
    return space != NULL ? space + 1 : line;
}

/* Draws the offers in columns that end just above row `below`, and returns their first row. */
static int draw_offers(const Prompt *prompt, Canvas *canvas, int width, int below)
{
    int count = (int)prompt->offers->len;
    int pitch = 1;
    for (int i = 0; i < count; i++)
        pitch = MAX(pitch, canvas_width(canvas, last_word(prompt->offers->pdata[i])) + 2);
    int columns = MAX((width - 1) / pitch, 1);
    int rows = MIN((count + columns - 1) / columns, MIN(MAX_OFFER_ROWS, below / 2));
    int first = MAX(prompt->chosen / columns + 1 - rows, 0) * columns;
    canvas_clear(canvas, (Rect){0, below - rows, width, rows});
    for (int i = 0; i < rows * columns && first + i < count; i++) {
        bool chosen = first + i == prompt->chosen;
        bool more = !chosen && i + 1 == rows * columns && first + i + 1 < count;
        canvas_text(canvas, 2 + i % columns * pitch, below - rows + i / columns, ALIGN_LEFT,
                    chosen ? ROLE_SELECTED : ROLE_FAINT,
                    more ? "…" : last_word(prompt->offers->pdata[first + i]));
    }
    return below - rows;
}

/* What the line's command does, for g_free. */
static char *advice(const char *line)
{
    const Command *command = command_of(line);
    if (command == NULL)
        return g_strdup(" Tab completes, ↑ recalls, Esc closes ");
    return g_strdup_printf(" %s%s%s: %s ", command->name, command->usage ? " " : "",
                           command->usage ? command->usage : "", command->help);
}

static void draw(Overlay *overlay, Canvas *canvas, Rect area)
{
    const Prompt *prompt = (const Prompt *)overlay;
    int y = area.height - 1;
    int top = draw_offers(prompt, canvas, area.width, y) - 1;
    g_autofree char *title = advice(prompt->editor.text->str);
    overlay_strip(canvas, top, top + 1, ROLE_ACCENT, title);
    canvas_text(canvas, 0, y, ALIGN_LEFT, ROLE_ACCENT, " :");
    editor_draw(&prompt->editor, canvas, (Rect){2, y, area.width - 2, 1});
    canvas_target(canvas, (Rect){0, top, area.width, area.height - top}, PRESS);
}

static void clear(Overlay *overlay)
{
    Prompt *prompt = (Prompt *)overlay;
    editor_clear(&prompt->editor);
    g_ptr_array_unref(prompt->offers);
    g_free(prompt->draft);
}

static const OverlayKind kind = {.draw = draw, .key = on_key, .clear = clear};

void prompt_open(Desk *desk, const char *text)
{
    Prompt *prompt = (Prompt *)desk_find(desk, &kind);
    if (prompt == NULL)
        prompt = desk_open(desk, &kind, sizeof(Prompt));
    prompt->recalled = desk->history->len;
    editor_set(&prompt->editor, text);
    find_offers(prompt);
}
