/* Saved scenes, and through them every setting's parser. */
#include "app/scene_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup((const char *)data, size);
    g_autoptr(GError) error = NULL;
    Scene scene;
    bool read = scene_parse(text, "fuzz", &scene, &error);
    g_assert(read == (error == NULL));
    if (read)
        g_free(settings_options(&scene.settings, SCOPE_SOURCE | SCOPE_RUN | SCOPE_PROBE));
    return 0;
}
