#include "app/player.h"

#include "app/part.h"
#include "app/playback.h"

#include <poll.h>

struct Player {
    Scene scene;
    Scene good;   /* the last scene whose settings worked */
    bool seeking; /* for the end of learning, which will become scene.P */
    bool halted;  /* by player_cancel */
    Snapshot *snapshot;
    Snapshot *taken; /* the worker's last, which may be for another run */
    Worker *worker;
    Playback playback;
    char *complaint;
};

static Scene wanted(const Player *player)
{
    Scene scene = player->scene;
    if (player->seeking)
        scene.P = SCENE_END;
    return scene;
}

static void show(Player *player, Snapshot *snapshot)
{
    snapshot_unref(player->snapshot);
    player->snapshot = snapshot;
}

static void jump_to(Player *player, const Scene *scene)
{
    player->scene = *scene;
    player->seeking = false;
    player->playback = (Playback){.stepped = g_get_monotonic_time()};
}

/* The refusal may be news, or may date from an earlier visit to the same settings. */
static void take_back_if_refused(Player *player)
{
    Scene scene = wanted(player);
    if (snapshot_state(player->taken, &scene, PART_FACTS) != PART_OUT_OF_REACH)
        return;
    g_free(player->complaint);
    player->complaint = g_strdup(snapshot_why(player->taken, PART_FACTS));
    player->good.playing = false;
    jump_to(player, &player->good);
}

/* Fits the scene to what is known of its run, and asks for whatever is missing. */
static void ask_worker(Player *player)
{
    player->halted = false;
    take_back_if_refused(player);
    show(player, snapshot_suits(player->taken, &player->scene) ? snapshot_ref(player->taken)
                                                               : snapshot_new());
    const Facts *facts = snapshot_part(player->snapshot, PART_FACTS);
    if (facts != NULL) {
        player->scene.P = MIN(player->scene.P, facts->most);
        scene_fit(&player->scene, facts->model.n);
    }
    Scene scene = wanted(player);
    if (facts != NULL && snapshot_state(player->snapshot, &scene, PART_FACTS) == PART_READY) {
        scene.P = facts->P;
        playback_edited(&player->playback, &player->scene, &scene, g_get_monotonic_time());
        player->scene = player->good = scene;
        player->seeking = false;
    }
    worker_request(player->worker, &scene);
}

Player *player_new(const Scene *scene, GError **error)
{
    g_autoptr(Player) player = g_new0(Player, 1);
    player->snapshot = snapshot_new();
    player->taken = snapshot_new();
    if ((player->worker = worker_new(error)) == NULL)
        return NULL;
    player->scene = *scene;
    ask_worker(player);
    while (snapshot_state(player->taken, scene, PART_FACTS) == PART_PENDING) {
        poll(&(struct pollfd){player_descriptor(player), POLLIN, 0}, 1, -1);
        snapshot_unref(player->taken);
        player->taken = worker_take(player->worker);
    }
    const Facts *facts = snapshot_part(player->taken, PART_FACTS);
    if (facts == NULL) {
        fail_with(error, GROK_ERROR_INPUT, "%s", snapshot_why(player->taken, PART_FACTS));
        return NULL;
    }
    if (!facts_reach(facts, scene->P, error))
        return NULL;
    ask_worker(player);
    return g_steal_pointer(&player);
}

void player_free(Player *player)
{
    if (player == NULL)
        return;
    worker_free(player->worker);
    snapshot_unref(player->snapshot);
    snapshot_unref(player->taken);
    g_free(player->complaint);
    g_free(player);
}

const Scene *player_scene(const Player *player)
{
    return &player->scene;
}

const Snapshot *player_snapshot(const Player *player)
{
    return player->snapshot;
}

Progress player_progress(const Player *player)
{
    return worker_progress(player->worker);
}

void player_set_scene(Player *player, const Scene *scene)
{
    jump_to(player, scene);
    ask_worker(player);
}

static void edit(Player *player, Scene scene, bool retimed)
{
    const Scene *before = &player->scene;
    scene_edited(&scene, before);
    if (retimed || scene.P != before->P)
        player->seeking = scene.P == SCENE_END;
    if (scene.P == SCENE_END)
        scene.P = before->P;
    playback_edited(&player->playback, before, &scene, g_get_monotonic_time());
    player->scene = scene;
    ask_worker(player);
}

bool player_command(Player *player, const char *line, Request *request, char **text, GError **error)
{
    Scene scene = player->scene;
    Call call = {.scene = &scene, .snapshot = player->snapshot};
    bool done = command_run(&call, line, error);
    *request = done ? call.request : REQUEST_NONE;
    *text = call.text;
    if (done && (call.request == REQUEST_NONE || call.request == REQUEST_NOTICE))
        edit(player, scene, call.retimed);
    return done;
}

bool player_cancel(Player *player)
{
    bool busy = player_progress(player).stage != NULL;
    if (!busy && !player->scene.playing && !player->scene.descending)
        return false;
    player->scene.playing = player->scene.descending = player->seeking = false;
    if (snapshot_part(player->snapshot, PART_FACTS) == NULL) {
        player_set_scene(player, &player->good); /* there is nothing else to show */
        return true;
    }
    worker_cancel(player->worker);
    player->halted = true;
    for (PartId part = PART_FACTS + 1; part < PARTS; part++) {
        if (snapshot_state(player->snapshot, &player->scene, part) == PART_PENDING) {
            show(player, snapshot_with(player->snapshot, part, &player->scene, PART_OUT_OF_REACH,
                                       NULL, "cancelled; any step or move starts it again"));
        }
    }
    return true;
}

int player_descriptor(const Player *player)
{
    return worker_descriptor(player->worker);
}

int player_timeout(const Player *player)
{
    gint64 now = g_get_monotonic_time();
    gint64 due = playback_due(&player->playback, &player->scene, player->snapshot, now);
    return due < 0 ? -1 : (int)((MAX(due - now, 0) + 999) / 1000);
}

static bool take_snapshot(Player *player)
{
    g_autoptr(Snapshot) before = player->taken;
    player->taken = worker_take(player->worker);
    if (player->taken == before || player->halted)
        return false;
    ask_worker(player);
    return true;
}

bool player_update(Player *player)
{
    bool changed = take_snapshot(player);
    if (playback_advance(&player->playback, &player->scene, player->snapshot,
                         g_get_monotonic_time())) {
        ask_worker(player);
        changed = true;
    }
    return changed;
}

bool player_settle(Player *player, int milliseconds)
{
    gint64 deadline = g_get_monotonic_time() + (gint64)milliseconds * 1000;
    for (;;) {
        bool was_idle = player_progress(player).stage == NULL;
        if (!take_snapshot(player) && was_idle)
            return true;
        gint64 left = milliseconds < 0 ? 1000 : (deadline - g_get_monotonic_time() + 999) / 1000;
        if (player_progress(player).stage == NULL)
            continue;
        if (left <= 0)
            return false;
        poll(&(struct pollfd){player_descriptor(player), POLLIN, 0}, 1, (int)left);
    }
}

char *player_take_complaint(Player *player)
{
    return g_steal_pointer(&player->complaint);
}
