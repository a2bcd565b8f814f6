/* Train and test accuracy against P: the grokking picture. */
#include "core/theory.h"
#include "plot/panel.h"
#include "plot/timeline.h"

#include <math.h>

static char *value(const Sight *sight)
{
    Row row;
    if (!sight_reading(sight, &row) || !row.tested || !sight_tests(sight))
        return NULL;
    return timeline_value(sight, &row, "train %s test %s", number_percent(row.train_accuracy).text,
                          number_percent(row.test_accuracy).text);
}

static void draw(const Sight *sight, Rect area)
{
    Model model = sight->facts->model;
    if (!sight_tests(sight)) {
        panel_say(sight, area, ROLE_FAINT,
                  "Nothing to test on. Type :set holdout 32 to keep the file's last 32 patterns "
                  "back.");
        return;
    }
    g_autoptr(Chart) chart = timeline_new(sight, (Axis){0, 1, .ticks = TICKS_PERCENT});
    if (model.a.num == 0)
        timeline_add_moment(chart, sight, pow((double)model.n, model.m - 1), "theory: n^(m−1)");
    else if (!model_strict(model) && timeline_detailed(sight, area))
        timeline_add_moment(chart, sight, (double)theory_bound(model), "bound B.79:");
    timeline_add_pins(chart, sight, measure_test);
    timeline_add(chart, sight, measure_train, ROLE_TRAIN, "train")->mark = MARK_SQUARE;
    timeline_add(chart, sight, measure_test, ROLE_TEST, "test");
    timeline_draw(chart, sight, area);
}

const Panel panel_accuracy = {
    .name = "accuracy",
    .part = PART_CURVE,
    .title = "accuracy",
    .value = value,
    .draw = draw,
    .explanation.shows =
        "The familiar grokking plot, with examples in place of epochs. The memory gets a word "
        "right if the word is stable: flipping any one bit fails to lower the energy.\n"
        "Train accuracy asks that of examples it was shown. Test accuracy asks it of a fixed set "
        "of codewords it has never seen, or of patterns held out of a file. The gap between the "
        "two is memorization, and it closes when the rules are learned.",
    .explanation.formula = "accuracy = share of words σ with E(σ, bit i flipped) ≥ E(σ) for all i\n"
                           "E(σ) = −Σ φ(T)·σ_i·σ_j·…·σ_l over all m-tuples of bits  (Eq. 5)",
    .explanation.symbols = "σ\ta word, with bit 0 written +1 and bit 1 written −1\n"
                           "T\tthe average over the examples of that product of bits (Eq. 2)\n"
                           "φ\tthe threshold: zero unless |T| is above a (Eq. 4)",
};
