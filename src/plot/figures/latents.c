/* Figure 4: one latent, once found, gives another away. */
#include "app/run/csv.h"
#include "plot/figure.h"
#include "plot/patch.h"

static void draw(Canvas *canvas, Rect area, const void *discovery)
{
    Rect line = rect_cut_bottom(&area, 2);
    canvas_text(canvas, line.x + line.width / 2, line.y, ALIGN_CENTRE, ROLE_TEXT,
                "● visible bit    ○ latent    ■ check.  Finding the left latent gives the right "
                "one its third check.");
    patch_draw_revealing(&(Patch){.canvas = canvas, .discovery = discovery}, area,
                         patch_first_revealed(discovery));
}

static bool compute(const Order *order, Plate *plate, GError **error)
{
    g_autoptr(Run) run = run_new(order->source, &order->settings, 1, error);
    if (run == NULL)
        return false;
    size_t P = order_last_time(order, order_within(order, discovery_bound(run)));
    Discovery *discovery = discovery_run(run, P, order->job, error);
    if (discovery == NULL)
        return false;
    plate->drawing = (Drawing){draw, discovery, (GDestroyNotify)discovery_free};
    if (patch_first_revealed(discovery) == SIZE_UNKNOWN) {
        return fail(error, GROK_ERROR_INPUT,
                    "no latent here reveals another; that takes bit degree 4 or more, enough "
                    "examples and, say, --hide depth:3");
    }
    g_autofree char *subject = plate_subject(order->source);
    plate->title = g_strdup_printf("A latent revealing another: %s, P = %zu", subject, P);
    csv_discovery(plate->csv, discovery);
    return true;
}

const Figure figure_latents = {
    "4", "a latent revealing another", "code=4,5 n=300 hide=depth:3", 1, 100, 28, compute,
};
