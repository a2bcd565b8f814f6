/* Train and test accuracy: the picture of grokking, with examples in place of epochs. */
#include "plot/bubbles.h"
#include "plot/figure.h"

static double train_accuracy(const Trial *trial, size_t i)
{
    return trial->rows[i].train_accuracy;
}

static double test_accuracy(const Trial *trial, size_t i)
{
    return trial->rows[i].test_accuracy;
}

static bool compute(const Order *order, Plate *plate, GError **error)
{
    Model model = source_model(order->source, &order->settings);
    GArray *times = times_spread(order_within(order, times_expected(model)), 60);
    g_autoptr(GPtrArray) trials =
        plate_study(plate, order, &order->settings, times, MEASURE_ACCURACIES, error);
    if (trials == NULL)
        return false;
    Chart *chart =
        bubbles_chart(trials, (Axis){-0.02, 1.04, .ticks = TICKS_PERCENT, .label = "local minima"});
    bubbles_add_transition(chart, trials, ((const Trial *)trials->pdata[0])->k, true);
    bubbles_add_mean(chart, trials, train_accuracy, ROLE_TRAIN, "train: examples seen");
    bubbles_add_mean(chart, trials, test_accuracy, ROLE_TEST, "test: words never seen")->marked =
        true;
    g_autofree char *subject = plate_subject(order->source);
    plate->title = g_strdup_printf("Train and test accuracy: %s", subject);
    plate_add(plate, chart, "m = %u, %s, mean of %zu trials", model.m, plate_threshold(model).text,
              order->trials);
    return true;
}

const Figure figure_grokking = {
    "grokking", "train and test accuracy against P", "", 50, 90, 26, compute,
};
