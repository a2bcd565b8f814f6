/* Lines typed at the prompt, against the snapshot of a small run. */
#include "app/player.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const Player *small_run(void)
{
    static Player *player;
    if (player == NULL) {
        Settings settings = settings_default();
        settings.n = 16;
        Scene scene = scene_new(&settings);
        scene.P = 4;
        player = player_new(&scene, NULL);
        player_settle(player, -1);
    }
    return player;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup((const char *)data, size);
    g_auto(GStrv) lines = g_strsplit(text != NULL ? text : "", "\n", 16);
    Scene scene = *player_scene(small_run());
    for (char **line = lines; *line != NULL; line++) {
        Scene edited = scene;
        Call call = {.scene = &edited, .snapshot = player_snapshot(small_run())};
        g_autoptr(GError) error = NULL;
        bool done = command_run(&call, *line, &error);
        g_assert(done == (error == NULL));
        if (done && edited.P != SCENE_END)
            scene = edited;
        g_free(call.text);
        g_ptr_array_unref(command_complete(*line));
    }
    return 0;
}
