/* The views, drawn on cells from real runs. With `-m slow`, the layouts are tried at every size. */
#include "plot/screen.h"

#include "app/player.h"
#include "app/views.h"
#include "plot/cells.h"
#include "plot/tanner.h"
#include "reference/reference.h"

#include <glib/gstdio.h>
#include <locale.h>

/* Runs command lines, split by semicolons, each on a finished snapshot. */
static void command(Player *player, const char *lines)
{
    g_auto(GStrv) each = g_strsplit(lines, ";", -1);
    for (char **line = each; *line != NULL; line++) {
        Request request;
        g_autofree char *text = NULL;
        g_autoptr(GError) error = NULL;
        player_command(player, *line, &request, &text, &error);
        g_assert_no_error(error);
        player_settle(player, -1);
        player_update(player);
    }
}

static Player *play(const char *lines)
{
    Settings settings = settings_default();
    Scene scene = scene_new(&settings);
    Player *player = player_new(&scene, NULL);
    player_settle(player, -1);
    command(player, lines);
    command(player, "step end");
    return player;
}

static Cells *draw(const Player *player, const Scene *scene, int width, int height, Glyphs glyphs)
{
    Cells *cells = cells_new(width, height, glyphs);
    screen_draw(cells_canvas(cells), (Rect){0, 0, width, height}, scene, player_snapshot(player));
    return cells;
}

static char *screen(const Player *player, int width, int height)
{
    g_autoptr(Cells) cells = draw(player, player_scene(player), width, height, GLYPHS_BRAILLE);
    return cells_text(cells);
}

static char *caption(const Player *player)
{
    return screen_caption(player_scene(player), player_snapshot(player));
}

/* Takes ownership of the text. */
static void expect(char *text, const char *pattern, bool wanted)
{
    if (g_regex_match_simple(pattern, text, 0, 0) != wanted) {
        g_test_message("'%s' should%s match:\n%s", pattern, wanted ? "" : " not", text);
        g_test_fail();
    }
    g_free(text);
}

/* The tests run in a folder of their own, with a file of patterns: each is a number's eight bits,
 * then the parity of its first three and a bit that is always zero. */
static void write_patterns(void)
{
    Rng rng = reference_rng(2);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int row = 0; row < 60; row++) {
        uint64_t number = rng_below(&rng, 256);
        for (int bit = 0; bit < 8; bit++)
            g_string_append_c(text, number >> bit & 1 ? '1' : '0');
        g_string_append_printf(text, "%u0\n", bits_count(number & 7) % 2);
    }
    g_assert_true(g_file_set_contents("patterns.txt", text->str, -1, NULL));
}

static const char *const runs[] = {
    "set samples patterns.txt; hops 2",
    "set samples=patterns.txt holdout=20 a=0.6; goto 9; check 2 5",
    "goto 24; check killed", /* the default run */
    "set n 16; pin; reseed; goto 4; hops 2; cursor 2; spin 3",
    "set n=40 a=0.5 noise=0.02; goto 60; hops 2; presenter",
    "set n=24 a=0; goto 700; check 1 2 3",
    "set code=random n=30 m=2; goto 14; blind",
    "set code=3,6 n=48; goto 30; hops 2",
    "set code=hamming-7-4; goto end; check 1 2 3 4 5 6 7",
    "set n=200 hide=7,90; view latent; goto end; complete on; view graph; bit h1; hops 2",
};

/* Draws inside a margin, which has to stay blank. */
static void check_size(const Player *player, const Scene *scene, int width, int height)
{
    g_autoptr(Cells) cells =
        cells_new(width + 2, height + 2, width % 3 == 0 ? GLYPHS_ASCII : GLYPHS_BRAILLE);
    screen_draw(cells_canvas(cells), (Rect){1, 1, width, height}, scene, player_snapshot(player));
    gunichar blank = cells_at(cells, 0, 0).glyph;
    size_t stray = 0;
    for (int x = 0; x < width + 2; x++)
        stray +=
            cells_at(cells, x, 0).glyph != blank || cells_at(cells, x, height + 1).glyph != blank;
    for (int y = 0; y < height + 2; y++)
        stray +=
            cells_at(cells, 0, y).glyph != blank || cells_at(cells, width + 1, y).glyph != blank;
    g_assert_cmpuint(stray, ==, 0);
}

/* Small sizes are where layouts break, so the samples crowd there. Each call takes other ones. */
static void check_sizes(const Player *player, const Scene *scene, Rng *rng, int samples)
{
    check_size(player, scene, 1, 1);
    for (int i = 0; i < samples * (g_test_slow() ? 20 : 1); i++) {
        bool large = rng_below(rng, 8) == 0;
        check_size(player, scene, 1 + (int)rng_below(rng, large ? 300 : 100),
                   1 + (int)rng_below(rng, large ? 100 : 30));
    }
}

