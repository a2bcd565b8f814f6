/* Commands, the worker and playback, without a terminal. */
#include "app/player.h"
#include "app/scenario.h"
#include "app/views.h"

#include "reference/reference.h"

#include <poll.h>
#include <string.h>

static Player *open_player(const char *text)
{
    Settings settings = settings_default();
    g_assert_true(scenario_apply(&settings, text, NULL));
    Scene scene = scene_new(&settings);
    return player_new(&scene, NULL);
}

static bool tell(Player *player, const char *line)
{
    Request request = REQUEST_NONE;
    g_autofree char *text = NULL;
    return player_command(player, line, &request, &text, NULL);
}

static void obey(Player *player, const char *line)
{
    g_assert_true(tell(player, line));
    g_assert_true(player_settle(player, -1));
}

static const Row *now(const Player *player)
{
    const Curve *curve = snapshot_curve(player_snapshot(player));
    return &curve->rows[curve->count - 1];
}

static void assert_settled(const Player *player)
{
    for (PartId part = 0; part < PARTS; part++) {
        if (view_wants(player_scene(player), part)) {
            g_assert_cmpint(snapshot_state(player_snapshot(player), player_scene(player), part), !=,
                            PART_PENDING);
        }
    }
}

static void test_play_stops_when_learned(void)
{
    g_autoptr(Player) player = open_player("n=128");
    obey(player, "speed 7");
    obey(player, "play");
    while (player_scene(player)->playing) {
        poll(&(struct pollfd){player_descriptor(player), POLLIN, 0}, 1, player_timeout(player));
        player_update(player);
    }
    size_t stopped = player_scene(player)->P;
    g_assert_cmpint(now(player)->phase, ==, PHASE_LEARNED);
    obey(player, "goto back");
    g_assert_true(now(player)->junk > 0);
    obey(player, "goto end");
    g_assert_cmpuint(player_scene(player)->P, ==, stopped);
    obey(player, "play");
    g_assert_cmpuint(player_scene(player)->P, ==, 1);
}

static void test_curves_hold_no_future(void)
{
    g_autoptr(Player) player = open_player("n=40 a=0.3");
    obey(player, "goto 333");
    Row far = *now(player);
    obey(player, "goto 7");
    g_assert_cmpuint(snapshot_curve(player_snapshot(player))->count, ==, 7);
    obey(player, "goto 340");
    obey(player, "goto back");
    g_assert_cmpuint(now(player)->P, ==, 330);
    obey(player, "goto 333");
    g_assert_true(now(player)->junk == far.junk && now(player)->test_accuracy == far.test_accuracy);
}

static void test_bad_settings_are_taken_back(void)
{
    g_autoptr(Player) player = open_player("n=80");
    obey(player, "goto 9");
    g_assert_false(tell(player, "set n many"));
    obey(player, "set n 82");
    g_autofree char *complaint = player_take_complaint(player);
    g_assert_nonnull(complaint);
    g_assert_cmpuint(player_scene(player)->settings.n, ==, 80);
    g_assert_cmpuint(now(player)->P, ==, 9);
    assert_settled(player);
    obey(player, "set code 2,3");
    g_assert_cmpuint(player_scene(player)->settings.n, ==, 81);
    g_assert_null(player_take_complaint(player));
}

static void test_typed_example_kills(void)
{
    g_autoptr(Player) player = open_player("code=hamming-7-4");
    obey(player, "goto 30");
    g_assert_true(now(player)->true_count == 7);
    g_assert_false(tell(player, "type 101"));
    obey(player, "type 100 0000");
    g_assert_cmpuint(now(player)->P, ==, 31);
    g_assert_true(now(player)->true_count == 3); /* four of the seven checks hold bit 1 */
}

static void test_pins_outlive_their_run(void)
{
    g_autoptr(Player) player = open_player("n=80");
    obey(player, "goto 12");
    Count junk = now(player)->junk;
    obey(player, "pin");
    obey(player, "set n 128");
    const Pins *pins = snapshot_part(player_snapshot(player), PART_PINS);
    g_assert_cmpstr(pins->labels[0], ==, "n=80");
    g_assert_true(pins->curves[0]->rows[11].junk == junk);
}

