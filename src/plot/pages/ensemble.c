/* The Ensemble view: many runs at once, with this one drawn over them. Its four panels differ
 * only in what they read, so they sit here together. */
#include "plot/bubbles.h"
#include "plot/caption.h"
#include "plot/page.h"
#include "plot/timeline.h"

#include <math.h>

static const GPtrArray *trials_of(const Sight *sight)
{
    return snapshot_part(sight->snapshot, PART_ENSEMBLE);
}

static char *value(const Sight *sight)
{
    size_t done = trials_of(sight)->len;
    if (done < sight->scene->trials)
        return g_strdup_printf("%zu of %zu runs", done, sight->scene->trials);
    return g_strdup_printf("%zu run%s", done, plural(done));
}

/* Which of the trials' values of P is the last that the time cursor has reached, or the first. */
static size_t present(const Sight *sight)
{
    const Trial *first = trials_of(sight)->pdata[0];
    size_t i = 0;
    while (i + 1 < first->count && first->rows[i + 1].P <= sight->scene->P)
        i++;
    return i;
}

/* Trial 1 is the run on the screen, so it is shown only as far as the time cursor. */
static void finish(Chart *chart, const Sight *sight, Reading reading, Rect area)
{
    const Trial *first = trials_of(sight)->pdata[0];
    if (reading != NULL) {
        Series *past = chart_series_behind(chart, SERIES_LINE, ROLE_ACCENT);
        for (size_t i = 0; timeline_detailed(sight, area) && i <= present(sight); i++)
            series_add(past, (double)first->rows[i].P, reading(first, i));
        Series *now = chart_series(chart, SERIES_MARKS, ROLE_ACCENT, "this run");
        now->mark = MARK_DIAMOND;
        series_add(now, (double)first->rows[present(sight)].P, reading(first, present(sight)));
    }
    chart_style(chart, (ChartStyle){.heavy = sight->scene->presenter});
    Plot plot = chart_draw(chart, sight->canvas, area);
    plot_targets(&plot, sight->canvas, "goto", 1, sight->facts->most);
    chart_free(chart);
}

static size_t levels(Rect area)
{
    return 2 * (size_t)area.height;
}

static void draw_dimensions(const Sight *sight, Rect area)
{
    finish(bubbles_of_dimension(trials_of(sight), sight_k(sight), levels(area),
                                timeline_detailed(sight, area)),
           sight, reading_k_hat, area);
}

static void draw_fraction(const Sight *sight, Reading reading, Rect area)
{
    finish(bubbles_of_fraction(trials_of(sight), reading, NULL, sight_k(sight), levels(area),
                               timeline_detailed(sight, area)),
           sight, reading, area);
}

static void draw_flipped(const Sight *sight, Rect area)
{
    draw_fraction(sight, reading_f_flip, area);
}

static void draw_novelty(const Sight *sight, Rect area)
{
    draw_fraction(sight, reading_f_new, area);
}

static void draw_verdicts(const Sight *sight, Rect area)
{
    finish(bubbles_of_verdicts(trials_of(sight), sight_knows(sight)), sight, NULL, area);
}

#define BUBBLES "A bubble's area is the share of runs that gave that value. "

static const Panel panel_dimensions = {
    .name = "dimensions",
    .part = PART_ENSEMBLE,
    .title = "dimension k̂",
    .value = value,
    .draw = draw_dimensions,
    .explanation.shows = "The same code, taught many times with different examples. " BUBBLES
                         "One large bubble means that chance has no say; a column of small ones "
                         "marks the few examples in which the runs leap.",
    .explanation.formula = "memorizing: k̂ = P, or P − 1 for odd m  (Eq. B.102)\n"
                           "after the leap: k̂ = k − junk  (Eq. B.93)",
    .explanation.symbols = "k̂\tthe memory accepts 2^k̂ words\n"
                           "k\tthe true code has 2^k words",
};

