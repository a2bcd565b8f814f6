/* The list of lessons. While one is open, its steps come first. */

#include "tui/lessons.h"

#include <stdlib.h>

enum { MOST_WIDTH = 100, NAME_WIDTH = 11 };

typedef struct {
    char *name, *text;
    size_t step; /* of the open lesson; SIZE_UNKNOWN if `name` is a lesson's */
} Entry;

typedef struct {
    Overlay overlay;
    GArray *entries;
    int chosen, first, shown;
} List;

static void clear_entry(void *pointer)
{
    Entry *entry = pointer;
    g_free(entry->name);
    g_free(entry->text);
}

static void draw(Overlay *overlay, Canvas *canvas, Rect area)
{
    List *list = (List *)overlay;
    int count = (int)list->entries->len;
    Rect box = overlay_centred(area, MIN(area.width, MOST_WIDTH), MIN(count + 2, area.height - 1));
    Rect inside = overlay_box(canvas, box, "Lessons");
    list->shown = inside.height;
    list->first = CLAMP(list->first, list->chosen - list->shown + 1, list->chosen);
    list->first = CLAMP(list->first, 0, count - list->shown);
    for (int i = list->first; i < list->first + list->shown; i++) {
        const Entry *entry = &g_array_index(list->entries, Entry, i);
        Rect row = rect_cut_top(&inside, 1);
        bool chosen = i == list->chosen;
        canvas_target(canvas, row, PRESS "Row%d", i);
        canvas_text(canvas, row.x - 1, row.y, ALIGN_LEFT, ROLE_ACCENT, chosen ? "▸" : "");
        canvas_text(canvas, row.x, row.y, ALIGN_LEFT,
                    chosen                        ? ROLE_SELECTED
                    : entry->step == SIZE_UNKNOWN ? ROLE_ACCENT
                                                  : ROLE_FAINT,
                    entry->name);
        canvas_text_within(canvas, row.x + NAME_WIDTH, row.y, row.width - NAME_WIDTH,
                           chosen ? ROLE_STRONG : ROLE_TEXT, entry->text);
    }
    overlay_scrollbar(canvas, box, list->first, list->shown, count);
}

static void choose(List *list)
{
    const Entry *entry = &g_array_index(list->entries, Entry, list->chosen);
    size_t step = 0;
    list->overlay.closed = true;
    if (entry->step == SIZE_UNKNOWN) {
        g_autofree char *line = g_strconcat("lesson ", entry->name, NULL);
        desk_run(list->overlay.desk, line);
    } else if (lessons_current(list->overlay.desk, &step) != NULL) {
        lessons_go(list->overlay.desk, entry->step);
    }
}

static bool on_key(Overlay *overlay, const Key *key)
{
    List *list = (List *)overlay;
    bool clicked = g_str_has_prefix(key->name, "Row");
    int wanted = clicked ? (int)strtol(key->name + 3, NULL, 10)
                         : list->chosen + overlay_movement(key, list->shown);
    list->chosen = CLAMP(wanted, 0, (int)list->entries->len - 1);
    if (clicked || key_is(key, "Enter") || key_is(key, "Space"))
        choose(list);
    else if (key_is(key, "Esc") || key_is(key, "l") || key_is(key, "q") || key_is(key, "?"))
        overlay->closed = true;
    return !key_is(key, "q") && !key_is(key, "?");
}

static bool hints(G_GNUC_UNUSED const Overlay *overlay, GArray *list)
{
    hints_add(list, "Enter", "open");
    hints_add(list, "Up", "choose");
    hints_add(list, "Down", "choose");
    hints_add(list, "Esc", "close");
    return false;
}

static void clear(Overlay *overlay)
{
    g_array_unref(((List *)overlay)->entries);
}

static const OverlayKind kind = {.draw = draw, .key = on_key, .hints = hints, .clear = clear};

/* Chooses the present step or, after the last, the lesson that follows. */
static void add_steps(List *list, const Lesson *lesson, size_t now)
{
    for (size_t i = 0; i < lesson->steps->len; i++) {
        if (lesson_step(lesson, i)->answer != NULL)
            continue;
        if (i <= now)
            list->chosen = (int)list->entries->len;
        Entry entry = {g_strdup_printf("step %zu", i + 1), g_strdup(lesson_step(lesson, i)->title),
                       i};
        g_array_append_val(list->entries, entry);
    }
    for (int i = 0; now + 1 == lesson->steps->len && lesson_names[i + 1] != NULL; i++) {
        if (g_str_equal(lesson_names[i], lesson->name))
            list->chosen = (int)list->entries->len + i + 1;
    }
}

bool lesson_list_open(Desk *desk, GError **error)
{
    if (desk_find(desk, &kind) != NULL)
        return true;
    size_t now = 0;
    const Lesson *current = lessons_current(desk, &now);
    List *list = desk_open(desk, &kind, sizeof(List));
    list->entries = g_array_new(false, false, sizeof(Entry));
    g_array_set_clear_func(list->entries, clear_entry);
    if (current != NULL)
        add_steps(list, current, now);
    for (const char *const *name = lesson_names; *name != NULL; name++) {
        g_autoptr(Lesson) lesson = lesson_open(*name, error);
        list->overlay.closed = lesson == NULL;
        if (lesson == NULL)
            return false;
        Entry entry = {g_strdup(*name), g_strdup(lesson->summary), SIZE_UNKNOWN};
        g_array_append_val(list->entries, entry);
    }
    return true;
}
