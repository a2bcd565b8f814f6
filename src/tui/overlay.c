#include "tui/overlay.h"

Rect overlay_centred(Rect screen, int width, int height)
{
    return (Rect){(screen.width - width) / 2, (screen.height - 1 - height) / 2, width, height};
}

Rect overlay_box(Canvas *canvas, Rect rect, const char *title)
{
    canvas_clear(canvas, rect);
    canvas_target(canvas, rect, PRESS);
    canvas_frame(canvas, rect, ROLE_ACCENT);
    canvas_printf(canvas, rect.x + 2, rect.y, ALIGN_LEFT, ROLE_STRONG, " %s ", title);
    Rect button = {rect.x + rect.width - 5, rect.y, 3, 1};
    canvas_text(canvas, button.x, button.y, ALIGN_LEFT, ROLE_ACCENT, " × ");
    canvas_target(canvas, button, PRESS "Esc");
    return rect_inset(rect, 2, 1);
}

void overlay_scrollbar(Canvas *canvas, Rect rect, int first, int shown, int total)
{
    int track = rect.height - 2;
    if (shown >= total || track < 2)
        return;
    int length = CLAMP(track * shown / total, 1, track - 1);
    int top = rect.y + 1 + (track - length) * first / (total - shown);
    for (int y = top; y < top + length; y++)
        canvas_text(canvas, rect.x + rect.width - 1, y, ALIGN_LEFT, ROLE_ACCENT, "▐");
}

void overlay_strip(Canvas *canvas, int top, int end, Role role, const char *title)
{
    Rect strip = {0, top, canvas_bounds(canvas).width, end - top};
    canvas_clear(canvas, strip);
    canvas_target(canvas, strip, PRESS);
    canvas_rule(canvas, (Rect){0, top, strip.width, 1}, role, STROKE_SOLID);
    canvas_text_within(canvas, 2, top, strip.width - 3, ROLE_TEXT, title);
}

int overlay_movement(const Key *key, int page)
{
    const struct {
        const char *back, *on;
        int lines;
    } moves[] = {{"Up", "Down", 1},
                 {"WheelUp", "WheelDown", 2},
                 {"PageUp", "PageDown", MAX(page - 1, 1)},
                 {"Home", "End", G_MAXINT16}};
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
        if (key_is(key, moves[i].back) || key_is(key, moves[i].on))
            return key_is(key, moves[i].on) ? moves[i].lines : -moves[i].lines;
    }
    return 0;
}
