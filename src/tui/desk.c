#include "tui/desk.h"

#include "plot/screen.h"
#include "tui/lessons.h"
#include "tui/status.h"

#include <string.h>

static void overlay_free(void *pointer)
{
    Overlay *overlay = pointer;
    if (overlay->kind->clear != NULL)
        overlay->kind->clear(overlay);
    g_free(overlay);
}

Desk *desk_new(const Scene *scene, GError **error)
{
    Player *player = player_new(scene, error);
    if (player == NULL)
        return NULL;
    Desk *desk = g_new0(Desk, 1);
    desk->player = player;
    desk->overlays = g_ptr_array_new_with_free_func(overlay_free);
    desk->history = g_ptr_array_new_with_free_func(g_free);
    return desk;
}

void desk_free(Desk *desk)
{
    g_ptr_array_unref(desk->overlays);
    g_ptr_array_unref(desk->history);
    player_free(desk->player);
    g_free(desk->message);
    g_free(desk);
}

void desk_say(Desk *desk, bool failed, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_free(desk->message);
    desk->message = g_strdup_vprintf(format, arguments);
    desk->failed = failed;
    va_end(arguments);
}

void *desk_open(Desk *desk, const OverlayKind *kind, size_t size)
{
    Overlay *overlay = g_malloc0(size);
    *overlay = (Overlay){.kind = kind, .desk = desk};
    g_ptr_array_add(desk->overlays, overlay);
    return overlay;
}

Overlay *desk_find(const Desk *desk, const OverlayKind *kind)
{
    for (guint i = 0; i < desk->overlays->len; i++) {
        Overlay *overlay = desk->overlays->pdata[i];
        if (overlay->kind == kind && !overlay->closed)
            return overlay;
    }
    return NULL;
}

/* True if there were any. */
static bool free_closed_overlays(Desk *desk)
{
    guint count = desk->overlays->len;
    for (guint i = count; i-- > 0;) {
        if (((Overlay *)desk->overlays->pdata[i])->closed)
            g_ptr_array_remove_index(desk->overlays, i);
    }
    return desk->overlays->len < count;
}

bool desk_command(Desk *desk, const char *line, GError **error)
{
    Request request = REQUEST_NONE;
    g_autofree char *text = NULL;
    if (!player_command(desk->player, line, &request, &text, error))
        return false;
    switch (request) {
    case REQUEST_QUIT:
        desk->quitting = true;
        break;
    case REQUEST_HELP:
        help_open(desk);
        break;
    case REQUEST_FORM:
        form_open(desk);
        break;
    case REQUEST_PROMPT:
        prompt_open(desk, text != NULL ? text : "");
        break;
    case REQUEST_NOTICE:
        desk_say(desk, false, "%s", text);
        break;
    case REQUEST_EXPORT:
    case REQUEST_SAVE:
        writer_open(desk, request, text);
        break;
    case REQUEST_LESSONS:
        return lessons_open(desk, text, error);
    case REQUEST_TURN:
        return lessons_turn(desk, text, error);
    default:
        break;
    }
    return true;
}

bool desk_run(Desk *desk, const char *line)
{
    g_autoptr(GError) error = NULL;
    if (!desk_command(desk, line, &error))
        desk_say(desk, true, "%s", error->message);
    return error == NULL;
}

static void press(Desk *desk, const Key *key, bool dismissed)
{
    for (guint i = desk->overlays->len; i-- > 0 && !desk->cramped;) {
        Overlay *overlay = desk->overlays->pdata[i];
        if (overlay->kind->key != NULL && overlay->kind->key(overlay, key))
            return;
    }
    g_autofree char *line = command_for_key(key->name, player_scene(desk->player)->view);
    if (key_is(key, "Esc") && (line == NULL || status_shows_progress(desk)))
        player_cancel(desk->player);
    else if (line != NULL && !(key_is(key, "Esc") && dismissed))
        desk_run(desk, line);
}

void desk_key(Desk *desk, const Key *key, const Cells *frame)
{
    if (key_is(key, ""))
        return;
    bool dismissed = desk->message != NULL;
    g_clear_pointer(&desk->message, g_free);
    const char *target = cells_target(frame, key->x, key->y);
    if (!key_is(key, "Click")) {
        press(desk, key, dismissed);
    } else if (target != NULL && g_str_has_prefix(target, PRESS)) {
        Key pressed = key_named(target + strlen(PRESS));
        if (!key_is(&pressed, ""))
            press(desk, &pressed, false);
    } else if (target != NULL) {
        desk_run(desk, target);
    }
    free_closed_overlays(desk);
}

bool desk_update(Desk *desk)
{
    bool changed = player_update(desk->player);
    g_autofree char *complaint = player_take_complaint(desk->player);
    if (complaint != NULL)
        desk_say(desk, true, "%s", complaint);
    for (guint i = 0; i < desk->overlays->len; i++) {
        Overlay *overlay = desk->overlays->pdata[i];
        if (overlay->kind->update != NULL)
            changed |= overlay->kind->update(overlay);
    }
    return free_closed_overlays(desk) || changed || complaint != NULL;
}

static void draw_overlays(Desk *desk, Canvas *canvas, const Rect *areas, bool docked)
{
    for (guint i = 0; i < desk->overlays->len; i++) {
        Overlay *overlay = desk->overlays->pdata[i];
        canvas_clip(canvas, areas[i]);
        if ((overlay->kind->dock != NULL) == docked)
            overlay->kind->draw(overlay, canvas, areas[i]);
    }
    canvas_clip(canvas, canvas_bounds(canvas));
}

void desk_draw(Desk *desk, Canvas *canvas)
{
    Rect whole = canvas_bounds(canvas);
    desk->cramped = whole.width < SCREEN_LEAST_WIDTH || whole.height < SCREEN_LEAST_HEIGHT;
    if (desk->cramped) {
        screen_draw(canvas, whole, player_scene(desk->player), player_snapshot(desk->player));
        return;
    }
    guint count = desk->overlays->len;
    g_autofree Rect *areas = g_new(Rect, count);
    Rect scene = {0, 0, whole.width, whole.height - 1};
    for (guint i = 0; i < count; i++) {
        Overlay *overlay = desk->overlays->pdata[i];
        areas[i] = overlay->kind->dock != NULL ? overlay->kind->dock(overlay, &scene) : whole;
    }
    canvas_clip(canvas, scene);
    screen_draw(canvas, scene, player_scene(desk->player), player_snapshot(desk->player));
    draw_overlays(desk, canvas, areas, true); /* first, as their hints depend on what fits */
    status_draw(desk, canvas);
    draw_overlays(desk, canvas, areas, false);
    status_draw_message(desk, canvas);
}
