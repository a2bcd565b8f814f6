#include "app/scene_file.h"

#include <glib/gstdio.h>
#include <string.h>

static char *contents(const char *path)
{
    char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

/* The fixture sets every key of format 1, and must open, whole, for ever. */
static void test_format_1(void)
{
    const char *path = g_test_get_filename(G_TEST_DIST, "files", "format-1.scene", NULL);
    Scene scene;
    g_assert_true(scene_load(path, &scene, NULL));
    g_assert_true(scene.P == 21 && scene.view == VIEW_DESCENT && scene.move == SCENE_END);
    g_assert_true(scene.bit == 6 && scene.check.count == 3 && scene.edits.bits[1] == 4);
    g_assert_true(scene.settings.a == 750000 && scene.pins[0].settings.n == 80);

    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *copy = g_build_filename(folder, "copy.scene", NULL);
    g_assert_true(scene_save(&scene, copy, NULL));
    g_autofree char *before = contents(path);
    g_autofree char *after = contents(copy);
    g_assert_cmpstr(after, ==, before);
    g_remove(copy);
    g_rmdir(folder);
}

static void test_folder_can_be_moved(void)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *words = g_build_filename(folder, "my words.txt", NULL);
    g_autofree char *path = g_build_filename(folder, "a.scene", NULL);
    g_assert_true(g_file_set_contents(words, "0101\n", -1, NULL));
    Settings settings = settings_default();
    g_assert_true(settings_set(&settings, "samples", words, NULL));
    Scene scene = scene_new(&settings);
    g_assert_true(scene_save(&scene, path, NULL));
    g_autofree char *text = contents(path);
    g_assert_nonnull(strstr(text, "\nsamples=my words.txt\n"));
    g_assert_true(scene_load(path, &scene, NULL));
    g_assert_cmpstr(scene.settings.samples, ==, words);
    g_remove(words);
    g_remove(path);
    g_rmdir(folder);
}

static void test_faults_are_named(void)
{
    static const char *const cases[][2] = {
        {"0101\n", "not a saved scene"},
        {"[grokscope]\nformat=2\n", "its format is 2"},
        {"[grokscope]\nformat=1\n[scene]\nP=0\n", "[scene] P: '0'"},
        {"[grokscope]\nformat=1\n[scene]\nview=side\n", "no view named 'side'"},
        {"[grokscope]\nformat=1\n[scene]\ncheck=1..99\n", "more than"},
        {"[grokscope]\nformat=1\n[settings]\nthreads=900\n", "no such setting"},
        {"[grokscope]\nformat=1\n[settings]\nsamples=-\n", "standard input"},
        {"[grokscope]\nformat=1\n[pin 1]\n[pin 2]\n[pin 3]\n[pin 4]\n", "more than 3 pins"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        Scene scene;
        g_assert_false(scene_parse(cases[i][0], "x", &scene, &error));
        g_assert_nonnull(error == NULL ? NULL : strstr(error->message, cases[i][1]));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/scene-file/format-1", test_format_1);
    g_test_add_func("/scene-file/folder-can-be-moved", test_folder_can_be_moved);
    g_test_add_func("/scene-file/faults-are-named", test_faults_are_named);
    return g_test_run();
}
