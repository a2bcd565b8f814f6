/* The settings form: the scenarios, then the settings table. It stands beside the run, and every
 * change is a `scenario` or `set` command, so the run follows at once. */
#include "app/scenario.h"
#include "tui/desk.h"
#include "tui/editor.h"

#include <stdlib.h>
#include <string.h>

enum { NAME_WIDTH = 12, FOOT_ROWS = 2, PAGE_ROWS = 10, LEAST_BESIDE = 40 };

typedef struct {
    Overlay overlay;
    int scenario_count, count; /* of rows: the scenarios come first */
    int chosen;
    int first;     /* line in sight */
    Editor editor; /* has text while a value is being typed */
} Form;

/* NULL on a scenario's row. */
static const Setting *setting_at(const Form *form, int row)
{
    return row < form->scenario_count ? NULL : &settings_table[row - form->scenario_count];
}

static const Settings *present_settings(const Form *form)
{
    return &player_scene(form->overlay.desk->player)->settings;
}

/* The value, with "auto" worked out where the run shows what it came to. For g_free. */
static char *value_in_effect(const Form *form, const Setting *setting)
{
    const Facts *facts = snapshot_part(player_snapshot(form->overlay.desk->player), PART_FACTS);
    g_autofree char *text = setting_text(setting, present_settings(form));
    if (facts == NULL || !g_str_equal(text, "auto"))
        return g_steal_pointer(&text);
    Settings settled =
        settings_spelled_out(*present_settings(form), facts->model, facts->source->length);
    return setting_text(setting, &settled);
}

static bool apply(Form *form, const char *value)
{
    const Setting *setting = setting_at(form, form->chosen);
    g_autofree char *line = setting != NULL
                                ? g_strdup_printf("set %s %s", setting->name, value)
                                : g_strdup_printf("scenario %s", scenarios[form->chosen].name);
    return desk_run(form->overlay.desk, line);
}

/* The choice after or before `value`. A number that is none of them goes to the next in size. */
static const char *neighbour(const Setting *setting, const char *value, int direction)
{
    const char *const *choices = setting->choices;
    int count = (int)g_strv_length((char **)choices);
    bool numeric = setting->kind == SETTING_WHOLE || setting->kind == SETTING_DECIMAL;
    for (int step = 0; step < count; step++) {
        int i = direction > 0 ? step : count - 1 - step;
        double beyond = g_ascii_strtod(choices[i], NULL) - g_ascii_strtod(value, NULL);
        if (numeric && beyond * direction > 0)
            return choices[i];
        if (!numeric && g_str_equal(choices[i], value))
            return choices[(i + direction + count) % count];
    }
    return numeric ? NULL : choices[0];
}

static bool steppable(const Setting *setting)
{
    return setting != NULL && (setting->choices != NULL || setting->kind == SETTING_WHOLE);
}

static void step(Form *form, int direction)
{
    const Setting *setting = setting_at(form, form->chosen);
    if (!steppable(setting))
        return;
    g_autofree char *value = value_in_effect(form, setting);
    if (setting->choices != NULL) {
        const char *next = neighbour(setting, value, direction);
        if (next != NULL)
            apply(form, next);
        return;
    }
    guint64 number = g_ascii_strtoull(value, NULL, 10);
    if (direction > 0 ? number < setting->most : number > setting->least) {
        g_autofree char *next =
            g_strdup_printf("%" G_GUINT64_FORMAT, direction > 0 ? number + 1 : number - 1);
        apply(form, next);
    }
}

static void enter(Form *form)
{
    const Setting *setting = setting_at(form, form->chosen);
    if (setting == NULL) {
        apply(form, NULL);
    } else if (setting->kind == SETTING_CHOICE || setting->kind == SETTING_FLAG) {
        step(form, 1);
    } else {
        g_autofree char *value = setting_text(setting, present_settings(form));
        editor_set(&form->editor, g_str_equal(value, setting->initial) ? "" : value);
    }
}

static void move_to(Form *form, long row)
{
    editor_clear(&form->editor);
    form->chosen = (int)CLAMP(row, 0, form->count - 1);
}