static void show(Player *player, View view)
{
    g_autofree char *line = g_strconcat("view ", views[view].name, NULL);
    command(player, line);
}

static void test_sizes(void)
{
    Rng rng = reference_rng(1);
    for (size_t run = 0; run < G_N_ELEMENTS(runs); run++) {
        g_autoptr(Player) player = play(runs[run]);
        command(player, "trials 2");
        /* Latent discovery and ensembles are slow to work out, so the ends of the list stand in. */
        bool all = run == 0 || run + 1 == G_N_ELEMENTS(runs);
        for (View view = 0; view < (all ? VIEWS : VIEW_LATENT); view++) {
            show(player, view);
            Scene scene = *player_scene(player);
            check_size(player, &scene, 300, 100);
            check_sizes(player, &scene, &rng, 40);
            for (int i = 0; run == 2 && g_test_slow() && i < 300 * 100; i++)
                check_size(player, &scene, 1 + i % 300, 1 + i / 300);
            for (const char *const *panel = views[view].panels; *panel != NULL; panel++) {
                scene.panel = *panel;
                for (int mode = 0; mode < 3; mode++) {
                    scene.zoomed = mode == 1;
                    scene.explained = mode == 2;
                    check_sizes(player, &scene, &rng, mode == 1 ? 10 : 3);
                }
            }
        }
    }
}

/* Every panel that can be named is drawn, and its explanation is whole on a standard terminal. */
static void test_explanations(void)
{
    g_autoptr(Player) player = play("set n 64; goto 12");
    for (View view = 0; view <= VIEW_DESCENT; view++) {
        show(player, view);
        for (const char *const *panel = views[view].panels; *panel != NULL; panel++) {
            Scene scene = *player_scene(player);
            scene.panel = *panel;
            scene.zoomed = true;
            g_autoptr(Cells) zoomed = draw(player, &scene, 80, 23, GLYPHS_BRAILLE);
            g_autofree char *focus = g_strconcat("focus ", *panel, NULL);
            g_assert_cmpstr(cells_target(zoomed, 0, 5), ==, focus);

            scene.explained = true;
            g_autoptr(Cells) standard = draw(player, &scene, 80, 23, GLYPHS_BRAILLE);
            g_autoptr(Cells) taller = draw(player, &scene, 80, 24, GLYPHS_BRAILLE);
            expect(cells_text(standard), "Eqs?\\. ", true);
            expect(cells_text(taller), "│ +│\n[╰└]", true);
        }
    }
}

static void check_graph(const Player *player, Rect area)
{
    const Snapshot *snapshot = player_snapshot(player);
    g_autoptr(Cells) cells = cells_new(1, 1, GLYPHS_BRAILLE);
    Sight sight = {cells_canvas(cells), player_scene(player), snapshot,
                   snapshot_part(snapshot, PART_FACTS)};
    g_autoptr(GArray) array = tanner_arrange(&sight, snapshot_part(snapshot, PART_AROUND), area);
    const Node *nodes = (const Node *)array->data;
    for (guint i = 0; i < array->len; i++) {
        g_assert_cmpint(rect_meet(nodes[i].rect, area).width, ==, nodes[i].rect.width);
        g_assert_true(rect_holds(area, nodes[i].rect.x, nodes[i].rect.y));
        for (guint j = 0; j < i; j++) {
            Rect shared = rect_meet(nodes[i].rect, nodes[j].rect);
            g_assert_true(shared.width == 0 || shared.height == 0);
        }
        if (nodes[i].edge == EDGE_NONE)
            continue;
        const Node *parent = &nodes[nodes[i].parent];
        Bit bit = nodes[i].bit != BIT_NONE ? nodes[i].bit : parent->bit;
        g_assert_true(set_has(selection_set(&nodes[i].check->bits), bit));
    }
}

static void test_graph_layout(void)
{
    static const char *const steps[] = {"hops 1", "hops 2", "goto end", "hops 1"};
    for (size_t run = 0; run < G_N_ELEMENTS(runs); run++) {
        g_autoptr(Player) player = play(runs[run]);
        command(player, "view graph");
        for (size_t step = 0; step < G_N_ELEMENTS(steps); step++) {
            command(player, steps[step]);
            for (int width = 1; width < 300; width += 1 + width / 5) {
                for (int height = 1; height < 100; height += 1 + height / 5)
                    check_graph(player, (Rect){3, 2, width, height});
            }
        }
    }
}

