/* Saving the scene and exporting the view: asks for a name, asks before replacing a file, and
 * lets the work in hand finish so that the picture is whole. */
#include "app/scene_file.h"
#include "app/views.h"
#include "plot/export.h"
#include "tui/desk.h"
#include "tui/editor.h"

#include <string.h>

typedef enum { ASKING_NAME, ASKING_TO_REPLACE, WAITING } WriterState;

typedef struct {
    Overlay overlay;
    bool exporting;
    WriterState state;
    Editor name;
} Writer;

static char *path_of(const Writer *writer)
{
    const char *name = writer->name.text->str;
    if (g_str_has_prefix(name, "~/"))
        return g_build_filename(g_get_home_dir(), name + 2, NULL);
    return g_strdup(g_str_equal(name, "-") ? "./-" : name); /* standard output is the screen */
}

static void write_now(Writer *writer)
{
    Desk *desk = writer->overlay.desk;
    const Scene *scene = player_scene(desk->player);
    g_autofree char *path = path_of(writer);
    g_autoptr(GError) error = NULL;
    writer->overlay.closed = true;
    bool written = writer->exporting
                       ? export_view(scene, player_snapshot(desk->player), path, &error)
                       : scene_save(scene, path, &error);
    if (!written) {
        desk_say(desk, true, "%s", error->message);
        return;
    }
    g_autoptr(GString) news =
        g_string_new(writer->exporting ? "Wrote" : "Saved. To come back here: grokscope");
    shell_append(news, path);
    desk_say(desk, false, "%s", news->str);
}

static bool update(Overlay *overlay)
{
    Writer *writer = (Writer *)overlay;
    bool due =
        writer->state == WAITING && (!writer->exporting || player_settle(overlay->desk->player, 0));
    if (due)
        write_now(writer);
    return due;
}

static void accept_name(Writer *writer)
{
    g_autofree char *path = path_of(writer);
    writer->overlay.closed = *path == '\0';
    writer->state = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? ASKING_TO_REPLACE : WAITING;
    if (!writer->overlay.closed)
        update(&writer->overlay);
}

static void next_format(Writer *writer)
{
    const char *name = writer->name.text->str;
    size_t stem = strlen(name);
    const char *next = export_extensions[0];
    for (const char *const *extension = export_extensions; *extension != NULL; extension++) {
        if (g_str_has_suffix(name, *extension)) {
            stem -= strlen(*extension);
            next = extension[1] != NULL ? extension[1] : next;
        }
    }
    g_autofree char *renamed = g_strdup_printf("%.*s%s", (int)stem, name, next);
    editor_set(&writer->name, renamed);
}

static bool on_key(Overlay *overlay, const Key *key)
{
    Writer *writer = (Writer *)overlay;
    if (key_is(key, "Esc")) {
        overlay->closed = true;
    } else if (writer->state == ASKING_TO_REPLACE) {
        if (key_is(key, "y") || key_is(key, "Y"))
            writer->state = WAITING;
        else if (key_is(key, "n") || key_is(key, "N") || key_is(key, "Enter"))
            writer->state = ASKING_NAME;
        update(overlay);
    } else if (writer->state == WAITING) {
        if (key_is(key, "Enter"))
            write_now(writer);
        return !key_is(key, "q");
    } else if (key_is(key, "Enter")) {
        accept_name(writer);
    } else if (key_is(key, "Tab") && writer->exporting) {
        next_format(writer);
    } else {
        editor_key(&writer->name, key);
    }
    return true;
}

static bool hints(const Overlay *overlay, GArray *list)
{
    const Writer *writer = (const Writer *)overlay;
    if (writer->state == ASKING_TO_REPLACE) {
        hints_add(list, "y", "replace");
        hints_add(list, "n", "rename");
    } else {
        hints_add(list, "Enter", writer->state == WAITING ? "write now" : "write");
    }
    if (writer->state == ASKING_NAME && writer->exporting)
        hints_add(list, "Tab", "format");
    hints_add(list, "Esc", "cancel");
    return false;
}

static void draw(Overlay *overlay, Canvas *canvas, Rect area)
{
    const Writer *writer = (const Writer *)overlay;
    int y = area.height - 2;
    const char *title = writer->state == ASKING_TO_REPLACE ? " That file exists. Replace it? "
                        : writer->state == WAITING ? " Waiting for the work to finish, to write "
                        : writer->exporting        ? " Export this view as PNG, SVG, PDF or CSV "
                                                   : " Save this scene as ";
    overlay_strip(canvas, y - 1, y + 1,
                  writer->state == ASKING_TO_REPLACE ? ROLE_DEAD : ROLE_ACCENT, title);
    if (writer->state == ASKING_NAME)
        editor_draw(&writer->name, canvas, (Rect){3, y, area.width - 4, 1});
    else
        canvas_text_within(canvas, 3, y, area.width - 4, ROLE_STRONG, writer->name.text->str);
}

static void clear(Overlay *overlay)
{
    editor_clear(&((Writer *)overlay)->name);
}

static const OverlayKind kind = {
    .draw = draw, .key = on_key, .hints = hints, .update = update, .clear = clear};

/* Such as overview-P27.png, or overview-P27-2.png if that is taken. */
static char *suggested_name(const Scene *scene, const char *extension)
{
    g_autofree char *stem = scene->P == SCENE_END
                                ? g_strdup(views[scene->view].name)
                                : g_strdup_printf("%s-P%zu", views[scene->view].name, scene->P);
    char *name = g_strconcat(stem, extension, NULL);
    for (unsigned copy = 2; g_file_test(name, G_FILE_TEST_EXISTS); copy++) {
        g_free(name);
        name = g_strdup_printf("%s-%u%s", stem, copy, extension);
    }
    return name;
}

void writer_open(Desk *desk, Request request, const char *path)
{
    Writer *writer = desk_open(desk, &kind, sizeof(Writer));
    writer->exporting = request == REQUEST_EXPORT;
    g_autofree char *suggestion = suggested_name(
        player_scene(desk->player), writer->exporting ? export_extensions[0] : ".scene");
    editor_set(&writer->name, path != NULL ? path : suggestion);
    if (path != NULL)
        accept_name(writer);
}