static void test_cancel(void)
{
    g_autoptr(Player) player = open_player("n=2000 a=0.5");
    g_assert_true(tell(player, "goto 300"));
    g_assert_true(player_cancel(player));
    g_assert_true(player_settle(player, -1));
    g_assert_cmpint(snapshot_state(player_snapshot(player), player_scene(player), PART_CURVE), ==,
                    PART_OUT_OF_REACH);
    obey(player, "scenario hand");
    assert_settled(player);
}

/* However the worker is interrupted on the way, the result is that of going there directly. */
static void test_newest_request_wins(void)
{
    static const char *const lines[] = {
        "goto next",     "goto next",   "goto back", "goto 25",  "goto end",   "view next",
        "threshold 0.7", "threshold 1", "reseed",    "set n 40", "set n 64",   "pin",
        "hops 2",        "set flip 3",  "set n 41",  "set m 3",  "set m auto", "trials 4",
    };
    g_autoptr(Player) player = open_player("n=64");
    obey(player, "trials 4");
    Rng rng = reference_rng(1);
    for (int round = 0; round < 40; round++) {
        for (int i = 0; i < 8; i++) {
            tell(player, lines[rng_below(&rng, G_N_ELEMENTS(lines))]);
            g_usleep(rng_below(&rng, 400));
            player_update(player);
        }
        player_settle(player, -1);
        assert_settled(player);
        g_autoptr(Player) direct = player_new(player_scene(player), NULL);
        player_settle(direct, -1);
        g_assert_true(now(direct)->P == now(player)->P && now(direct)->junk == now(player)->junk);
        g_assert_cmpuint(now(direct)->learned.k_hat, ==, now(player)->learned.k_hat);
        if (view_wants(player_scene(player), PART_DESCENT)) {
            const Fall *one = snapshot_part(player_snapshot(player), PART_DESCENT);
            const Fall *other = snapshot_part(player_snapshot(direct), PART_DESCENT);
            g_assert_cmpint(memcmp(one->descent->end, other->descent->end, one->descent->n), ==, 0);
        }
    }
}

static void test_no_key_or_name_is_taken_twice(void)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const CommandGroup *const *group = command_groups; *group != NULL; group++) {
        for (const Command *command = (*group)->commands; command->name != NULL; command++) {
            g_assert_true(g_hash_table_add(taken, g_strdup(command->name)));
            for (size_t i = 0; i < MAX_BINDINGS && command->keys[i].key != NULL; i++) {
                for (View view = 0; view < VIEWS; view++) {
                    if (command->keys[i].views & IN_VIEW(view))
                        g_assert_true(g_hash_table_add(
                            taken, g_strdup_printf("%s in %u", command->keys[i].key, view)));
                }
            }
        }
    }
}

static void test_completion(void)
{
    g_autoptr(GPtrArray) names = command_complete("sce");
    g_assert_cmpstr(names->pdata[0], ==, "scenario");
    g_autoptr(GPtrArray) values = command_complete("set weights p");
    g_assert_cmpuint(values->len, ==, 1);
    g_assert_cmpstr(values->pdata[0], ==, "set weights parity");
}

