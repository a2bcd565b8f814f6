/* Every command and key is in the manual. tests/cli/manual.sh does the same for the options. */
#include "app/command.h"

/* The manual's lines, without the escapes that mdoc needs before punctuation. */
static GStrv manual_lines(void)
{
    g_autofree char *text = NULL;
    const char *path = g_test_get_filename(G_TEST_DIST, "..", "man", "grokscope.1", NULL);
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_autoptr(GRegex) escapes = g_regex_new("\\\\&?", 0, 0, NULL);
    g_autofree char *plain = g_regex_replace_literal(escapes, text, -1, 0, "", 0, NULL);
    return g_strsplit(plain, "\n", -1);
}

static bool has_word(const char *line, const char *word)
{
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    return g_strv_contains((const char *const *)words, word);
}

/* A command's entry is a line of its keys, then a line that starts with its name. */
static const char *keys_line(char **lines, const Command *command)
{
    g_autofree char *start = g_strdup_printf(".Ic %s ", command->name);
    for (size_t i = 1; lines[i] != NULL; i++) {
        g_autofree char *line = g_strconcat(lines[i], " ", NULL);
        if (g_str_has_prefix(line, start) && g_str_has_prefix(lines[i - 1], ".It"))
            return lines[i - 1];
    }
    return NULL;
}

static void test_commands_and_keys(void)
{
    g_auto(GStrv) lines = manual_lines();
    for (const CommandGroup *const *group = command_groups; *group != NULL; group++) {
        for (const Command *command = (*group)->commands; command->name != NULL; command++) {
            const char *keys = keys_line(lines, command);
            if (keys == NULL)
                g_test_fail_printf("the manual lacks the command %s", command->name);
            for (size_t i = 0; keys != NULL && i < MAX_BINDINGS && command->keys[i].key; i++) {
                if (!has_word(keys, command->keys[i].key))
                    g_test_fail_printf("the manual lacks %s for %s", command->keys[i].key,
                                       command->name);
            }
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/manual/commands-and-keys", test_commands_and_keys);
    return g_test_run();
}
