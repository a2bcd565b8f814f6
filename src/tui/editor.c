#include "tui/editor.h"

void editor_set(Editor *editor, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    editor_clear(editor);
    editor->text = g_string_new(valid);
    editor->cursor = editor->text->len;
}

void editor_clear(Editor *editor)
{
    if (editor->text != NULL)
        g_string_free(editor->text, TRUE);
    *editor = (Editor){0};
}

/* A combining mark moves and goes with its letter. */
static bool joins(const Editor *editor, size_t at)
{
    const char *text = editor->text->str + at;
    return (*text & 0xc0) == 0x80 || g_unichar_ismark(g_utf8_get_char(text));
}

static size_t before(const Editor *editor, size_t at)
{
    while (at > 0 && joins(editor, --at))
        ;
    return at;
}

static size_t after(const Editor *editor, size_t at)
{
    while (at < editor->text->len && joins(editor, ++at))
        ;
    return at;
}

static size_t word_start(const Editor *editor)
{
    size_t at = editor->cursor;
    while (at > 0 && editor->text->str[at - 1] == ' ')
        at--;
    while (at > 0 && editor->text->str[at - 1] != ' ')
        at--;
    return at;
}

static void erase(Editor *editor, size_t from, size_t to)
{
    g_string_erase(editor->text, (gssize)from, (gssize)(to - from));
    editor->cursor = from;
}

bool editor_key(Editor *editor, const Key *key)
{
    size_t at = editor->cursor;
    size_t length = editor->text->len;
    if (key->character != 0) {
        g_string_insert_unichar(editor->text, (gssize)at, key->character);
        editor->cursor += editor->text->len - length;
    } else if (key_is(key, "Left") || key_is(key, "Ctrl-B")) {
        editor->cursor = before(editor, at);
    } else if (key_is(key, "Right") || key_is(key, "Ctrl-F")) {
        editor->cursor = after(editor, at);
    } else if (key_is(key, "Home") || key_is(key, "Ctrl-A")) {
        editor->cursor = 0;
    } else if (key_is(key, "End") || key_is(key, "Ctrl-E")) {
        editor->cursor = length;
    } else if (key_is(key, "Backspace")) {
        erase(editor, before(editor, at), at);
    } else if (key_is(key, "Delete") || key_is(key, "Ctrl-D")) {
        erase(editor, at, after(editor, at));
    } else if (key_is(key, "Ctrl-W")) {
        erase(editor, word_start(editor), at);
    } else if (key_is(key, "Ctrl-U")) {
        erase(editor, 0, at);
    } else if (key_is(key, "Ctrl-K")) {
        erase(editor, at, length);
    } else {
        return false;
    }
    return true;
}

static char *slice(const Editor *editor, size_t from, size_t to)
{
    return g_strndup(editor->text->str + from, to - from);
}

void editor_draw(const Editor *editor, Canvas *canvas, Rect row)
{
    /* No more than a row's worth of characters either side of the cursor can show. */
    size_t first = editor->cursor;
    size_t next = after(editor, editor->cursor);
    size_t last = next;
    for (int i = 0; i < row.width; i++) {
        first = before(editor, first);
        last = after(editor, last);
    }
    g_autofree char *head = slice(editor, first, editor->cursor);
    g_autofree char *under = slice(editor, editor->cursor, next);
    g_autofree char *tail = slice(editor, next, last);
    int room = row.width - (*tail != '\0' ? MIN(8, row.width / 2) : 2);
    int width = canvas_width(canvas, head);
    int x = row.x + MIN(width, room);

    Rect outer = canvas_narrow(canvas, row);
    canvas_clear(canvas, row);
    canvas_text(canvas, x, row.y, ALIGN_RIGHT, ROLE_STRONG, head);
    if (width > room)
        canvas_text(canvas, row.x, row.y, ALIGN_LEFT, ROLE_FAINT, "…");
    x += canvas_text(canvas, x, row.y, ALIGN_LEFT, ROLE_SELECTED, *under != '\0' ? under : " ");
    canvas_text_within(canvas, x, row.y, row.x + row.width - x, ROLE_STRONG, tail);
    canvas_clip(canvas, outer);
}
