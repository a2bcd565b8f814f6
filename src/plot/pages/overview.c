/* The Overview: learning above, and below it what has been learned and what that can do. */
#include "plot/caption.h"
#include "plot/page.h"

static void layout(const Sight *sight, Rect area, Layout *layout)
{
    bool by_rank = model_strict(sight->facts->model) || !sight_tests(sight);
    const Panel *lead = by_rank ? &panel_dimension : &panel_accuracy;
    const Panel *other = by_rank ? &panel_accuracy : &panel_dimension;
    bool wide = area.width >= 64, tall = area.height >= 16;
    if (!wide) {
        layout_column(layout,
                      area.height >= 27 ? PANELS(lead, &panel_junk, &panel_descent)
                      : tall            ? PANELS(lead, &panel_descent)
                                        : PANELS(lead),
                      area);
    } else if (sight->scene->presenter && area.height < 28) {
        layout_row(layout, PANELS(lead, &panel_descent), area);
    } else if (!tall) {
        layout_row(layout, PANELS(lead, &panel_junk), area);
    } else if (area.width < 150 || sight->scene->presenter) {
        layout_row(layout, PANELS(lead, &panel_junk), rect_cut_top(&area, (area.height + 1) / 2));
        layout_row(layout, PANELS(&panel_graph, &panel_descent), area);
    } else {
        Rect top = rect_cut_top(&area, (area.height + 1) / 2);
        int third = area.width * 3 / 10;
        Rect last = rect_cut_right(&top, third), corner = rect_cut_right(&area, third);
        layout_row(layout, PANELS(lead, &panel_junk), top);
        layout_place(layout, other, last);
        layout_row(layout, PANELS(&panel_graph, &panel_descent), area);
        layout_place(layout, &panel_examples, corner);
    }
}

static char *caption(const Sight *sight)
{
    GString *text = g_string_new(NULL);
    caption_add_wait(text, sight);
    if (sight->facts->P == 1 && !sight->scene->playing && sight_interactive(sight))
        caption_add(text, "Press Space to watch it learn, → for one example, or l for a "
                          "five-minute tour.");
    caption_add_learning(text, sight);
    return g_string_free(text, false);
}

const Page page_overview = {
    PANELS(&panel_dimension, &panel_junk, &panel_graph, &panel_descent, &panel_accuracy,
           &panel_examples),
    layout,
    caption,
};
