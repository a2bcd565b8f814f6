/* The visualizer without its terminal: a scene, the worker that keeps a snapshot of it, and the
 * clock that plays it. Used from one thread, and nothing here waits unless it says so. */
#pragma once

#include "app/command.h"
#include "app/worker.h"

typedef struct Player Player;

/* Waits for the settings to be tried, so that a bad file is an error here. */
Player *player_new(const Scene *scene, GError **error);
void player_free(Player *player);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Player, player_free)

/* Both are valid until the next call that is given a non-const player. Never NULL. */
const Scene *player_scene(const Player *player);
const Snapshot *player_snapshot(const Player *player);
Progress player_progress(const Player *player);

void player_set_scene(Player *player, const Scene *scene);

/* Runs a command line. `text` receives the request's text or NULL, for g_free. */
bool player_command(Player *player, const char *line, Request *request, char **text,
                    GError **error);

/* Stops playing and abandons the work in hand, which shows as out of reach until the scene
 * changes. False if there was nothing to stop. */
bool player_cancel(Player *player);

/* Poll this for reading, for at most player_timeout milliseconds (-1: for ever); then update. */
int player_descriptor(const Player *player);
int player_timeout(const Player *player);

/* Takes the newest snapshot and advances whatever is playing. True if the screen may differ. */
bool player_update(Player *player);

/* Waits until the worker is idle, or for at most `milliseconds` (-1: for ever). A few of them
 * after a key let quick work land in the same frame. True if it is idle. */
bool player_settle(Player *player, int milliseconds);

/* If settings that were changed live could not be used, the player has gone back to the last good
 * ones, and this gives the reason once, for g_free. Otherwise NULL. */
char *player_take_complaint(Player *player);
