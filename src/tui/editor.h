/* One line of text being typed. */
#pragma once

#include "plot/canvas.h"
#include "tui/key.h"

typedef struct {
    GString *text; /* valid UTF-8 */
    size_t cursor; /* in bytes */
} Editor;

/* Replaces the text, with the cursor at its end. A zeroed editor starts this way. */
void editor_set(Editor *editor, const char *text);
void editor_clear(Editor *editor);

/* Typing, the arrows, Home, End, Backspace, Delete and a shell's Ctrl keys. False for others. */
bool editor_key(Editor *editor, const Key *key);

/* Draws one row, scrolled so that the cursor shows. */
void editor_draw(const Editor *editor, Canvas *canvas, Rect row);
