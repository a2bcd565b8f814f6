#include "io/path.h"

#include <string.h>

const char *path_extension(const char *path)
{
    const char *dot = path == NULL ? NULL : strrchr(path, '.');
    return dot == NULL || strchr(dot, '/') != NULL ? "" : dot;
}

bool path_extension_is(const char *path, const char *extension)
{
    return g_ascii_strcasecmp(path_extension(path), extension) == 0;
}

bool path_extension_among(const char *path, const char *const *extensions)
{
    while (*extensions != NULL && !path_extension_is(path, *extensions))
        extensions++;
    return *extensions != NULL;
}

const char *path_beside(const char *folder, const char *name)
{
    if (folder == NULL || g_str_equal(folder, ".") || g_path_is_absolute(name))
        return g_intern_string(name);
    g_autofree char *beside = g_build_filename(folder, name, NULL);
    return g_intern_string(g_file_test(beside, G_FILE_TEST_IS_REGULAR) ? beside : name);
}
