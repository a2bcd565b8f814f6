/* k̂ against P: the crawl along the memorizing line, and the leap to k. */
#include "core/theory.h"
#include "plot/panel.h"
#include "plot/timeline.h"

#include <math.h>
#include <string.h>

static char *value(const Sight *sight)
{
    Row row;
    if (!sight_reading(sight, &row))
        return NULL;
    Number k_hat =
        number_exact(row.learned.k_hat == SIZE_UNKNOWN ? COUNT_UNKNOWN : row.learned.k_hat);
    if (!sight_knows(sight))
        return timeline_value(sight, &row, "%s", k_hat.text);
    bool above = row.learned.k_hat != SIZE_UNKNOWN && row.learned.k_hat > sight_k(sight);
    return timeline_value(sight, &row, above ? "%s, above %s" : "%s of %s", k_hat.text,
                          number_exact(sight_k(sight)).text);
}

/* Without k, the axis grows with the curve and gives nothing away. */
static Axis dimension_axis(const Sight *sight)
{
    Axis axis = {.ticks = TICKS_WHOLE};
    double peak = timeline_peak(sight, measure_k_hat);
    if (sight_knows(sight))
        axis.max = fmax(1, fmax(peak, (double)sight_k(sight)));
    else
        axis_fit(&axis, 0, fmax(peak, (double)MIN(sight->facts->model.n, sight->facts->horizon)));
    return axis;
}

/* The estimate for this size and the asymptotic one; when they are close, one label names both. */
static void add_transitions(Chart *chart, const Sight *sight, bool detailed)
{
    Model model = sight->facts->model;
    double finite = sight_knows(sight) ? (double)theory_transition(model, sight_k(sight)) : 0;
    double asymptotic = model_strict(model) ? theory_asymptotic_transition(model) : 0;
    if (finite > 0 && fabs(finite - asymptotic) < timeline_axis(sight).max / 8) {
        g_autofree char *label = g_strdup_printf(
            "theory: leap at %.0f (large n: P* = %.0f)\nleap: theory %.0f, P* %.0f\ntheory %.0f",
            finite, asymptotic, finite, asymptotic, finite);
        chart_moment(chart, finite, ROLE_THEORY, label + (detailed ? 0 : strcspn(label, "\n") + 1));
        if (detailed)
            chart_moment(chart, asymptotic, ROLE_THEORY, NULL);
        return;
    }
    timeline_add_moment(chart, sight, finite, detailed ? "theory: k̂ leaps at" : "leap: theory");
    timeline_add_moment(chart, sight, asymptotic, detailed ? "theory, large n: P* =" : "theory P*");
}

static void add_theory(Chart *chart, const Sight *sight, bool detailed)
{
    if (model_strict(sight->facts->model))
        timeline_add_theory(chart, sight, theory_memorized, "memorizing");
    if (sight_knows(sight))
        chart_level(chart, (double)sight_k(sight), ROLE_TRUE, "true k");
    add_transitions(chart, sight, detailed);
}

static void draw(const Sight *sight, Rect area)
{
    g_autoptr(Chart) chart = timeline_new(sight, dimension_axis(sight));
    add_theory(chart, sight, timeline_detailed(sight, area));
    timeline_add_pins(chart, sight, measure_k_hat);
    timeline_add(chart, sight, measure_k_hat, ROLE_DATA, NULL);
    timeline_draw(chart, sight, area);
}

const Panel panel_dimension = {
    .name = "dimension",
    .part = PART_CURVE,
    .title = "dimension k̂",
    .value = value,
    .draw = draw,
    .explanation.shows =
        "How much the memory accepts. It keeps every check (a rule: \"these bits sum to an even "
        "number\", or odd) that all its examples obey, and 2^k̂ words obey all of those.\n"
        "While it memorizes, an example adds one dimension: only the examples and their sums "
        "pass. When the junk checks run out, k̂ leaps to k, and words it never saw pass too. Below "
        "a→1, k̂ is only a rank, and test accuracy says more.",
    .explanation.formula = "k̂ = n − rank of the surviving checks  (Eq. 18)\n"
                           "P* = (m−1)·log₂n  (Eq. 19)",
    .explanation.symbols =
        "n, m\tbits in a word; most bits in a check\n"
        "k\tthe true code has 2^k words, its codewords\n"
        "P*\twhere theory puts the leap for very large n\n"
        "theory\tthe same for this n: expected junk falls below k − P (Eq. B.93)",
};
