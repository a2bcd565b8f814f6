/* Which cells of a plot have been drawn on, and by what, so that labels can keep clear. */
#pragma once

#include "plot/canvas.h"

typedef struct Room Room;

/* The harm in covering a cell. */
typedef enum { COVER_RULE = 4, COVER_THEORY = 8, COVER_DATA = 40, COVER_LABEL = 255 } Cover;

/* Where a label may stand, relative to the cell that it names. */
typedef enum {
    SPOT_ON = 1,
    SPOT_BESIDE = 2,
    SPOT_ABOVE_OR_BELOW = 4,
} Spots;

Room *room_new(Rect area);
void room_free(Room *room);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Room, room_free)

/* Starts a new thing, a curve or a rule, and returns its number. */
unsigned room_begin(Room *room, Cover cover);

/* The current thing passes along this segment. A label is best near the last part of it. */
void room_trace(Room *room, Point from, Point to);

/* The current thing covers these cells, though its label need not be near them. */
void room_cover(Room *room, Rect rect);

/* The thing that shows in a cell, or 0. */
unsigned room_thing_at(const Room *room, int x, int y);

/* Finds and takes a place for a label of a thing. False if any would hide too much. */
bool room_for_label(Room *room, unsigned thing, Spots spots, int width, Rect *place);

/* Finds and takes the emptiest place along the edges for a box. False if it is too large. */
bool room_for_box(Room *room, int width, int height, Rect *place);
