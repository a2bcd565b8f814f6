/* The Learning view: the large charts, the histogram of T and the examples. */
#include "io/number.h"
#include "plot/caption.h"
#include "plot/page.h"

static void layout(const Sight *sight, Rect area, Layout *layout)
{
    bool strict = model_strict(sight->facts->model), tests = sight_tests(sight);
    const Panel *lead = strict || !tests ? &panel_dimension : &panel_accuracy;
    const Panel *other = strict && tests ? &panel_accuracy : &panel_junk;
    const Panel *third = strict ? &panel_junk : &panel_dimension;
    const Panel *companion = strict ? other : &panel_histogram;
    if (area.width < 64) {
        layout_column(layout, area.height >= 16 ? PANELS(lead, companion) : PANELS(lead), area);
    } else if (area.height < 16 || sight->scene->presenter) {
        layout_row(layout, PANELS(lead, companion), area);
    } else if (area.height < 30) {
        layout_row(layout, PANELS(lead, other), rect_cut_top(&area, (area.height + 1) / 2));
        layout_row(layout, PANELS(&panel_histogram, &panel_examples), area);
    } else {
        Rect left = rect_cut_left(&area, area.width * 11 / 20);
        layout_place(layout, lead, rect_cut_top(&left, left.height - left.height / 3));
        layout_column(
            layout,
            tests ? PANELS(other, third, &panel_histogram) : PANELS(other, &panel_histogram), area);
        layout_place(layout, &panel_examples, left);
    }
}

/* Every digit of the row under the cursor. */
static void add_reading(GString *text, const Row *row)
{
    caption_add(text, "At P=%s: %s", number_exact(row->P).text, phase_name(row->phase));
    if (row->learned.k_hat != SIZE_UNKNOWN)
        g_string_append_printf(text, ", k̂=%zu", row->learned.k_hat);
    g_string_append_printf(text, ", %s checks survive", number_exact(row->learned.couplings).text);
    if (row->junk != COUNT_UNKNOWN)
        g_string_append_printf(text, " (%s true, %s junk)", number_exact(row->true_count).text,
                               number_exact(row->junk).text);
    if (row->tested)
        g_string_append_printf(text, ", train %s, test %s",
                               number_percent(row->train_accuracy).text,
                               number_percent(row->test_accuracy).text);
    g_string_append(text, ".");
}

static char *caption(const Sight *sight)
{
    GString *text = g_string_new(NULL);
    Row row;
    caption_add_wait(text, sight);
    if (sight->scene->cursor != 0 && sight_reading(sight, &row))
        add_reading(text, &row);
    else
        caption_add_learning(text, sight);
    return g_string_free(text, false);
}

const Page page_learning = {
    PANELS(&panel_dimension, &panel_accuracy, &panel_histogram, &panel_examples, &panel_junk),
    layout,
    caption,
};
