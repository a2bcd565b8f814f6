/* Figure 4: one latent, once found, gives another away. */
#include "plot/figure.h"
#include "plot/panel.h"

static bool compute(const Order *order, Plate *plate, GError **error)
{
    Scene scene = scene_new(&order->settings);
    scene.view = VIEW_LATENT;
    scene.move = SCENE_END;
    scene.P = order_last_time(order, SCENE_END);
    g_autofree char *subject = plate_subject(order->source);
    plate->title = g_strdup_printf("A latent revealing another: %s", subject);
    plate->draw = NULL;
    return plate_stage(plate, &scene, error);
}

const Figure figure_latents = {
    "4", "a latent revealing another", "code=4,5 n=300 hide=depth:3", 1, 100, 28, compute,
};