static void test_blind(void)
{
    static const char *const secrets =
        "true|junk|[Ll]earned|LEARNED|k=\\d|of 16\\b|─■|◇|theory \\d";
    static const char *const times[] = {"goto 1", "goto 12", "goto 19", "check next", "goto end"};
    g_autoptr(Player) player = play("set n 64; pin; reseed; blind on");
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
        command(player, "view graph");
        command(player, times[i]);
        for (View view = 0; view <= VIEW_DESCENT; view++) {
            show(player, view);
            expect(screen(player, 80, 23), secrets, false);
            expect(screen(player, 200, 54), secrets, false);
            expect(caption(player), secrets, false);
        }
    }
    command(player, "view overview; blind off");
    expect(screen(player, 80, 23), "k=16.*LEARNED(.|\n)*16 of 16(.|\n)*─■", true);
}

/* Going on and coming back leaves no trace of what was seen there. */
static void test_no_future(void)
{
    for (View view = 0; view <= VIEW_DESCENT; view++) {
        g_autoptr(Player) player = play("set n 128; goto 14");
        show(player, view);
        g_autofree char *before = screen(player, 200, 54);
        command(player, "goto 90; goto 14; step end");
        g_autofree char *after = screen(player, 200, 54);
        g_assert_cmpstr(before, ==, after);
    }
}

static void test_captions(void)
{
    static const char *const cases[][2] = {
        {"goto 1", "^Press Space.*tour.*One example fits"},
        {"goto 5", "^Example 5 broke .* junk checks. The memory accepts only 2⁵ words"},
        {"goto end", "all 2¹²⁸ codewords.* 384 checks \\+ \\d+ sums"},
        {"set n 16; goto 2", "too small to grok"},
        {"set n=64 m=2; goto end", "order is too low: checks have up to 4 bits"},
        {"set n=64 m=5 weights=parity; goto end", "weights all"},
        {"set n=64 noise=0.05 a=0.9; goto 30", "threshold is too high for 5% noise"},
        {"set n=64 noise=0.02; goto 2", "was chosen to suit the noise"},
        {"set n=200 hide=5%; goto end", "10 hidden bits"},
        {"set code=random n=30; goto end", "obey no rule"},
        {"set code=random n=30; goto end; blind", "no parity structure at this order"},
        {"set n 64; goto end; blind", "has parity structure"},
        {"set samples patterns.txt", "Note: .*10"},
        {"set samples=patterns.txt holdout=20; goto end",
         "has parity structure.*confirm \\d+ and refute 0"},
        {"scenario latent; view latent; goto end; complete on; view descent; step end",
         "3 bits flipped and 5 latents blank: back at"},
        {"goto 9; view learning; cursor 1", "At P=1: .* 2,830,007,936 checks survive"},
        {"goto 24; view graph; check killed", "until example 24.*killed the check.*junk"},
        {"goto end; view graph; check next", "even in every example.*It is true"},
        {"set code hamming-7-4; goto 3; type 1000000", "^Example 4 broke 4 true checks"},
        {"scenario pairs; goto end", "cannot be located"},
        {"set n=16 a=0; goto 500", "none is left to test on"},
        {"set n=16 noise=0.5; goto 3", "no threshold tells"},
        {"set samples patterns.txt; goto end; trials 2; view ensemble",
         "start from seen examples.*stop at that P"},
        {"scenario latent n=20 girth=4 hide=3; view latent; goto end", "with k = \\d"},
        {"scenario latent n=20 girth=4 hide=3; view latent; goto end; blind", "^(?!.*k = \\d)"},
        {"view graph; check 1 2 3", "no coupling for 3 bits"},
        {"goto 2; view descent", "fell into example [12].*memorization"},
        {"goto end; view descent", "5 bits flipped.*back at the codeword.*generalization"},
        {"goto end; view descent; start seen", "back at the example\\.$"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Player) player = play(cases[i][0]);
        expect(caption(player), cases[i][1], true);
    }
}

