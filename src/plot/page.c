#include "plot/page.h"

void layout_place(Layout *layout, const Panel *panel, Rect rect)
{
    g_assert(layout->count < MAX_PLACES);
    layout->panels[layout->count] = panel;
    layout->rects[layout->count++] = rect;
}

static int count_panels(const Panel *const *panels)
{
    int count = 0;
    while (panels[count] != NULL)
        count++;
    return count;
}

void layout_row(Layout *layout, const Panel *const *panels, Rect rect)
{
    for (int left = count_panels(panels); left > 0; left--)
        layout_place(layout, *panels++, rect_cut_left(&rect, rect.width / left));
}

void layout_column(Layout *layout, const Panel *const *panels, Rect rect)
{
    for (int left = count_panels(panels); left > 0; left--)
        layout_place(layout, *panels++, rect_cut_top(&rect, (rect.height + left - 1) / left));
}
