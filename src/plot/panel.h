/* Panels, and the pages that arrange them. A new panel is one file in plot/panels, a place in its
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

enum { MAX_PLACES = 12 };

/* Where the panels go. A panel may be left out for lack of room: if the user focuses it, it takes
 * the place of the last one. */
typedef struct {
    size_t count;
    const Panel *panels[MAX_PLACES];
    Rect rects[MAX_PLACES]; /* frames included */
} Layout;

void layout_place(Layout *layout, const Panel *panel, Rect rect);

/* Places the panels of a NULL-terminated list side by side, or one above another, evenly. */
void layout_row(Layout *layout, const Panel *const *panels, Rect rect);
void layout_column(Layout *layout, const Panel *const *panels, Rect rect);
#define PANELS(...) ((const Panel *const[]){__VA_ARGS__, NULL})

/* Each cuts a strip off `rect`, of at most what there is, and returns it. */
Rect rect_cut_top(Rect *rect, int height);
Rect rect_cut_bottom(Rect *rect, int height);
Rect rect_cut_left(Rect *rect, int width);
Rect rect_cut_right(Rect *rect, int width);

/* Wraps `text` in the middle of `area`, for a panel that has nothing to draw. */
void panel_say(const Sight *sight, Rect area, Role role, const char *text);

/* The drawing side of a view. */
typedef struct {
    const Panel *const *panels; /* every one that app/views.c names; ends with NULL */
    /* `area` is what the heading, accuracies and caption leave: 80 by 18 on an 80 by 24 terminal,
     * and at least 40 by 8. In less, the focused panel is shown alone. */
    void (*layout)(const Sight *sight, Rect area, Layout *layout);
    /* Plain sentences, the most important first, for g_free. Two lines of 78 are sure to show.
     * There may be no canvas. */
    char *(*caption)(const Sight *sight);
} Page;

extern const Page page_overview, page_learning, page_graph, page_descent, page_latent,
    page_ensemble;
