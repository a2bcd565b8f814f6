#include "plot/cells.h"

#include "plot/digits.h"
#include "plot/spelling.h"

#include <math.h>

#define assert_shows(cells, wanted)                                                                \
    do {                                                                                           \
        g_autofree char *shown = cells_text(cells);                                                \
        g_assert_cmpstr(shown, ==, wanted);                                                        \
    } while (0)

static void test_alignment_and_clipping(void)
{
    g_autoptr(Cells) cells = cells_new(7, 4, GLYPHS_BRAILLE);
    Canvas *canvas = cells_canvas(cells);
    g_assert_cmpint(canvas_text(canvas, -1, 0, ALIGN_LEFT, ROLE_TEXT, "abcdefghi"), ==, 9);
    canvas_text(canvas, 3, 1, ALIGN_CENTRE, ROLE_JUNK, "xyz");
    canvas_text(canvas, 7, 2, ALIGN_RIGHT, ROLE_TEXT, "end");
    canvas_clip(canvas, (Rect){1, 0, 4, 9});
    canvas_narrow(canvas, (Rect){3, 3, 9, 9});
    canvas_text(canvas, 0, 3, ALIGN_LEFT, ROLE_TEXT, "0123456");
    assert_shows(cells, "bcdefgh\n  xyz\n    end\n   34\n");
    g_assert_cmpint(cells_at(cells, 3, 1).role, ==, ROLE_JUNK);
}

static void test_wide_and_combining(void)
{
    g_autoptr(Cells) cells = cells_new(5, 4, GLYPHS_BRAILLE);
    Canvas *canvas = cells_canvas(cells);
    g_assert_cmpint(canvas_text(canvas, 0, 0, ALIGN_LEFT, ROLE_TEXT, "k̂=符"), ==, 4);
    canvas_text(canvas, 0, 1, ALIGN_LEFT, ROLE_TEXT, "符号語");
    canvas_text(canvas, 0, 2, ALIGN_LEFT, ROLE_TEXT, "符号");
    canvas_text(canvas, 1, 2, ALIGN_LEFT, ROLE_TEXT, "ab");
    canvas_text(canvas, 0, 3, ALIGN_LEFT, ROLE_TEXT, "符号");
    canvas_text(canvas, 1, 3, ALIGN_LEFT, ROLE_TEXT, "語");
    assert_shows(cells, "k̂=符\n符号\n ab\n 語\n");
}

