#include "plot/figure.h"
#include "app/parse.h"
#include "app/scenario.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "io/path.h"
#include "plot/cells.h"
#include "plot/picture.h"

#include <locale.h>
#include <sys/ioctl.h>

enum { MOST_TRIALS = 100000 };

/* The figure's own settings, then the user's. A file or another code brings its own length. */
static bool choose_settings(const Figure *figure, const Invocation *call, Settings *settings,
                            GError **error)
{
    *settings = settings_default();
    if (!scenario_apply(settings, figure->settings, error))
        return false;
    if (call->settings.samples != NULL) {
        settings->code = NULL;
        settings->n = SETTING_AUTO;
    }
    const char *code = cli_option(call, "code");
    return (code == NULL || g_str_equal(code, "-") ||
            scenario_set(settings, "code", code, error)) &&
           options_apply(call, NULL, settings, error);
}

static void print_plate(const Figure *figure, const Plate *plate, Glyphs glyphs, FILE *out)
{
    struct winsize size = {0};
    bool sized = ioctl(fileno(out), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 2;
    setlocale(LC_CTYPE, "");
    g_autoptr(Cells) cells = cells_new(sized ? MIN(size.ws_col, 160) : figure->width,
                                       sized ? MIN(size.ws_row - 2, 50) : figure->height, glyphs);
    plate_paint(cells_canvas(cells), canvas_bounds(cells_canvas(cells)), plate);
    cells_print(cells, out);
}

static bool make(const Figure *figure, const Invocation *call, FILE *out, GError **error)
{
    Order order = {.job = &call->job};
    uint64_t trials = figure->trials;
    const char *text = cli_option(call, "trials");
    if (text != NULL && !parse_whole(text, 1, MOST_TRIALS, &trials, error)) {
        g_prefix_error(error, "--trials: ");
        return false;
    }
    g_autoptr(GArray) times = NULL;
    if (!cli_given_times(call, &times, error) ||
        !choose_settings(figure, call, &order.settings, error))
        return false;
    g_autoptr(Source) source = cli_noted(source_new(&order.settings, 1, NULL, &call->job, error));
    order.source = source;
    order.trials = trials;
    order.times = times;
    g_autoptr(Plate) plate = plate_new();
    if (source == NULL || !figure->compute(&order, plate, error))
        return false;
    progress_stop();
    if (picture_named(call->output)) {
        Picture picture = {figure->width, figure->height, call->line, plate_paint, plate};
        return picture_write(&picture, call->output, out, error);
    }
    if (path_extension_is(call->output, ".csv"))
        fputs(plate->csv->str, out);
    else
        print_plate(figure, plate, (Glyphs)order.settings.glyphs, out);
    return true;
}

static bool figure(const Invocation *call, FILE *out, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (const Figure *const *each = figures; *each != NULL; each++) {
        if (call->operand == NULL && call->output == NULL)
            fprintf(out, "  %-11s %s\n", (*each)->name, (*each)->summary);
        else if (g_strcmp0(call->operand, (*each)->name) == 0)
            return make(*each, call, out, error);
        g_string_append_printf(names, " %s", (*each)->name);
    }
    return (call->operand == NULL && call->output == NULL) ||
           fail(error, GROK_ERROR_INPUT, "name a figure:%s", names->str);
}

const Subcommand subcommand_figure = {
    .name = "figure",
    .operand = "[NAME]",
    .summary = "a figure, computed afresh, as text, a picture or CSV; or their list",
    .example = "grokscope figure 3 -o figure3.pdf",
    .extensions = (const char *const[]){".png", ".svg", ".pdf", ".csv", ".txt", NULL},
    .options =
        (const Option[]){{"trials", "N", "how many trials; each figure has its own default", 0},
                         {0}},
    .run = figure,
};
