/* The help: every command of the table, with its keys. */
#include "tui/desk.h"

#include <string.h>

enum { KEYS_WIDTH = 14, GAP = 2, COLUMN_WIDTH = 96, COLUMN_GAP = 3 };

typedef struct {
    Overlay overlay;
    int first; /* line in sight */
    int page;  /* lines in sight */
} Help;

/* Lines are laid out one after another, and flow down one column and then the next. */
typedef struct {
    Canvas *canvas;
    Rect column; /* the first */
    int columns;
    int line; /* the next, counted from the first in sight */
} Flow;

static Rect row_of(const Flow *flow, int line)
{
    Rect column = flow->column;
    if (line < 0 || line >= column.height * flow->columns)
        return (Rect){0, -1, column.width, 1};
    return (Rect){column.x + line / column.height * (column.width + COLUMN_GAP),
                  column.y + line % column.height, column.width, 1};
}

/* Returns the number of lines. */
static int pour(const Flow *flow, int offset, int width, Role role, const char *text)
{
    g_autoptr(GPtrArray) lines = canvas_wrap(flow->canvas, width, text);
    for (int i = 0; i < (int)lines->len; i++) {
        Rect row = row_of(flow, flow->line + i);
        canvas_text(flow->canvas, row.x + offset, row.y, ALIGN_LEFT, role, lines->pdata[i]);
    }
    return (int)lines->len;
}

static char *keys_of(const Command *command)
{
    g_autoptr(GPtrArray) legends = g_ptr_array_new();
    for (size_t i = 0; i < MAX_BINDINGS && command->keys[i].key != NULL; i++) {
        const char *legend = key_legend(command->keys[i].key);
        if (!g_ptr_array_find_with_equal_func(legends, legend, g_str_equal, NULL))
            g_ptr_array_add(legends, (char *)legend);
    }
    g_ptr_array_add(legends, NULL);
    return g_strjoinv(" ", (char **)legends->pdata);
}

/* The command's argument is left to the prompt to explain, if it would not fit. */
static void pour_command(Flow *flow, const Command *command)
{
    int width = flow->column.width;
    int keys_width = MIN(KEYS_WIDTH, width / 4);
    int name_width = width < 50 ? 0 : width < 90 ? 11 : 26;
    g_autofree char *keys = keys_of(command);
    g_autofree char *name = g_strjoin(" ", command->name, command->usage, NULL);
    if (canvas_width(flow->canvas, name) >= name_width || width < 90)
        name[strlen(command->name)] = '\0';
    g_autofree char *spelling = g_strconcat(":", name, NULL);
    bool keyless = *keys == '\0' && name_width == 0;
    int key_lines = pour(flow, 0, keys_width, ROLE_ACCENT, keyless ? spelling : keys);
    int lines = pour(flow, keys_width + GAP, width - keys_width - GAP - name_width - 1, ROLE_TEXT,
                     command->help);
    if (name_width > 0)
        pour(flow, width - name_width, name_width, ROLE_FAINT, spelling);
    flow->line += MAX(lines, key_lines);
}

/* Returns the first line from `line` on at which a group starts, or the end. */
static int pour_all(Flow *flow, int line)
{
    int start = G_MAXINT;
    for (const CommandGroup *const *group = command_groups; *group != NULL; group++) {
        flow->line += group != command_groups;
        if (flow->line >= line)
            start = MIN(start, flow->line);
        Rect row = row_of(flow, flow->line++);
        canvas_rule(flow->canvas, row, ROLE_FRAME, STROKE_SOLID);
        canvas_printf(flow->canvas, row.x, row.y, ALIGN_LEFT, ROLE_STRONG, "%s ", (*group)->title);
        for (const Command *command = (*group)->commands; command->name != NULL; command++)
            pour_command(flow, command);
    }
    return MIN(start, flow->line);
}

static void draw(Overlay *overlay, Canvas *canvas, Rect area)
{
    Help *help = (Help *)overlay;
    int columns = area.width >= 2 * 76 + COLUMN_GAP + 4 ? 2 : 1;
    int gaps = (columns - 1) * COLUMN_GAP + 4;
    int width = MIN(COLUMN_WIDTH, (area.width - gaps) / columns);
    Flow measure = {.canvas = canvas, .column = {0, 0, width, 0}};
    int total = pour_all(&measure, G_MAXINT);
    measure.line = 0;
    int height = pour_all(&measure, (total + columns - 1) / columns);
    height = MIN(height, area.height - 3);

    Rect box = overlay_centred(area, columns * width + gaps, height + 2);
    Rect inside = overlay_box(canvas, box, "Keys and commands");
    help->page = height * columns;
    help->first = CLAMP(help->first, 0, MAX(total - help->page, 0));
    pour_all(&(Flow){canvas, {inside.x, inside.y, width, height}, columns, -help->first}, 0);
    overlay_scrollbar(canvas, box, help->first, help->page, total);
}

/* Any other key closes the help and does its job, so that it can be tried at once. */
static bool on_key(Overlay *overlay, const Key *key)
{
    Help *help = (Help *)overlay;
    int lines = overlay_movement(key, help->page);
    help->first = CLAMP(help->first + lines, 0, G_MAXINT16);
    if (lines != 0)
        return true;
    overlay->closed = true;
    return key_is(key, "Esc") || key_is(key, "?") || key_is(key, "Enter");
}

static bool hints(G_GNUC_UNUSED const Overlay *overlay, GArray *list)
{
    hints_add(list, "Esc", "close");
    hints_add(list, "Up", "scroll");
    hints_add(list, "Down", "scroll");
    hints_add(list, "PageUp", "page");
    hints_add(list, "PageDown", "page");
    return false;
}

static const OverlayKind kind = {.draw = draw, .key = on_key, .hints = hints};

void help_open(Desk *desk)
{
    if (desk_find(desk, &kind) == NULL)
        desk_open(desk, &kind, sizeof(Help));
}
