#include "plot/chart/room.h"

#include <math.h>

typedef struct {
    unsigned thing; /* from 1; 0 if the cell is empty */
    Cover cover;
} Use;

/* A cell that a thing passes through. */
typedef struct {
    unsigned thing;
    int x, y;
} Anchor;

struct Room {
    Rect area;
    Use *uses;       /* [height][width] */
    GArray *anchors; /* in order of drawing */
    Use current;
};

enum { MAX_ANCHORS_TRIED = 64 };

Room *room_new(Rect area)
{
    Room *room = g_new0(Room, 1);
    room->area = area;
    room->uses = g_new0(Use, (size_t)area.width * (size_t)area.height);
    room->anchors = g_array_new(FALSE, FALSE, sizeof(Anchor));
    return room;
}

void room_free(Room *room)
{
    g_free(room->uses);
    g_array_unref(room->anchors);
    g_free(room);
}

static Use *use_at(const Room *room, int x, int y)
{
    return &room->uses[(y - room->area.y) * room->area.width + x - room->area.x];
}

unsigned room_thing_at(const Room *room, int x, int y)
{
    return rect_holds(room->area, x, y) ? use_at(room, x, y)->thing : 0;
}

unsigned room_begin(Room *room, Cover cover)
{
    room->current = (Use){room->current.thing + 1, cover};
    return room->current.thing;
}

void room_cover(Room *room, Rect rect)
{
    rect = rect_meet(rect, room->area);
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            if (use_at(room, x, y)->cover <= room->current.cover)
                *use_at(room, x, y) = room->current;
        }
    }
}

void room_trace(Room *room, Point from, Point to)
{
    Rect area = room->area;
    int steps = 1 + (int)(2 * fabs(to.x - from.x) + 4 * fabs(to.y - from.y));
    for (int step = 0; step <= steps; step++) {
        int x = (int)floor(from.x + (to.x - from.x) * step / steps);
        int y = (int)floor(from.y + (to.y - from.y) * step / steps);
        Anchor anchor = {room->current.thing, CLAMP(x, area.x, area.x + area.width - 1),
                         CLAMP(y, area.y, area.y + area.height - 1)};
        guint count = room->anchors->len;
        const Anchor *last = count > 0 ? &g_array_index(room->anchors, Anchor, count - 1) : NULL;
        if (last != NULL && last->thing == anchor.thing && last->x == anchor.x &&
            last->y == anchor.y)
            continue;
        g_array_append_val(room->anchors, anchor);
        room_cover(room, (Rect){anchor.x, anchor.y, 1, 1});
    }
}

/* The harm in covering `rect`. With `spare`, only the things other than that one count. */
static double harm(const Room *room, Rect rect, unsigned spare)
{
    rect = rect_meet(rect, room->area);
    double sum = 0;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            const Use *use = use_at(room, x, y);
            sum += use->thing == spare ? 0 : use->cover;
        }
    }
    return sum;
}

typedef struct {
    Rect place;
    double cost;
} Choice;

/* A label that touches another thing might be taken for its name, so that costs a little too. */
static void consider(const Room *room, Rect place, unsigned thing, bool on, double cost,
                     Choice *best)
{
    if (rect_meet(place, room->area).width < place.width ||
        !rect_holds(room->area, place.x, place.y))
        return;
    Rect padded = rect_inset(place, -3, 0);
    unsigned spare = on ? thing : 0;
    cost += harm(room, place, spare);
    cost += (harm(room, padded, spare) - harm(room, place, spare)) / 8;
    cost += fmin(harm(room, rect_inset(place, 0, -1), thing) / 40, 6);
    if (cost < best->cost)
        *best = (Choice){place, cost};
}

static void consider_around(const Room *room, Anchor at, Spots spots, int width, double cost,
                            Choice *best)
{
    if (spots & SPOT_ON)
        consider(room, (Rect){at.x + 1 - width, at.y, width, 1}, at.thing, true, cost, best);
    for (int side = -1; side <= 1 && (spots & SPOT_BESIDE); side += 2) {
        /* With something else between them, the label would seem to name that. */
        unsigned between = room_thing_at(room, at.x + side, at.y);
        double astray = between != 0 && between != at.thing ? COVER_DATA : 0;
        consider(room, (Rect){side > 0 ? at.x + 2 : at.x - 1 - width, at.y, width, 1}, at.thing,
                 false, cost + astray + 0.75 - 0.25 * side, best);
    }
    for (int side = -1; side <= 1 && (spots & SPOT_ABOVE_OR_BELOW); side += 2) {
        int lefts[] = {at.x + 1 - width, at.x - width / 2, at.x};
        for (size_t i = 0; i < G_N_ELEMENTS(lefts); i++) {
            consider(room, (Rect){lefts[i], at.y + side, width, 1}, at.thing, false,
                     cost + 1.5 + 0.2 * side, best);
        }
    }
}

static bool take(Room *room, Choice choice, double most, Rect *place)
{
    if (choice.cost >= most)
        return false;
    *place = choice.place;
    room_begin(room, COVER_LABEL);
    room_cover(room, choice.place);
    return true;
}

bool room_for_label(Room *room, unsigned thing, Spots spots, int width, Rect *place)
{
    const Anchor *anchors = (const Anchor *)(void *)room->anchors->data;
    guint end = room->anchors->len;
    while (end > 0 && anchors[end - 1].thing != thing)
        end--;
    guint count = 0;
    while (count < end && anchors[end - 1 - count].thing == thing)
        count++;
    Choice best = {.cost = INFINITY};
    for (guint back = 0; back < count; back += 1 + count / MAX_ANCHORS_TRIED)
        consider_around(room, anchors[end - 1 - back], spots, width, 4.0 * back / count, &best);
    return take(room, best, 1.5 * COVER_DATA, place);
}

bool room_for_box(Room *room, int width, int height, Rect *place)
{
    /* In halves of the slack, across and down: the corners first. */
    static const int halves[][2] = {{2, 0}, {0, 0}, {2, 2}, {0, 2}, {2, 1}, {0, 1}, {1, 0}, {1, 2}};
    Rect area = rect_inset(room->area, 1, 0);
    Choice best = {.cost = INFINITY};
    for (size_t i = 0; i < G_N_ELEMENTS(halves) && width <= area.width && height <= area.height;
         i++) {
        Rect box = {area.x + (area.width - width) * halves[i][0] / 2,
                    area.y + (area.height - height) * halves[i][1] / 2, width, height};
        double cost = harm(room, rect_inset(box, -1, 0), 0);
        if (cost < best.cost)
            best = (Choice){box, cost};
    }
    return take(room, best, 4 * COVER_DATA, place);
}
