/* What only the interface can do: these commands pass a request on to it. */
#include "app/commands/arguments.h"

static bool do_settings(Call *call, GError **error G_GNUC_UNUSED)
{
    return call_request(call, REQUEST_FORM, NULL);
}

static bool do_lesson(Call *call, GError **error G_GNUC_UNUSED)
{
    return call_request(call, REQUEST_LESSONS, call->argument);
}

static bool do_page(Call *call, GError **error)
{
    const char *const ways[] = {"next", "back", "resume", "close", NULL};
    return g_strv_contains(ways, call->argument)
               ? call_request(call, REQUEST_TURN, call->argument)
               : fail(error, GROK_ERROR_INPUT, "give next, back, resume or close");
}

static bool do_export(Call *call, GError **error G_GNUC_UNUSED)
{
    return call_request(call, REQUEST_EXPORT, call->argument);
}

static bool do_save(Call *call, GError **error G_GNUC_UNUSED)
{
    return call_request(call, REQUEST_SAVE, call->argument);
}

static bool do_prompt(Call *call, GError **error G_GNUC_UNUSED)
{
    return call_request(call, REQUEST_PROMPT, call->argument);
}

static bool do_help(Call *call, GError **error G_GNUC_UNUSED)
{
    return call_request(call, REQUEST_HELP, NULL);
}

static bool do_quit(Call *call, GError **error G_GNUC_UNUSED)
{
    return call_request(call, REQUEST_QUIT, NULL);
}

/* clang-format off */
const CommandGroup commands_program = {"Program", (const Command[]){
    {"settings", NULL, "open the settings form", do_settings,
     .keys = {{"s", NULL, IN_ANY_VIEW, "settings"}}},
    {"lesson", "[NAME|FILE]", "list the lessons, or open one", do_lesson,
     .keys = {{"l", NULL, IN_ANY_VIEW, "lessons"}}},
    {"page", "next|back|resume|close", "move through the open lesson", do_page,
     .keys = {{"PageDown", "next", IN_ANY_VIEW, NULL}, {"PageUp", "back", IN_ANY_VIEW, NULL},
              {"Backspace", "resume", IN_ANY_VIEW, NULL}, {"X", "close", IN_ANY_VIEW, NULL}}},
    {"export", "[FILE]", "write this view as .png, .svg, .pdf or .csv", do_export,
     .keys = {{"e", NULL, IN_ANY_VIEW, NULL}}},
    {"save", "[FILE]", "save this screen; `grokscope FILE` reopens it", do_save, .keys = {{0}}},
    {"prompt", "[TEXT]", "type a command", do_prompt, .keys = {{":", NULL, IN_ANY_VIEW, NULL}}},
    {"help", NULL, "list the keys and commands", do_help,
     .keys = {{"?", NULL, IN_ANY_VIEW, "help"}}},
    {"quit", NULL, "leave", do_quit, .keys = {{"q", NULL, IN_ANY_VIEW, "quit"}}},
    {0},
}};
/* clang-format on */
