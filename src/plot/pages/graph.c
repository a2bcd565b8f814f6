/* The Graph view: a bit's neighbourhood, its checks, and one of them on every example. */
#include "io/number.h"
#include "plot/caption.h"
#include "plot/page.h"

static void layout(const Sight *sight, Rect area, Layout *layout)
{
    const Scene *scene = sight->scene;
    bool selected = scene->check.count > 0;
    int band = (int)MIN(MAX(sight->facts->model.m, scene->check.count), 10) + 5;
    if (area.width < (scene->hops > 1 ? 130 : 76)) {
        bool below = area.height >= band + (selected ? 7 : scene->hops > 1 ? 22 : 9);
        Rect strip = rect_cut_bottom(&area, below ? band : 0);
        layout_place(layout, selected && !below ? &panel_parity : &panel_graph, area);
        if (below)
            layout_place(layout, &panel_parity, strip);
        return;
    }
    Rect side = rect_cut_right(&area, MAX(38, area.width / 3));
    layout_place(layout, &panel_graph, area);
    if (side.height >= band + 6 && !scene->presenter)
        layout_place(layout, &panel_checks, rect_cut_top(&side, MIN(side.height - band, 14)));
    Rect chart =
        rect_cut_bottom(&side, side.height >= 2 * band + 10 ? side.height - 2 * band + 1 : 0);
    layout_place(layout, &panel_parity, side);
    if (chart.height > 0)
        layout_place(layout, &panel_junk, chart);
}

static void add_census(GString *text, const Sight *sight, const Around *around)
{
    caption_add(text, "Bit %s is in", naming_bit(sight->facts->naming, around->centre).text);
    if (around->total == COUNT_UNKNOWN)
        caption_add(text, "more checks than can be counted.");
    else if (!sight_knows(sight) || around->true_total == COUNT_UNKNOWN)
        caption_add(text, "%s surviving check%s.", number_count(around->total).text,
                    plural(around->total));
    else
        caption_add(text, "%s true check%s and %s junk.", number_count(around->true_total).text,
                    plural(around->true_total),
                    around->total > around->true_total
                        ? number_count(around->total - around->true_total).text
                        : "no");
    caption_add(text, "Circles show the bits of example %s.", number_exact(around->P).text);
    if (sight_interactive(sight))
        caption_add(
            text,
            "Select a check with Up and Down, click a bit to go there, or type / and its number.");
}

static char *caption(const Sight *sight)
{
    GString *text = g_string_new(NULL);
    const Around *around = snapshot_part(sight->snapshot, PART_AROUND);
    Set set = caption_inspected(sight);
    caption_add_wait(text, sight);
    if (sight->scene->check.count > 0 && set.weight > 0)
        caption_add_fate(text, sight, set);
    else if (around != NULL)
        add_census(text, sight, around);
    return g_string_free(text, false);
}

const Page page_graph = {PANELS(&panel_graph, &panel_checks, &panel_parity, &panel_junk), layout,
                         caption};
