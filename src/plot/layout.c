#include "plot/panel.h"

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

static int at_most(int wanted, int there)
{
    return MAX(0, MIN(wanted, there));
}

Rect rect_cut_top(Rect *rect, int height)
{
    Rect strip = {rect->x, rect->y, rect->width, at_most(height, rect->height)};
    rect->y += strip.height;
    rect->height -= strip.height;
    return strip;
}

Rect rect_cut_bottom(Rect *rect, int height)
{
    height = at_most(height, rect->height);
    rect->height -= height;
    return (Rect){rect->x, rect->y + rect->height, rect->width, height};
}

Rect rect_cut_left(Rect *rect, int width)
{
    Rect strip = {rect->x, rect->y, at_most(width, rect->width), rect->height};
    rect->x += strip.width;
    rect->width -= strip.width;
    return strip;
}

Rect rect_cut_right(Rect *rect, int width)
{
    width = at_most(width, rect->width);
    rect->width -= width;
    return (Rect){rect->x + rect->width, rect->y, width, rect->height};
}