static const Panel panel_flipped = {
    .name = "flipped",
    .part = PART_ENSEMBLE,
    .title = "f_flip: how far it moved",
    .draw = draw_flipped,
    .explanation.shows = "Each run starts a descent at a codeword that it never saw. " BUBBLES
                         "Near a half, the memory threw the word away. At zero it kept it: the "
                         "memory generalizes.",
    .explanation.formula = "f_flip = distance(start, end) / n  (Eq. 24)",
    .explanation.symbols = "distance\tthe number of bits that differ",
};

static const Panel panel_novelty = {
    .name = "novelty",
    .part = PART_ENSEMBLE,
    .title = "f_new: how new it is",
    .draw = draw_novelty,
    .explanation.shows = "How far the same descents end from the nearest example. " BUBBLES
                         "Zero is plain memorizing. Where both this and f_flip are large, the "
                         "descent found neither an example nor its own start.",
    .explanation.formula = "f_new = least distance(example, end) / n  (Eq. 23)",
    .explanation.symbols = "example\tany training pattern, or for even m its negative",
};

static const Panel panel_verdicts = {
    .name = "verdicts",
    .part = PART_ENSEMBLE,
    .title = "where descents end",
    .draw = draw_verdicts,
    .explanation.shows =
        "The share of runs with each verdict. Between falling into examples and staying at the "
        "start lies a glassy window, where junk and true checks pull against each other and "
        "descents get stuck.",
    .explanation.formula = "share = runs with that verdict / all runs",
    .explanation.symbols = "a sum\tthe XOR of several examples\n"
                           "a mixture\tthe majority of three examples\n"
                           "stuck\tno single flip helps, yet it is none of these",
};

static void layout(const Sight *sight, Rect area, Layout *layout)
{
    const Panel *lead = model_strict(sight->facts->model) ? &panel_dimensions : &panel_verdicts;
    const Panel *other = lead == &panel_verdicts ? &panel_dimensions : &panel_verdicts;
    if (area.width < 64) {
        layout_column(layout, area.height >= 16 ? PANELS(lead, &panel_flipped) : PANELS(lead),
                      area);
    } else if (area.height < 16 || sight->scene->presenter) {
        layout_row(layout, PANELS(lead, &panel_flipped), area);
    } else {
        Rect left = rect_cut_left(&area, area.width / 2);
        layout_column(layout, area.height >= 30 ? PANELS(lead, other) : PANELS(lead), left);
        layout_column(layout, PANELS(&panel_flipped, &panel_novelty), area);
    }
}

static char *caption(const Sight *sight)
{
    GString *text = g_string_new(NULL);
    const GPtrArray *trials = trials_of(sight);
    if (trials == NULL) {
        caption_add(text,
                    "The same settings are being run many times, each with its own examples.");
        return g_string_free(text, false);
    }
    const Trial *first = trials->pdata[0];
    size_t i = present(sight);
    double low = NAN;
    double high = NAN;
    size_t returned = 0;
    for (guint t = 0; t < trials->len; t++) {
        const Trial *trial = trials->pdata[t];
        low = fmin(low, reading_k_hat(trial, i));
        high = fmax(high, reading_k_hat(trial, i));
        returned += trial->endings[i].known && trial->endings[i].verdict == VERDICT_RETURNED;
    }
    g_autofree char *spread = low == high
                                  ? g_strdup_printf("is %s in all", number_compact(low).text)
                                  : g_strdup_printf("runs from %s to %s", number_compact(low).text,
                                                    number_compact(high).text);
    caption_add(text, "Of %u run%s at P=%s, %zu end where they started, and k̂ %s.", trials->len,
                plural(trials->len), number_exact(first->rows[i].P).text, returned, spread);
    if (!sight_tests(sight) && sight->scene->settings.start == NULL)
        caption_add(text, "With no holdout, they start from seen examples.");
    if (i + 1 == first->count && first->rows[i].P < sight->scene->P)
        caption_add(text, "The runs stop at that P, where theory expects the junk to be gone.");
    caption_add(text, "Each run has its own examples; a bigger bubble is a bigger share of them.");
    return g_string_free(text, false);
}

const Page page_ensemble = {
    PANELS(&panel_dimensions, &panel_flipped, &panel_novelty, &panel_verdicts),
    layout,
    caption,
};