static void test_spelling(void)
{
    static const char *const cases[][2] = {
        {"k̂ → 2⁸⁴", "k^ -> 2^84"},
        {"2.8×10⁻⁹", "2.8x10^-9"},
        {"log₂n ≥ é", "log2n >= e"},
        {"\033[2J\xff", "\\x1b[2J\\xff"},
        {"符", "?"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *spelled = spell(cases[i][0], true);
        g_assert_cmpstr(spelled, ==, cases[i][1]);
    }
}

static void test_wrapping(void)
{
    g_autoptr(Cells) cells = cells_new(8, 6, GLYPHS_BRAILLE);
    Canvas *canvas = cells_canvas(cells);
    const char *text = "one two three\nabcdefghijk";
    g_assert_cmpint(canvas_paragraph(canvas, (Rect){0, 0, 8, 4}, ROLE_TEXT, text), ==, 4);
    g_assert_cmpint(canvas_paragraph(canvas, (Rect){0, 4, 8, 1}, ROLE_TEXT, text), ==, 4);
    g_assert_cmpint(canvas_text_within(canvas, 0, 5, 4, ROLE_TEXT, "lengthy"), ==, 4);
    assert_shows(cells, "one two\nthree\nabcdefgh\nijk\none two…\nlen…\n");
}

static void test_rules_join(void)
{
    g_autoptr(Cells) cells = cells_new(5, 5, GLYPHS_BRAILLE);
    Canvas *canvas = cells_canvas(cells);
    canvas_frame(canvas, canvas_bounds(canvas), ROLE_FRAME);
    canvas_rule(canvas, (Rect){0, 2, 5, 1}, ROLE_FRAME, STROKE_SOLID);
    canvas_rule(canvas, (Rect){2, 0, 1, 3}, ROLE_FRAME, STROKE_SOLID);
    assert_shows(cells, "╭─┬─╮\n│ │ │\n├─┴─┤\n│   │\n╰───╯\n");
}

static void test_lines_in_each_glyph_set(void)
{
    static const char *const wanted[] = {
        [GLYPHS_BRAILLE] = "⢣ ⠉⠉\n ⢣\n",
        [GLYPHS_BLOCK] = "█ ▀▀\n █\n",
        [GLYPHS_ASCII] = "\\ ''\n \\\n",
    };
    for (Glyphs glyphs = GLYPHS_BRAILLE; glyphs <= GLYPHS_ASCII; glyphs++) {
        g_autoptr(Cells) cells = cells_new(4, 2, glyphs);
        Canvas *canvas = cells_canvas(cells);
        canvas_line(canvas, (Point){0.1, 0.1}, (Point){1.9, 1.9}, ROLE_DATA, STROKE_SOLID);
        canvas_line(canvas, (Point){2.1, 0.1}, (Point){1e300, 0.1}, ROLE_DATA, STROKE_SOLID);
        canvas_line(canvas, (Point){NAN, 1}, (Point){3, 1}, ROLE_DATA, STROKE_SOLID);
        canvas_mark(canvas, (Point){INFINITY, 1}, MARK_DISC, ROLE_DATA);
        assert_shows(cells, wanted[glyphs]);
    }
}

static void test_fills(void)
{
    g_autoptr(Cells) cells = cells_new(4, 3, GLYPHS_BRAILLE);
    Canvas *canvas = cells_canvas(cells);
    canvas_fill(canvas, (Point){0, 2}, (Point){1, 0.75}, ROLE_DATA);
    canvas_fill(canvas, (Point){1, 0}, (Point){3, 0.5}, ROLE_TRUE);
    canvas_fill(canvas, (Point){2, 0.5}, (Point){4, 1}, ROLE_JUNK);
    canvas_fill(canvas, (Point){0, 2}, (Point){2.5, 3}, ROLE_DATA);
    assert_shows(cells, "▂▀█▄\n█\n██▌\n");
    Cell shared = cells_at(cells, 2, 0);
    g_assert_cmpuint(shared.glyph, ==, g_utf8_get_char("▄"));
    g_assert_true(shared.role == ROLE_JUNK && shared.behind == ROLE_TRUE);
}

static void test_targets(void)
{
    g_autoptr(Cells) cells = cells_new(10, 2, GLYPHS_ASCII);
    Canvas *canvas = cells_canvas(cells);
    canvas_target(canvas, (Rect){0, 0, 10, 1}, "under");
    canvas_clip(canvas, (Rect){0, 0, 5, 2});
    canvas_target(canvas, (Rect){3, 0, 4, 1}, "goto %d", 7);
    g_assert_cmpstr(cells_target(cells, 4, 0), ==, "goto 7");
    g_assert_cmpstr(cells_target(cells, 5, 0), ==, "under");
    g_assert_null(cells_target(cells, 4, 1));
}

static void test_large_digits(void)
{
    g_autoptr(Cells) cells = cells_new(12, DIGITS_HEIGHT, GLYPHS_BRAILLE);
    g_assert_cmpint(digits_draw(cells_canvas(cells), 0, 0, ALIGN_LEFT, ROLE_TEXT, 1, "20⁷"), ==, 9);
    assert_shows(cells, "▀▀█ █▀█ 7\n█▀▀ █ █\n▀▀▀ ▀▀▀\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/cells/alignment-and-clipping", test_alignment_and_clipping);
    g_test_add_func("/cells/wide-and-combining", test_wide_and_combining);
    g_test_add_func("/cells/spelling", test_spelling);
    g_test_add_func("/cells/wrapping", test_wrapping);
    g_test_add_func("/cells/rules-join", test_rules_join);
    g_test_add_func("/cells/lines-in-each-glyph-set", test_lines_in_each_glyph_set);
    g_test_add_func("/cells/fills", test_fills);
    g_test_add_func("/cells/targets", test_targets);
    g_test_add_func("/cells/large-digits", test_large_digits);
    return g_test_run();
}
