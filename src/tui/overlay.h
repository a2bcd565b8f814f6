/* Something that opens over or beside the scene: the help, the form, a prompt. A new one is one
 * file, and one case where desk.c answers requests. Its own struct begins with an Overlay. */
#pragma once

#include "app/player.h"
#include "plot/canvas.h"
#include "tui/key.h"

typedef struct Desk Desk;
typedef struct Overlay Overlay;

/* For the bottom line. A click on it presses the key. */
typedef struct {
    const char *key;
    const char *text; /* neighbours with the same text share it: "←→ step" */
} Hint;

/* Only `draw` is required. */
typedef struct {
    /* Cuts its own place off `*scene`, the area left to the scene so far, and returns it. Without
     * this it is given the whole screen, and floats over the rest. */
    Rect (*dock)(Overlay *overlay, Rect *scene);
    void (*draw)(Overlay *overlay, Canvas *canvas, Rect area);
    /* Keys go to the newest overlay first. False passes this one on, at last to the commands. */
    bool (*key)(Overlay *overlay, const Key *key);
    /* Adds Hints. True if the commands' hints should follow them. */
    bool (*hints)(const Overlay *overlay, GArray *hints);
    /* Called whenever the player may have moved on. True if it should be drawn again. */
    bool (*update)(Overlay *overlay);
    /* Milliseconds until it should be updated, though nothing else happens; or -1. */
    int (*timeout)(const Overlay *overlay);
    /* Releases what the struct holds. */
    void (*clear)(Overlay *overlay);
    bool shows_errors; /* it draws the desk's message itself, if that is an error */
} OverlayKind;

struct Overlay {
    const OverlayKind *kind;
    Desk *desk;
    bool closed; /* set it to close the overlay, which is freed once the present key is done */
};

/* As a click target's command, presses the key whose name follows. Overlays may invent names,
 * and with no name the click does nothing. */
#define PRESS "press "

static inline void hints_add(GArray *hints, const char *key, const char *text)
{
    g_array_append_vals(hints, &(Hint){key, text}, 1);
}

/* A box of this size in the middle of the screen, above the bottom line. */
Rect overlay_centred(Rect screen, int width, int height);
/* Clears and frames `rect`, keeps clicks from what is under it, and returns its inside. */
Rect overlay_box(Canvas *canvas, Rect rect, const char *title);

/* Shows on the right of that frame that lines `first` .. `first + shown - 1` are in sight. */
void overlay_scrollbar(Canvas *canvas, Rect rect, int first, int shown, int total);

/* Clears rows `top` .. `end - 1` across the screen, and makes the first a rule with a title. */
void overlay_strip(Canvas *canvas, int top, int end, Role role, const char *title);

/* How far a key moves through a list of which `page` lines show; 0 if it does not. */
int overlay_movement(const Key *key, int page);

void help_open(Desk *desk);
void form_open(Desk *desk);

/* The `:` prompt, holding `text`. */
void prompt_open(Desk *desk, const char *text);

/* REQUEST_SAVE or REQUEST_EXPORT. A NULL path asks for one. */
void writer_open(Desk *desk, Request request, const char *path);