/* False if the key does not move. */
static bool move(Form *form, const Key *key)
{
    int rows = overlay_movement(key, PAGE_ROWS) + key_is(key, "Tab") - key_is(key, "BackTab");
    if (rows != 0) {
        move_to(form, form->chosen + rows);
        return true;
    }
    if (!g_str_has_prefix(key->name, "Row "))
        return false;
    long row = strtol(key->name + strlen("Row "), NULL, 10);
    bool again = row == form->chosen;
    move_to(form, row);
    if (again || row < form->scenario_count)
        enter(form);
    return true;
}

static void edit(Form *form, const Key *key)
{
    if (key_is(key, "Enter")) {
        if (form->editor.text->len == 0 || apply(form, form->editor.text->str))
            editor_clear(&form->editor);
    } else if (key_is(key, "Esc")) {
        editor_clear(&form->editor);
    } else if (!editor_key(&form->editor, key)) {
        move(form, key);
    }
}

static bool on_key(Overlay *overlay, const Key *key)
{
    Form *form = (Form *)overlay;
    const Setting *setting = setting_at(form, form->chosen);
    if (form->editor.text != NULL)
        edit(form, key);
    else if (key_is(key, "Esc"))
        overlay->closed = true;
    else if (key_is(key, "Enter"))
        enter(form);
    else if (key_is(key, "Left") || key_is(key, "Right"))
        step(form, key_is(key, "Right") ? 1 : -1);
    else if (setting != NULL && g_unichar_isdigit(key->character))
        editor_set(&form->editor, key->name);
    else if (setting != NULL && (key_is(key, "Backspace") || key_is(key, "Delete")))
        apply(form, setting->initial);
    else
        return move(form, key);
    return true;
}

static bool hints(const Overlay *overlay, GArray *list)
{
    const Form *form = (const Form *)overlay;
    const Setting *setting = setting_at(form, form->chosen);
    if (form->editor.text != NULL) {
        hints_add(list, "Enter", "apply");
        hints_add(list, "Esc", "cancel");
        return false;
    }
    hints_add(list, "Esc", "close");
    hints_add(list, "Up", "choose");
    hints_add(list, "Down", "choose");
    if (steppable(setting)) {
        hints_add(list, "Left", "change");
        hints_add(list, "Right", "change");
    }
    hints_add(list, "Enter", setting != NULL ? "edit" : "load");
    hints_add(list, "Space", "play");
    if (setting != NULL)
        hints_add(list, "Backspace", "default");
    return false;
}

static Rect dock(G_GNUC_UNUSED Overlay *overlay, Rect *scene)
{
    int width = CLAMP(scene->width / 3, 36, 64);
    if (scene->width - width < LEAST_BESIDE)
        return *scene;
    scene->width -= width;
    return (Rect){scene->x + scene->width, scene->y, width, scene->height};
}

static void draw_value(const Form *form, Canvas *canvas, const Setting *setting, Rect place,
                       bool chosen)
{
    if (chosen && form->editor.text != NULL) {
        editor_draw(&form->editor, canvas, (Rect){place.x + 2, place.y, place.width - 2, 1});
        return;
    }
    g_autofree char *given = setting_text(setting, present_settings(form));
    g_autofree char *value = value_in_effect(form, setting);
    Role role = g_str_equal(given, setting->initial) ? ROLE_TEXT : ROLE_STRONG;
    int x = place.x + 2;
    x += canvas_text_within(canvas, x, place.y, place.width - 4, role, value);
    if (!g_str_equal(given, value))
        x += canvas_printf(canvas, x, place.y, ALIGN_LEFT, ROLE_FAINT, " (%s)", given);
    if (chosen && steppable(setting)) {
        canvas_text(canvas, place.x, place.y, ALIGN_LEFT, ROLE_ACCENT, "◂");
        canvas_text(canvas, x + 1, place.y, ALIGN_LEFT, ROLE_ACCENT, "▸");
        canvas_target(canvas, (Rect){place.x, place.y, 2, 1}, PRESS "Left");
        canvas_target(canvas, (Rect){x, place.y, 3, 1}, PRESS "Right");
    }
}

