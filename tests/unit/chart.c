#include "plot/chart.h"

#include "plot/cells.h"
#include "plot/picture.h"
#include "reference/reference.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define assert_reads(number, wanted)                                                               \
    do {                                                                                           \
        Number got = number;                                                                       \
        g_assert_cmpstr(got.text, ==, wanted);                                                     \
    } while (0)

static void test_numbers(void)
{
    static const struct {
        double value;
        const char *text;
    } cases[] = {{0, "0"},        {2829, "2,829"},      {-99999, "-99,999"}, {142300, "142k"},
                 {999600, "1M"},  {1.44e6, "1.4M"},     {2.83e9, "2.8×10⁹"}, {9.97e11, "10¹²"},
                 {12.54, "12.5"}, {-0.0125, "-0.0125"}, {3e-7, "3×10⁻⁷"},    {NAN, "?"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_reads(number_compact(cases[i].value), cases[i].text);
    assert_reads(number_exact((Count)1 << 126),
                 "85,070,591,730,234,615,865,843,651,857,942,052,864");
    assert_reads(number_count(COUNT_UNKNOWN), "?");
    assert_reads(number_fixed(-0.001, 2), "0.00");
    assert_reads(number_percent(31.0 / 32), "97%");
    assert_reads(number_percent(0.99999), "99.9%");
    assert_reads(number_percent(1e-6), "<0.1%");
    assert_reads(number_power(2, 84), "2⁸⁴");
    assert_reads(number_seconds(0.0004), "0.4 ms");
    assert_reads(number_seconds(180), "3 min");
}

static void check_ticks(Axis axis, double gap, const char *wanted)
{
    Ticks ticks = axis_ticks(&axis, gap);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < ticks.count; i++)
        g_string_append_printf(text, "%s%s", i > 0 ? " " : "", ticks.labels[i].text);
    g_assert_cmpstr(text->str, ==, wanted);
}

static void test_round_ticks(void)
{
    check_ticks((Axis){.max = 128}, 0.3, "0 50 100");
    check_ticks((Axis){.max = 3, .ticks = TICKS_WHOLE}, 0.1, "0 1 2 3");
    check_ticks((Axis){.max = 1, .ticks = TICKS_PERCENT}, 0.2, "0% 25% 50% 75% 100%");
    check_ticks((Axis){.min = 1, .max = 100, .scale = SCALE_LOG}, 0.1, "1 2 5 10 20 50 100");
    check_ticks((Axis){.max = 1e38, .scale = SCALE_LOG_ZERO}, 0.2, "0 1 10¹⁰ 10²⁰ 10³⁰");
    check_ticks((Axis){.min = -2000020, .max = -2e6}, 0.5, "-2,000,020 -2,000,010 -2,000,000");
}

static Axis random_axis(Rng *rng)
{
    Axis axis = {.scale = (Scale)rng_below(rng, 3), .ticks = (TickStyle)rng_below(rng, 2)};
    double size = pow(10, 38 * pow(rng_unit(rng), 4));
    double low = axis.scale == SCALE_LINEAR ? (rng_unit(rng) - 0.7) * size : size * rng_unit(rng);
    axis_fit(&axis, low, low + size * rng_unit(rng));
    return axis;
}

static void test_ticks_never_collide(void)
{
    Rng rng = reference_rng(1);
    for (int trial = 0; trial < 5000; trial++) {
        Axis axis = random_axis(&rng);
        double gap = 0.03 + 0.9 * rng_unit(&rng);
        Ticks ticks = axis_ticks(&axis, gap);
        g_assert_cmpuint(ticks.count, >=, gap < 0.2 ? 2 : 1);
        for (size_t i = 0; i < ticks.count; i++) {
            double at = axis_fraction(&axis, ticks.values[i]);
            g_assert_cmpfloat_with_epsilon(at, 0.5, 0.5 + 1e-6);
            g_assert_cmpfloat_with_epsilon(axis_fraction(&axis, axis_value(&axis, at)), at, 1e-6);
            if (i == 0)
                continue;
            double least = axis.scale == SCALE_LOG_ZERO && i == 1 ? 0.6 * gap : gap;
            g_assert_cmpfloat(at - axis_fraction(&axis, ticks.values[i - 1]), >, least - 1e-6);
            g_assert_cmpstr(ticks.labels[i].text, !=, ticks.labels[i - 1].text);
        }
    }
}

static Chart *learning_chart(bool labelled)
{
    Chart *chart = chart_new((Axis){.max = 40, .ticks = TICKS_WHOLE, .label = "examples P"},
                             (Axis){.max = 140, .label = "dimension"});
    Series *theory = chart_series(chart, SERIES_LINE, ROLE_THEORY, labelled ? "memorizing" : NULL);
    Series *data = chart_series(chart, SERIES_LINE, ROLE_DATA, labelled ? "learned" : NULL);
    for (int P = 1; P <= 40; P++) {
        series_add(theory, P, P);
        series_add(data, P, P + (128 - P) / (1 + exp(27 - P)));
    }
    chart_level(chart, 128, ROLE_TRUE, labelled ? "true k" : NULL);
    chart_moment(chart, 25, ROLE_THEORY, labelled ? "P*" : NULL);
    return chart;
}

static Cells *drawn(const Chart *chart, int width, int height, Plot *plot)
{
    Cells *cells = cells_new(width, height, GLYPHS_BRAILLE);
    *plot = chart_draw(chart, cells_canvas(cells), (Rect){0, 0, width, height});
    return cells;
}

static void test_labels_keep_clear(void)
{
    g_autoptr(Chart) bare = learning_chart(false);
    g_autoptr(Chart) named = learning_chart(true);
    for (int height = 7; height < 40; height += 3) {
        for (int width = 38; width < 120; width += 7) {
            Plot plot;
            g_autoptr(Cells) before = drawn(bare, width, height, &plot);
            g_autoptr(Cells) after = drawn(named, width, height, &plot);
            g_autofree char *text = cells_text(after);
            g_assert_true(strstr(text, "memorizing") && strstr(text, "learned") &&
                          strstr(text, "true k") && strstr(text, "P*"));
            for (int i = 0; i < width * height; i++) {
                Cell cell = cells_at(before, i % width, i / width);
                if (cell.role == ROLE_DATA)
                    g_assert_cmpuint(cells_at(after, i % width, i / width).glyph, ==, cell.glyph);
            }
        }
    }
}

static void test_gaps_and_targets(void)
{
    g_autoptr(Chart) chart =
        chart_new((Axis){.max = 10}, (Axis){.max = 1e6, .scale = SCALE_LOG_ZERO});
    Series *series = chart_series(chart, SERIES_LINE, ROLE_DATA, NULL);
    for (int x = 0; x <= 10; x++)
        series_add(series, x, x == 5 ? NAN : 0);
    Plot plot;
    g_autoptr(Cells) cells = drawn(chart, 60, 10, &plot);
    plot_targets(&plot, cells_canvas(cells), "goto", 1, 8);
    for (int x = 0; x <= 10; x++) {
        Point place = plot_place(&plot, (Point){x, 0});
        g_autofree char *command = g_strdup_printf("goto %d", CLAMP(x, 1, 8));
        g_assert_cmpint((int)place.y, ==, plot.area.y + plot.area.height - 1);
        g_assert_true((cells_at(cells, (int)place.x, (int)place.y).role == ROLE_DATA) == (x != 5));
        g_assert_cmpstr(cells_target(cells, (int)place.x, 0), ==, command);
    }
}

static void test_close_moments_keep_their_sides(void)
{
    g_autoptr(Chart) chart = chart_new((Axis){.max = 37}, (Axis){.max = 1});
    chart_moment(chart, 20, ROLE_THEORY, "early");
    chart_moment(chart, 21, ROLE_THEORY, "late");
    Plot plot;
    g_autoptr(Cells) cells = drawn(chart, 42, 8, &plot);
    g_autofree char *text = cells_text(cells);
    g_assert_nonnull(strstr(text, "early ╎"));
    g_assert_nonnull(strstr(text, "╎ late"));
}

static void test_bars_meet(void)
{
    for (int bars = 20; bars < 60; bars++) {
        g_autoptr(Chart) chart = chart_new((Axis){.min = -1, .max = 1}, (Axis){.max = 1});
        Series *series = chart_series(chart, SERIES_BARS, ROLE_JUNK, NULL);
        series->bar_width = 2.0 / bars;
        for (int i = 0; i <= bars; i++)
            series_add(series, -1 + i * series->bar_width, 1);
        for (int width = 40; width < 62; width++) {
            Plot plot;
            g_autoptr(Cells) cells = drawn(chart, width, 5, &plot);
            for (int x = plot.area.x + 1; x < width - 1; x++)
                g_assert_cmpint(cells_at(cells, x, 2).role, ==, ROLE_JUNK);
        }
    }
}

static Chart *wild_chart(Rng *rng)
{
    static const double odd[] = {NAN, INFINITY, -INFINITY, 0, -1, 1e38, 1e300, 1e-300};
    Axis x = random_axis(rng);
    Axis y = random_axis(rng);
    Chart *chart = chart_new(x, rng_below(rng, 2) ? y : (Axis){.scale = y.scale, .label = "y"});
    chart_style(chart, (ChartStyle){rng_below(rng, 2), rng_below(rng, 2)});
    for (SeriesKind kind = SERIES_LINE; kind <= SERIES_BUBBLES; kind++) {
        Series *series = chart_series(chart, kind, ROLE_DATA, "a series");
        series->tipped = true;
        for (size_t count = rng_below(rng, 12); count > 0; count--) {
            double at = axis_value(&x, 1.4 * rng_unit(rng) - 0.2);
            double value = axis_value(&y, 1.4 * rng_unit(rng) - 0.2);
            series_add(series, rng_below(rng, 8) ? at : odd[rng_below(rng, G_N_ELEMENTS(odd))],
                       rng_below(rng, 8) ? value : odd[rng_below(rng, G_N_ELEMENTS(odd))]);
        }
    }
    chart_cursor(chart, axis_value(&x, rng_unit(rng)), "cursor");
    chart_level(chart, odd[rng_below(rng, G_N_ELEMENTS(odd))], ROLE_TRUE, "level");
    chart_note(chart, (Point){x.max, y.max}, ROLE_TEXT, "note");
    return chart;
}

static void test_stays_inside_at_any_size(void)
{
    Rng rng = reference_rng(2);
    for (int trial = 0; trial < 1500; trial++) {
        g_autoptr(Chart) chart = wild_chart(&rng);
        g_autoptr(Cells) cells = cells_new(54, 24, (Glyphs)(1 + trial % 3));
        Rect rect = {2, 2, (int)rng_below(&rng, 51), (int)rng_below(&rng, 21)};
        chart_draw(chart, cells_canvas(cells), rect);
        canvas_clear(cells_canvas(cells), rect);
        g_autofree char *text = cells_text(cells);
        g_assert_cmpuint(strlen(text), ==, 24);
    }
}

static void paint(Canvas *canvas, Rect area, const void *chart)
{
    chart_draw(chart, canvas, area);
}

static GBytes *picture_bytes(const Chart *chart, const char *name, GError **error)
{
    char *bytes = NULL;
    size_t count = 0;
    FILE *out = open_memstream(&bytes, &count);
    picture_write(&(Picture){50, 15, "grokscope -n 80", paint, chart}, name, out, error);
    fclose(out);
    return g_bytes_new_with_free_func(bytes, count, free, bytes);
}

static void test_pictures(void)
{
    static const char *const formats[][2] = {
        {"a.png", "\x89PNG"}, {"a.svg", "<?xml"}, {"A.PDF", "%PDF"}};
    g_autoptr(Chart) named = learning_chart(true);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GBytes) first = picture_bytes(named, formats[i][0], &error);
        g_assert_true(picture_named(formats[i][0]));
#ifdef HAVE_CAIRO
        g_autoptr(Chart) bare = learning_chart(false);
        g_autoptr(GBytes) other = picture_bytes(bare, formats[i][0], NULL);
        g_autoptr(GBytes) again = picture_bytes(named, formats[i][0], NULL);
        g_assert_no_error(error);
        g_assert_true(g_str_has_prefix(g_bytes_get_data(first, NULL), formats[i][1]));
        /* Cairo numbers a process's SVG surfaces, so only two runs of it write the same file. */
        g_assert_true(g_bytes_equal(first, again) || g_str_has_suffix(formats[i][0], ".svg"));
        g_assert_false(g_bytes_equal(first, other));
#else
        g_assert_error(error, GROK_ERROR, GROK_ERROR_INPUT);
#endif
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/chart/numbers", test_numbers);
    g_test_add_func("/chart/round-ticks", test_round_ticks);
    g_test_add_func("/chart/ticks-never-collide", test_ticks_never_collide);
    g_test_add_func("/chart/labels-keep-clear", test_labels_keep_clear);
    g_test_add_func("/chart/gaps-and-targets", test_gaps_and_targets);
    g_test_add_func("/chart/close-moments-keep-their-sides", test_close_moments_keep_their_sides);
    g_test_add_func("/chart/bars-meet", test_bars_meet);
    g_test_add_func("/chart/stays-inside-at-any-size", test_stays_inside_at_any_size);
    g_test_add_func("/chart/pictures", test_pictures);
    return g_test_run();
}
