#include "cli/visualize.h"

#include "app/scene_file.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "tui/tui.h"

bool visualize(const Invocation *call, const char *command, GError **error)
{
    Scene scene = scene_new(&call->settings);
    if (command == NULL && call->operand != NULL) {
        if (!g_file_test(call->operand, G_FILE_TEST_EXISTS)) {
            return fail(error, GROK_ERROR_INPUT,
                        "'%s' is neither a subcommand nor a saved scene; see --help",
                        call->operand);
        }
        if (!scene_load(call->operand, &scene, error) ||
            !options_apply(call, NULL, &scene.settings, error))
            return false;
    }
    if (!cli_given_time(call, &scene.P, error))
        return false;
    progress_stop();
    return tui_run(&scene, command, error);
}
