#include "cli/cli.h"
#include "io/code_file.h"

static bool code(const Invocation *call, FILE *out, GError **error)
{
    g_autoptr(Source) source = cli_noted(source_new_bare(&call->settings, &call->job, error));
    if (source == NULL)
        return false;
    if (source->code == NULL) {
        return fail(error, GROK_ERROR_INPUT,
                    "patterns alone name no code; to learn one: grokscope checks -o x.alist");
    }
    code_file_write(source->code, code_format_for(call->output), out);
    return true;
}

const Subcommand subcommand_code = {
    .name = "code",
    .summary = "the code itself, as alist, Matrix Market or rows of 0 and 1",
    .example = "grokscope code --code 3,6 -n 504 --girth 6 -o mine.alist",
    .extensions = (const char *const[]){".alist", ".mtx", ".mmx", ".txt", NULL},
    .run = code,
};
