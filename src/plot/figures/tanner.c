/* Figure 1: a patch of the Tanner graph, as it has been learned. */
#include "plot/figure.h"
#include "plot/panel.h"

static void draw(const Sight *sight, Rect area)
{
    panel_draw(&panel_graph, sight, area, false);
}

static bool compute(const Order *order, Sheet *sheet, GError **error)
{
    Scene scene = scene_new(&order->settings);
    scene.view = VIEW_GRAPH;
    scene.hops = 2;
    scene.P = order_last_time(order, SCENE_END);
    g_autofree char *subject = sheet_subject(order->source);
    sheet->title = g_strdup_printf("A patch of the Tanner graph: %s", subject);
    sheet->draw = draw;
    return sheet_stage(sheet, &scene, error);
}

const Figure figure_tanner = {
    "1", "a patch of the Tanner graph", "girth=8", 1, 100, 36, compute,
};
