/* Figure 3 and the verdicts behind it: where descents from unseen codewords end. */
#include "plot/bubbles.h"
#include "plot/figure.h"

enum { TIMES = 25 };

/* Descents settle at about 0.6 of the examples that the last junk needs; the paper's ranges, 500 at
 * a = 0.2 and 25 at a→1, are kept where they cover that. */
static GPtrArray *descend(const Order *order, const Settings *settings, Plate *plate,
                          GError **error)
{
    Model model = source_model(order->source, settings);
    size_t needed = times_expected(model);
    if (model.a.num > 0)
        needed = needed * (model_strict(model) ? 90 : 65) / 100;
    size_t last = order_within(order, (needed + TIMES - 1) / TIMES * TIMES);
    if (model_strict(model) && needed > TIMES)
        last = order_within(order, times_expected(model));
    return plate_study(plate, order, settings, times_spread(last, model_strict(model) ? 50 : TIMES),
                       MEASURE_DESCENTS, error);
}

static bool compute_fractions(const Order *order, Plate *plate, GError **error)
{
    static const uint64_t paper[] = {MILLION / 5, MILLION};
    bool chosen = order->settings.a != SETTING_AUTO;
    size_t columns = plate->columns = chosen ? 1 : G_N_ELEMENTS(paper);
    g_autoptr(GPtrArray) studies =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (size_t i = 0; i < columns; i++) {
        Settings settings = order->settings;
        settings.a = chosen ? settings.a : paper[i];
        GPtrArray *trials = descend(order, &settings, plate, error);
        if (trials == NULL)
            return false;
        g_ptr_array_add(studies, trials);
    }
    for (size_t i = 0; i < 2 * columns; i++) {
        const GPtrArray *trials = studies->pdata[i % columns];
        const Trial *first = trials->pdata[0];
        bool top = i < columns;
        plate_add(plate,
                  bubbles_of_fraction(trials, top ? reading_f_flip : reading_f_new,
                                      top ? "f_flip" : "f_new", first->k, 22, true),
                  "%s", top ? plate_threshold(first->model).text : "");
    }
    g_autofree char *subject = plate_subject(order->source);
    plate->title = g_strdup_printf(
        "Descents from unseen words: %s. Bubble area: share of %zu trials", subject, order->trials);
    return true;
}

static bool compute_verdicts(const Order *order, Plate *plate, GError **error)
{
    g_autoptr(GPtrArray) trials = descend(order, &order->settings, plate, error);
    if (trials == NULL)
        return false;
    g_autofree char *subject = plate_subject(order->source);
    plate->title = g_strdup_printf("Where a descent ends: %s", subject);
    plate_add(plate, bubbles_of_verdicts(trials, order->source->truth != NULL), "%s, %zu trials",
              plate_threshold(((const Trial *)trials->pdata[0])->model).text, order->trials);
    return true;
}

const Figure figure_descents = {
    "3", "f_flip and f_new, for a = 0.2 and a->1", "n=80", 200, 110, 40, compute_fractions,
};

const Figure figure_verdicts = {
    "verdicts",       "the share of each verdict: the glassy window", "n=80 a=0.2", 200, 90, 28,
    compute_verdicts,
};
