/* Saved scenes, as grokscope-formats(5) describes them. */
#pragma once

#include "app/scene.h"

/* Replaces the file whole or not at all. Files that the scene names are written relative to it if
 * they lie in its folder, so that the folder can be handed on. */
bool scene_save(const Scene *scene, const char *path, GError **error);

bool scene_load(const char *path, Scene *scene, GError **error);

/* The same for text as text_load gives it. */
bool scene_parse(const char *text, const char *path, Scene *scene, GError **error);