static void test_mends_match_descents(void)
{
    static const char *const runs[][2] = {
        {"n=128", "goto 8"},
        {"n=128", "goto 19"},
        {"n=128 flip=5%", "goto end"},
        {"n=40 a=0.3 flip=2", "goto 70"},
        {"n=24 a=0 start=seen flip=2", "goto 40"},
        {"code=hamming-7-4 flip=0", "goto 3"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        g_autoptr(Player) player = open_player(runs[i][0]);
        obey(player, runs[i][1]);
        Mends mends = *(const Mends *)snapshot_part(player_snapshot(player), PART_MENDS);
        size_t returned = 0;
        for (size_t probe = 0; probe < mends.tried; probe++) {
            const Fall *fall = snapshot_part(player_snapshot(player), PART_DESCENT);
            returned += fall->descent->verdict == VERDICT_RETURNED;
            obey(player, "probe");
        }
        g_assert_cmpuint(mends.mended, ==, returned);
        g_assert_false(tell(player, "probe 1000000"));
    }
}

static void test_threads_may_change(void)
{
    g_autoptr(Player) player = open_player("code=3,6 n=96 threads=2");
    obey(player, "view descent");
    obey(player, "goto 24");
    const Fall *fall = snapshot_part(player_snapshot(player), PART_DESCENT);
    size_t flips = fall->descent->flips;
    obey(player, "set threads 8");
    obey(player, "probe 2");
    obey(player, "probe 1");
    fall = snapshot_part(player_snapshot(player), PART_DESCENT);
    g_assert_cmpuint(fall->descent->flips, ==, flips);
}

static void test_history_fills_in(void)
{
    g_autoptr(Player) player = open_player("n=40 a=0.3");
    obey(player, "goto 150");
    const Curve *curve = snapshot_curve(player_snapshot(player));
    for (size_t i = 0; i < curve->count; i++)
        g_assert_true(curve->rows[i].tested && curve->rows[i].junk != COUNT_UNKNOWN);
}

static void test_cursor_is_dropped(void)
{
    static const char *const leaving[] = {"view overview", "goto 3"};
    g_autoptr(Player) player = open_player("n=40");
    for (size_t i = 0; i < G_N_ELEMENTS(leaving); i++) {
        obey(player, "view learning");
        obey(player, "goto 12");
        obey(player, "cursor 10");
        obey(player, "goto next");
        g_assert_cmpuint(player_scene(player)->cursor, ==, 10);
        obey(player, leaving[i]);
        g_assert_cmpuint(player_scene(player)->cursor, ==, 0);
    }
}

static void test_seeking_gives_way(void)
{
    static const char *const lines[] = {"goto 1", "restart", "reseed", "scenario hand"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autoptr(Player) player = open_player("n=40");
        g_assert_true(tell(player, "goto end"));
        obey(player, lines[i]);
        g_assert_cmpuint(player_scene(player)->P, ==, 1);
    }
}

/* At order 8 the first few dozen values of P take far longer than the last. */
static void test_present_comes_first(void)
{
    g_autoptr(Player) player = open_player("code=4,8 n=512");
    g_assert_true(tell(player, "goto 400"));
    while (snapshot_state(player_snapshot(player), player_scene(player), PART_CURVE) ==
           PART_PENDING)
        player_settle(player, 10);
    const Curve *curve = snapshot_part(player_snapshot(player), PART_CURVE);
    g_assert_cmpint(curve_now(curve)->phase, ==, PHASE_LEARNED);
    g_assert_true(curve->rows[50].learned.couplings == COUNT_UNKNOWN);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/player/play-stops-when-learned", test_play_stops_when_learned);
    g_test_add_func("/player/curves-hold-no-future", test_curves_hold_no_future);
    g_test_add_func("/player/bad-settings-are-taken-back", test_bad_settings_are_taken_back);
    g_test_add_func("/player/typed-example-kills", test_typed_example_kills);
    g_test_add_func("/player/pins-outlive-their-run", test_pins_outlive_their_run);
    g_test_add_func("/player/cancel", test_cancel);
    g_test_add_func("/player/newest-request-wins", test_newest_request_wins);
    g_test_add_func("/commands/nothing-is-taken-twice", test_no_key_or_name_is_taken_twice);
    g_test_add_func("/commands/completion", test_completion);
    g_test_add_func("/player/mends-match-descents", test_mends_match_descents);
    g_test_add_func("/player/threads-may-change", test_threads_may_change);
    g_test_add_func("/player/history-fills-in", test_history_fills_in);
    g_test_add_func("/player/cursor-is-dropped", test_cursor_is_dropped);
    g_test_add_func("/player/seeking-gives-way", test_seeking_gives_way);
    g_test_add_func("/player/present-comes-first", test_present_comes_first);
    return g_test_run();
}
