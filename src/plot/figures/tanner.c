/* Figure 1: a patch of the Tanner graph, as it has been learned. */
#include "plot/figure.h"
#include "plot/panel.h"

static void draw(const Sight *sight, Rect area)
{
    panel_draw(&panel_graph, sight, area, false);
}

static bool compute(const Order *order, Plate *plate, GError **error)
{
    Scene scene = scene_new(&order->settings);
    scene.view = VIEW_GRAPH;
    scene.hops = 2;
    scene.P = order_last_time(order, SCENE_END);
    g_autofree char *subject = plate_subject(order->source);
    plate->title = g_strdup_printf("A patch of the Tanner graph: %s", subject);
    plate->draw = draw;
    return plate_stage(plate, &scene, error);
}

const Figure figure_tanner = {
    "1", "a patch of the Tanner graph", "girth=8", 1, 100, 36, compute,
};
