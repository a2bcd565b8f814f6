#include "app/lessons/rehearsal.h"
#include "cli/progress.h"
#include "cli/visualize.h"
#include "io/text.h"

static bool list_lessons(FILE *out, GError **error)
{
    fputs("Open one with `grokscope lesson NAME`:\n", out);
    for (const char *const *name = lesson_names; *name != NULL; name++) {
        g_autoptr(Lesson) lesson = lesson_open(*name, error);
        if (lesson == NULL)
            return false;
        fprintf(out, "  %-10s %s\n", lesson->name, lesson->summary);
    }
    return true;
}

static void append_step(GString *text, const Step *step, const Slide *slide)
{
    if (step->answer != NULL)
        g_string_append_printf(text, "### %s", step->answer);
    else
        g_string_append_printf(text, "## %s", step->title);
    if (step->seconds > 0)
        g_string_append_printf(text, " (%g min)", step->seconds / 60.0);
    g_string_append_printf(text, "\n\n%s", slide->prose);
    bool fenced = false;
    for (guint i = 0; i < step->cues->len; i++) {
        const Cue *cue = &g_array_index(step->cues, Cue, i);
        if (cue->kind == CUE_COMMAND) {
            g_string_append_printf(text, "%s%s\n", fenced ? "" : "```\n", cue->text);
            fenced = true;
        }
    }
    g_string_append(text, fenced ? "```\n\n" : "");
}

static void print_handout(const Lesson *lesson, const Rehearsal *rehearsal, FILE *out)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "# %s\n\n", lesson->title);
    if (*lesson->summary != '\0')
        g_string_append_printf(text, "%s\n\n", lesson->summary);
    for (size_t i = 0; i < lesson->steps->len; i++)
        append_step(text, lesson_step(lesson, i), rehearsal_slide(rehearsal, i));
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text->str), "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        g_autofree char *printable = text_printable(g_strdelimit(*line, "\t", ' '));
        fprintf(out, "%s\n", printable);
    }
}

static bool refuse_run_settings(const Invocation *call, GError **error)
{
    const char *given = cli_option(call, "patterns") != NULL ? "patterns" : NULL;
    for (const Setting *setting = settings_table; setting->name != NULL; setting++) {
        if (setting->scope != SCOPE_MACHINE && cli_option(call, setting->name) != NULL)
            given = setting->name;
    }
    return given == NULL ||
           fail(error, GROK_ERROR_INPUT,
                "--%s: a lesson chooses its own runs, but you can change them once it is open",
                given);
}

static bool run_lesson(const Invocation *call, FILE *out, GError **error)
{
    bool checking = cli_option(call, "check") != NULL;
    if (call->operand == NULL && checking)
        return fail(error, GROK_ERROR_INPUT, "--check needs a lesson's name or file");
    if (call->operand == NULL)
        return list_lessons(out, error);
    if (call->output != NULL && !checking)
        return fail(error, GROK_ERROR_INPUT, "-o writes a handout, and needs --check");
    g_autoptr(Lesson) lesson =
        refuse_run_settings(call, error) ? lesson_open(call->operand, error) : NULL;
    if (lesson == NULL)
        return false;
    g_autoptr(Rehearsal) rehearsal = rehearsal_new(lesson, &call->settings);
    if ((checking || lesson->folder != NULL) && !rehearsal_run(rehearsal, call->job.watch, error))
        return false;
    progress_stop();
    if (checking) {
        print_handout(lesson, rehearsal, out);
        return true;
    }
    g_autofree char *command = g_strconcat("lesson ", call->operand, NULL);
    return visualize(call, command, error);
}

const Subcommand subcommand_lesson = {
    .name = "lesson",
    .operand = "[NAME|FILE]",
    .summary = "list the lessons, or open one",
    .example = "grokscope lesson tour",
    .extensions = (const char *const[]){".md", ".txt", NULL},
    .options =
        (const Option[]){
            {"check", NULL, "run it without a terminal, and print it with its answers", 0},
            {0},
        },
    .run = run_lesson,
};