static void draw_row(const Form *form, Canvas *canvas, int row, Rect place)
{
    const Setting *setting = setting_at(form, row);
    bool chosen = row == form->chosen;
    canvas_target(canvas, place, PRESS "Row %d", row);
    canvas_printf(canvas, place.x - 1, place.y, ALIGN_LEFT, chosen ? ROLE_SELECTED : ROLE_TEXT,
                  " %-*s", NAME_WIDTH, setting != NULL ? setting->name : scenarios[row].name);
    Rect rest = {place.x + NAME_WIDTH + 1, place.y, place.width - NAME_WIDTH - 1, 1};
    if (setting == NULL) {
        g_autofree char *help = g_strdup(scenarios[row].help);
        if (canvas_width(canvas, help) > rest.width)
            help[strcspn(help, ":")] = '\0';
        canvas_text_within(canvas, rest.x, rest.y, rest.width, ROLE_FAINT, help);
        return;
    }
    canvas_text(canvas, rest.x - 3, place.y, ALIGN_LEFT, chosen ? ROLE_SELECTED : ROLE_FAINT,
                (char[]){setting->letter, '\0'});
    draw_value(form, canvas, setting, rest, chosen);
}

/* The chosen row's help, or the error that it has just caused. Returns the rows taken. */
static int draw_foot(const Form *form, Canvas *canvas, Rect inside)
{
    const Desk *desk = form->overlay.desk;
    const Setting *setting = setting_at(form, form->chosen);
    bool failed = desk->message != NULL && desk->failed;
    const char *text = failed            ? desk->message
                       : setting != NULL ? setting->help
                                         : scenarios[form->chosen].help;
    int rows = canvas_paragraph(canvas, (Rect){.width = inside.width}, ROLE_TEXT, text);
    rows = MIN(MAX(rows, FOOT_ROWS), inside.height - 2);
    Rect foot = {inside.x, inside.y + inside.height - rows, inside.width, rows};
    canvas_rule(canvas, (Rect){foot.x, foot.y - 1, foot.width, 1}, ROLE_FRAME, STROKE_SOLID);
    if (failed)
        canvas_text(canvas, foot.x, foot.y - 1, ALIGN_LEFT, ROLE_DEAD, "✗ not changed ");
    canvas_paragraph(canvas, foot, failed ? ROLE_DEAD : ROLE_TEXT, text);
    return rows + 1;
}

/* Each of the two lists has a heading, with a blank line between them. */
static int line_of(const Form *form, int row)
{
    return row + (row < form->scenario_count ? 1 : 3);
}

static void draw(Overlay *overlay, Canvas *canvas, Rect area)
{
    Form *form = (Form *)overlay;
    Rect list = overlay_box(canvas, area, "Settings");
    list.height -= draw_foot(form, canvas, list);
    int total = line_of(form, form->count);
    int line = line_of(form, form->chosen);
    form->first = MAX(MIN(form->first, line - 1), line + 1 - list.height);
    form->first = CLAMP(form->first, 0, MAX(total - list.height, 0));
    overlay_scrollbar(canvas, area, form->first, list.height, total);

    canvas_narrow(canvas, rect_inset(list, -1, 0));
    int top = list.y - form->first;
    canvas_text(canvas, list.x, top, ALIGN_LEFT, ROLE_ACCENT, "Scenarios");
    canvas_text(canvas, list.x, top + form->scenario_count + 2, ALIGN_LEFT, ROLE_ACCENT,
                "This run");
    for (int row = 0; row < form->count; row++)
        draw_row(form, canvas, row, (Rect){list.x, top + line_of(form, row), list.width, 1});
}

static void clear(Overlay *overlay)
{
    editor_clear(&((Form *)overlay)->editor);
}

static const OverlayKind kind = {.dock = dock,
                                 .draw = draw,
                                 .key = on_key,
                                 .hints = hints,
                                 .clear = clear,
                                 .shows_errors = true};

/* The key that opens it closes it too. */
void form_open(Desk *desk)
{
    Overlay *open = desk_find(desk, &kind);
    if (open != NULL) {
        open->closed = true;
        return;
    }
    Form *form = desk_open(desk, &kind, sizeof(Form));
    while (scenarios[form->scenario_count].name != NULL)
        form->scenario_count++;
    form->count = form->chosen = form->scenario_count;
    for (const Setting *setting = settings_table; setting->name != NULL; setting++)
        form->count++;
}
