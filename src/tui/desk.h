/* Everything between the keys and the cells: the player, the overlays and the message. It knows
 * nothing of curses. */
#pragma once

#include "plot/cells.h"
#include "tui/overlay.h"

struct Desk {
    Player *player;
    GPtrArray *overlays; /* oldest first */
    GPtrArray *history;  /* of the prompt, oldest first */
    char *message;       /* shown until the next key; or NULL */
    bool failed;         /* the message is an error */
    bool cramped;        /* the window is too small for anything but saying so */
    bool quitting;
};

Desk *desk_new(const Scene *scene, GError **error);
void desk_free(Desk *desk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Desk, desk_free)

/* Runs a command line and answers its request. */
bool desk_command(Desk *desk, const char *line, GError **error);

/* The same, with a failure shown as the message. */
bool desk_run(Desk *desk, const char *line);

void desk_say(Desk *desk, bool failed, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Opens an overlay whose struct has this size, zeroed but for its Overlay, and returns it. */
void *desk_open(Desk *desk, const OverlayKind *kind, size_t size);

/* The open overlay of that kind, or NULL. */
Overlay *desk_find(const Desk *desk, const OverlayKind *kind);

/* `frame` is what the user was looking at, for clicks. */
void desk_key(Desk *desk, const Key *key, const Cells *frame);

/* Lets the player move on. True if the screen may differ. */
bool desk_update(Desk *desk);

void desk_draw(Desk *desk, Canvas *canvas);
