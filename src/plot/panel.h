/* Panels. A new panel is one file in plot/panels, a place in its
 * page's layout, and its name in app/views.c. */
#pragma once

#include "plot/explanation.h"
#include "plot/pen.h"
#include "plot/sight.h"

typedef struct {
    const char *name; /* as commands spell it */
    /* `value` and `draw` are called only when snapshot_part gives this; until then the panel says
     * that it is pending or why it is out of reach. PART_FACTS is always there. */
    PartId part;
    const char *title;
    char *(*retitle)(const Sight *sight); /* optional: a title for this run, for g_free; or NULL */
    /* For the frame's top right: "84 of 128". For g_free; may be or give NULL. */
    char *(*value)(const Sight *sight);
    /* `area` is the inside of the frame, at least one cell, and drawing is clipped to it. */
    void (*draw)(const Sight *sight, Rect area);
    void (*legend)(const Sight *sight, Pen *pen); /* optional: writes on the frame's bottom edge */
    Explanation explanation;
} Panel;

/* The panel in its frame, and its explanation in a frame of its own. */
void panel_draw(const Panel *panel, const Sight *sight, Rect rect, bool focused);
void panel_explain(const Panel *panel, const Sight *sight, Rect rect);

extern const Panel panel_dimension, panel_junk, panel_accuracy, panel_examples, panel_histogram,
    panel_graph, panel_checks, panel_parity, panel_descent, panel_energy, panel_path, panel_why,
    panel_profile;

/* Wraps `text` in the middle of `area`, for a panel that has nothing to draw. */
void panel_say(const Sight *sight, Rect area, Role role, const char *text);
