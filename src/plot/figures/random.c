/* Figure 2: k̂ on random bits, which doubles for m=2 and crawls, then leaps, for m=4. */
#include "plot/bubbles.h"
#include "plot/figure.h"

static bool add_order(const Order *order, uint64_t m, Plate *plate, GError **error)
{
    Settings settings = order->settings;
    settings.m = m;
    Model model = source_model(order->source, &settings);
    size_t last = order_within(order, MAX(30, times_expected(model)));
    g_autoptr(GPtrArray) trials =
        plate_study(plate, order, &settings, times_spread(last, 50), MEASURE_COUNTS, error);
    if (trials == NULL)
        return false;
    size_t k = ((const Trial *)trials->pdata[0])->k;
    plate_add(plate, bubbles_of_dimension(trials, k, 50, true), "m = %u, %s", model.m,
              plate_threshold(model).text);
    return true;
}

static bool compute(const Order *order, Plate *plate, GError **error)
{
    g_autofree char *subject = plate_subject(order->source);
    plate->title = g_strdup_printf("Learned dimension: %s. Bubble area: share of %zu trials",
                                   subject, order->trials);
    if (order->settings.m != SETTING_AUTO)
        return add_order(order, order->settings.m, plate, error);
    return add_order(order, 2, plate, error) && add_order(order, 4, plate, error);
}

const Figure figure_random = {
    "2", "k^ on random bits, for m = 2 and m = 4", "code=random n=100", 1000, 110, 26, compute,
};
