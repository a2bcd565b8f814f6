/* The bottom line: which keys to press, how the work is going, and the desk's message. */
#pragma once

#include "tui/desk.h"

void status_draw(const Desk *desk, Canvas *canvas);

/* Just above the bottom line, over as many rows as it needs. */
void status_draw_message(const Desk *desk, Canvas *canvas);

/* Whether the work in hand has lasted long enough to be shown. */
bool status_shows_progress(const Desk *desk);

/* Whether the message is a command line, which the user will want to select and copy. */
bool status_shows_command(const Desk *desk);
