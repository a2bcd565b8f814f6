/* The Descent view: the word and the reason for each flip above, the landscape below. */
#include "plot/caption.h"
#include "plot/page.h"

static void layout(const Sight *sight, Rect area, Layout *layout)
{
    bool tall = area.height >= 16;
    if (area.width < 64) {
        layout_column(layout, tall ? PANELS(&panel_descent, &panel_energy) : PANELS(&panel_descent),
                      area);
        return;
    }
    if (!tall || sight->scene->presenter) {
        layout_place(layout, &panel_descent, rect_cut_left(&area, area.width * 3 / 5));
        layout_place(layout, &panel_energy, area);
        return;
    }
    Rect top = rect_cut_top(&area, area.height < 30 ? (area.height + 2) / 2 : area.height * 9 / 20);
    bool wide = area.width >= 110;
    Rect side = rect_cut_right(&top, wide ? (area.width + 2) / 3 : area.width * 2 / 5);
    layout_place(layout, &panel_descent, top);
    layout_place(layout, &panel_why, side);
    layout_row(layout,
               wide ? PANELS(&panel_energy, &panel_path, &panel_profile)
                    : PANELS(&panel_energy, &panel_path),
               area);
}

static char *caption(const Sight *sight)
{
    GString *text = g_string_new(NULL);
    caption_add_wait(text, sight);
    if (snapshot_part(sight->snapshot, PART_DESCENT) != NULL)
        caption_add_descent(text, sight);
    return g_string_free(text, false);
}

const Page page_descent = {
    PANELS(&panel_descent, &panel_why, &panel_energy, &panel_path, &panel_profile),
    layout,
    caption,
};
