/* The interactive visualizer. */
#pragma once

#include "app/scene.h"

/* Takes over the terminal until the user quits, and restores it however the program ends.
 * `command`, unless NULL, is run first, as if typed at the prompt. */
bool tui_run(const Scene *scene, const char *command, GError **error);
