/* The Latent view: the move in hand and its column on the left, progress on the right. */
#include "plot/page.h"
#include "plot/story.h"

/* Between latents, a small window is better spent on the story. */
static bool wants_column(const Sight *sight, Rect area)
{
    if (story_discovery(sight) == NULL || story_inspected(sight) != SIZE_UNKNOWN)
        return false;
    Move move = story_move(sight);
    return story_holds_latent(move) || (area.height >= 32 && move.found > 0);
}

static bool story_shows_bound(const Sight *sight)
{
    const Discovery *discovery = story_discovery(sight);
    return discovery != NULL && discovery->found->stop == STOP_FEW &&
           story_move(sight).kind == MOVE_STOP;
}

static void layout(const Sight *sight, Rect area, Layout *layout)
{
    if (!settings_may_hide(&sight->scene->settings)) {
        layout_place(layout, &panel_offer, area);
        return;
    }
    int m = (int)sight->facts->model.m;
    Rect side = rect_cut_right(&area, area.width < 72 ? 0 : MAX(24, area.width * 3 / 10));
    if (side.width == 0 && area.height >= 25)
        side = rect_cut_bottom(&area, 7);
    int rows =
        area.height >= 32 ? MIN(m + 8, area.height / 3) : MIN(MAX(7, m + 2), area.height - 10);
    Rect column = rect_cut_bottom(&area, wants_column(sight, area) && rows >= 6 ? rows : 0);
    layout_place(layout, &panel_story, area);
    if (column.height > 0)
        layout_place(layout, &panel_column, column);
    if (side.width == 0)
        return;
    if (side.y > area.y) {
        layout_row(layout, PANELS(&panel_tally, &panel_rounds), side);
        return;
    }
    if (side.height >= 32 && !story_shows_bound(sight))
        layout_place(layout, &panel_bound, rect_cut_bottom(&side, rows));
    Rect tally = rect_cut_bottom(&side, side.height < 12 ? side.height : MAX(7, side.height / 3));
    layout_place(layout, &panel_tally, tally);
    if (side.height > 0)
        layout_place(layout, &panel_rounds, side);
}

const Page page_latent = {
    PANELS(&panel_story, &panel_column, &panel_rounds, &panel_tally, &panel_bound),
    layout,
    story_caption,
};
