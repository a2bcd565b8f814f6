/* Lays out a bit's neighbourhood in the Tanner graph as a tree that grows sideways from the centre.
 * Every leaf has cells of its own and edges run only between columns, so nothing overlaps. A bit
 * that is reached in two ways is drawn twice. */
#pragma once

#include "plot/sight.h"

typedef enum {
    EDGE_NONE,  /* the centre, and a bit that stands in a row beside its check */
    EDGE_SLANT, /* straight to the parent, where there is room for that to look straight */
    EDGE_ELBOW, /* along a trunk that it shares with its siblings */
} Edge;

typedef struct {
    const Check *check; /* the check that this is, or that leads to this bit; NULL at the centre */
    Bit bit;            /* BIT_NONE for a check */
    Rect rect;
    bool leftward; /* it is left of the centre */
    bool tight;    /* there is no space between a bit's circle and its name */
    Edge edge;
    guint parent; /* an index */
} Node;

/* A GArray of Node, the centre first, all inside `area`; empty if not even that fits. What there is
 * no room for is left out, but never the selected check of the centre. */
GArray *tanner_arrange(const Sight *sight, const Around *around, Rect area);

/* How a check is drawn: kinds differ in glyph and stroke as well as in role. */
typedef struct {
    const char *glyph, *word;
    Role role;
    Stroke stroke;
} Look;

Look tanner_look(const Sight *sight, Kind kind, bool died);
