#include "cli/visualize.h"

#include "app/parse.h"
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
    const char *patterns = cli_option(call, "patterns");
    uint64_t P = scene.P;
    if (patterns != NULL && !parse_whole(patterns, 1, MAX_PATTERNS, &P, error)) {
        g_prefix_error(error, "-P, --patterns takes one number here: ");
        return false;
    }
    scene.P = P;
    progress_stop();
    return tui_run(&scene, command, error);
}
