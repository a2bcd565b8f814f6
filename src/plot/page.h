/* Pages: the drawing side of the views, each an arrangement of panels with a caption. */
#pragma once

#include "plot/panel.h"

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
