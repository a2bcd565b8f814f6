#include "app/command.h"

#include <string.h>

const CommandGroup *const command_groups[] = {
    &commands_time,    &commands_screen, &commands_run,      &commands_charts,  &commands_graph,
    &commands_descent, &commands_latent, &commands_ensemble, &commands_program, NULL,
};

#define EACH_COMMAND(command)                                                                      \
    for (const CommandGroup *const *group = command_groups; *group != NULL; group++)               \
        for (const Command *(command) = (*group)->commands; (command)->name != NULL; (command)++)

const Command *command_of(const char *line)
{
    size_t length = strcspn(line, " \t");
    EACH_COMMAND (command) {
        if (strlen(command->name) == length && strncmp(command->name, line, length) == 0)
            return command;
    }
    return NULL;
}

bool command_run(Call *call, const char *line, GError **error)
{
    g_autofree char *copy = g_strstrip(g_strdup(line));
    if (*copy == '\0')
        return true;
    size_t length = strcspn(copy, " \t");
    const Command *command = command_of(copy);
    if (command == NULL) {
        return fail(error, GROK_ERROR_INPUT, "there is no command '%.*s'; ? lists them",
                    (int)length, copy);
    }
    call->argument = g_strchug(copy + length);
    bool done = command->usage == NULL && *call->argument != '\0'
                    ? fail(error, GROK_ERROR_INPUT, "nothing may follow it")
                    : command->run(call, error);
    call->argument = NULL;
    if (!done)
        g_prefix_error(error, "%s: ", command->name);
    return done;
}

char *command_for_key(const char *key, View view)
{
    EACH_COMMAND (command) {
        for (size_t i = 0; i < MAX_BINDINGS && command->keys[i].key != NULL; i++) {
            const Binding *binding = &command->keys[i];
            if ((binding->views & IN_VIEW(view)) != 0 && g_str_equal(binding->key, key))
                return g_strjoin(" ", command->name, binding->argument, NULL);
        }
    }
    return NULL;
}

static void words_of_usage(const char *usage, GPtrArray *words)
{
    g_auto(GStrv) pieces = g_strsplit_set(usage, "[]| ", -1);
    for (char **piece = pieces; *piece != NULL; piece++) {
        if (g_ascii_islower(**piece))
            g_ptr_array_add(words, g_strdup(*piece));
    }
}

GPtrArray *command_complete(const char *line)
{
    line += strspn(line, " ");
    const char *space = strrchr(line, ' ');
    const char *stem = space == NULL ? line : space + 1;
    size_t length = strcspn(line, " ");
    const Command *named = space == NULL ? NULL : command_of(line);

    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    if (space == NULL) {
        EACH_COMMAND (command)
            g_ptr_array_add(words, g_strdup(command->name));
    } else if (named != NULL) {
        g_autofree char *before =
            g_strstrip(g_strndup(line + length, (size_t)(space - line) - length));
        if (named->complete != NULL)
            named->complete(before, words);
        else if (named->usage != NULL && *before == '\0')
            words_of_usage(named->usage, words);
    }
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < words->len; i++) {
        const char *word = words->pdata[i];
        if (g_str_has_prefix(word, stem))
            g_ptr_array_add(lines, g_strdup_printf("%.*s%s", (int)(stem - line), line, word));
    }
    return lines;
}