static void test_selections(void)
{
    g_autoptr(Player) player = play("set n 64; goto end; view graph; bit 7; check next");
    Scene scene = *player_scene(player);
    g_assert_true(set_has(selection_set(&scene.check), 6));
    command(player, "walk");
    g_assert_cmpuint(player_scene(player)->bit, ==, scene.neighbour);
    command(player, "walk");
    g_assert_cmpuint(player_scene(player)->bit, ==, 6);

    command(player, "view descent; flip 9 3; flip 3");
    g_assert_cmpuint(player_scene(player)->edits.count, ==, 1);
    g_assert_cmpuint(player_scene(player)->edits.bits[0], ==, 8);
    command(player, "probe 4; step 1");
    g_assert_cmpuint(player_scene(player)->edits.count, ==, 0);
    g_assert_cmpuint(player_scene(player)->probe, ==, 3);

    static const char *const refused[] = {"bit 65", "check 1 x",   "view nowhere", "focus junk",
                                          "hops 3", "start often", "flip 0",       "neighbour 7"};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        Request request;
        g_autofree char *text = NULL;
        g_autoptr(GError) error = NULL;
        g_assert_false(player_command(player, refused[i], &request, &text, &error));
        g_assert_error(error, GROK_ERROR, GROK_ERROR_INPUT);
    }
}

static void test_pages(void)
{
    g_autoptr(Player) player = play("set n 64; explain");
    expect(screen(player, 80, 23), "m more", false);
    expect(screen(player, 40, 20), "How much the memory(.|\n)*m more \\(1/2\\)", true);
    command(player, "more");
    expect(screen(player, 40, 20), "B\\.93(.|\n)*m more \\(2/2\\)", true);
    command(player, "focus");
    expect(screen(player, 40, 20), "m more \\(1/", true);
}

static void test_heading_without_tests(void)
{
    g_autoptr(Player) player = play("set samples patterns.txt; goto end");
    expect(screen(player, 80, 23), "STRUCTURED", true);
}

static void test_ticks_are_no_minus_signs(void)
{
    g_autoptr(Player) player = play("set n 64; goto 12");
    expect(screen(player, 80, 23), "└0 ─+ \\d+ ─", true);
    expect(screen(player, 80, 23), "─\\d", false);
}

static void test_transition_is_named_at_every_width(void)
{
    g_autoptr(Player) player = play("goto 27");
    for (int width = 80; width <= 240; width += 5)
        expect(screen(player, width, 24 + (width - 80) / 3), "theory[^│]* 26", true);
}

/* Each kind of move and of ending, and a hidden bit being explained. */
static void test_latent_sizes(void)
{
    static const char *const stories[] = {
        "scenario latent; view latent; goto end",
        "scenario latent shadow=2 hide=15%; view latent; goto end; reveal on",
        "scenario latent; view latent; goto 30; inspect next",
        "set n=200 hide=15% noise=0.002; view latent; goto 12",
        "set n=200 hide=15%; view latent; goto end; inspect back",
        "set samples=patterns.txt m=3; view latent; goto end",
    };
    Rng rng = reference_rng(3);
    for (size_t i = 0; i < G_N_ELEMENTS(stories); i++) {
        g_autoptr(Player) player = play(stories[i]);
        Scene scene = *player_scene(player);
        for (size_t move = 0; move <= 14; move++) {
            scene.move = move < 14 ? move : SCENE_END;
            scene.inspected = move % 2 == 0 ? BIT_NONE : player_scene(player)->inspected;
            scene.zoomed = move % 3 == 0;
            scene.panel = views[VIEW_LATENT].panels[rng_below(&rng, 5)];
            check_sizes(player, &scene, &rng, 12);
        }
    }
}

static void test_small_and_crowded(void)
{
    g_autoptr(Player) small = play("set code hand-10-6; goto 6; view learning; zoom examples");
    expect(screen(small, 150, 39), "6▸ +█", true);
    g_autoptr(Player) crowded = play("scenario latent hide=15%; view latent; goto end; move end");
    expect(screen(crowded, 80, 23), "and \\d+ more │", true);
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/screen/sizes", test_sizes);
    g_test_add_func("/screen/explanations", test_explanations);
    g_test_add_func("/screen/graph-layout", test_graph_layout);
    g_test_add_func("/screen/blind", test_blind);
    g_test_add_func("/screen/no-future", test_no_future);
    g_test_add_func("/screen/captions", test_captions);
    g_test_add_func("/screen/selections", test_selections);
    g_test_add_func("/screen/pages", test_pages);
    g_test_add_func("/screen/heading-without-tests", test_heading_without_tests);
    g_test_add_func("/screen/ticks-are-no-minus-signs", test_ticks_are_no_minus_signs);
    g_test_add_func("/screen/transition-is-named", test_transition_is_named_at_every_width);
    g_test_add_func("/screen/latent-sizes", test_latent_sizes);
    g_test_add_func("/screen/small-and-crowded", test_small_and_crowded);

    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_assert_cmpint(g_chdir(folder), ==, 0);
    write_patterns();
    int status = g_test_run();
    g_remove("patterns.txt");
    g_rmdir(folder);
    return status;
}
