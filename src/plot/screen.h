/* A scene drawn whole: the heading, the tabs, the view's panels and the caption. */
#pragma once

#include "app/snapshot.h"
#include "plot/canvas.h"

/* In less than this, a screen only says that it is too small. */
enum { SCREEN_LEAST_WIDTH = 24, SCREEN_LEAST_HEIGHT = 7 };

/* Draws into `area`, of any size. The line of key hints below it is the terminal's own. */
void screen_draw(Canvas *canvas, Rect area, const Scene *scene, const Snapshot *snapshot);

/* The whole caption, of which a small screen shows only the first sentences; for g_free. */
char *screen_caption(const Scene *scene, const Snapshot *snapshot);
