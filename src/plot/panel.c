#include "plot/panel.h"

#include <string.h>

static int paragraph_height(Canvas *canvas, int width, const char *text)
{
    return canvas_paragraph(canvas, (Rect){0, 0, width, 0}, ROLE_TEXT, text);
}

void panel_say(const Sight *sight, Rect area, Role role, const char *text)
{
    int width = MIN(canvas_width(sight->canvas, text), MIN(area.width - 2, 60));
    if (width < 1)
        return;
    rect_cut_top(&area, (area.height - paragraph_height(sight->canvas, width, text)) / 2);
    rect_cut_left(&area, (area.width - width) / 2);
    canvas_paragraph(sight->canvas, rect_cut_left(&area, width), role, text);
}

/* The pens for a frame's top and bottom edges, clear of its corners. */
static Pen top_edge(const Sight *sight, Rect rect)
{
    return pen_at(sight->canvas, rect_inset(rect, 1, 0));
}

static Pen bottom_edge(const Sight *sight, Rect rect)
{
    return top_edge(sight, rect_cut_bottom(&rect, 1));
}

/* The value has the first claim on the edge, as long as the title keeps a few letters. */
static void draw_heading(const Sight *sight, Pen pen, const char *title, bool focused,
                         const char *value)
{
    if (value != NULL && canvas_width(sight->canvas, value) + 10 <= pen.end - pen.x)
        pen_write_last(&pen, ROLE_STRONG, " %s ", value);
    g_autofree char *padded = g_strdup_printf("%s %s ", focused ? "▸" : "", title);
    canvas_text_within(sight->canvas, pen.x, pen.y, pen.end - pen.x,
                       focused ? ROLE_ACCENT : ROLE_TEXT, padded);
}

static char *value_of(const Panel *panel, const Sight *sight, PartState state)
{
    g_autofree char *value = panel->value != NULL ? panel->value(sight) : NULL;
    if (state == PART_READY)
        return g_steal_pointer(&value);
    return g_strconcat("…", value != NULL ? " " : NULL, value, NULL);
}

static void draw_buttons(const Sight *sight, Pen *pen)
{
    if (sight->scene->presenter || !pen_fits(pen, " z zoom  x explain "))
        return;
    static const char *const buttons[][2] = {{"x", "explain"}, {"z", "zoom"}};
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++) {
        Rect word = pen_write_last(pen, ROLE_FAINT, " %s ", buttons[i][1]);
        Rect key = pen_write_last(pen, ROLE_ACCENT, " %s", buttons[i][0]);
        key.width += word.width;
        canvas_target(sight->canvas, key, "%s", buttons[i][1]);
    }
}

void panel_draw(const Panel *panel, const Sight *sight, Rect rect, bool focused)
{
    Canvas *canvas = sight->canvas;
    PartState state = snapshot_state(sight->snapshot, sight->scene, panel->part);
    bool there = state != PART_OUT_OF_REACH && snapshot_part(sight->snapshot, panel->part) != NULL;
    focused = focused && sight_interactive(sight);

    canvas_frame(canvas, rect, focused ? ROLE_ACCENT : ROLE_FRAME);
    canvas_target(canvas, rect, "focus %s", panel->name);
    g_autofree char *title = there && panel->retitle != NULL ? panel->retitle(sight) : NULL;
    g_autofree char *value = there ? value_of(panel, sight, state) : NULL;
    draw_heading(sight, top_edge(sight, rect), title != NULL ? title : panel->title, focused,
                 value);
    Pen pen = bottom_edge(sight, rect);
    if (there && panel->legend != NULL)
        panel->legend(sight, &pen);
    if (focused)
        draw_buttons(sight, &pen);

    Rect inside = rect_inset(rect, 1, 1);
    if (inside.width < 1 || inside.height < 1)
        return;
    Rect clip = canvas_narrow(canvas, inside);
    if (there)
        panel->draw(sight, inside);
    else if (state == PART_OUT_OF_REACH)
        panel_say(sight, inside, ROLE_TEXT, snapshot_why(sight->snapshot, panel->part));
    else
        panel_say(sight, inside, ROLE_FAINT, "working…");
    canvas_clip(canvas, clip);
}

void panel_explain(const Panel *panel, const Sight *sight, Rect rect)
{
    Canvas *canvas = sight->canvas;
    canvas_frame(canvas, rect, ROLE_ACCENT);
    canvas_target(canvas, rect, "explain off");
    draw_heading(sight, top_edge(sight, rect), panel->title, true, "explained");
    bool roomy = rect.height >= 26;
    unsigned pages = explanation_draw(
        &panel->explanation, canvas, rect_inset(rect, 2, roomy ? 2 : 1), roomy, sight->scene->page);

    Pen pen = bottom_edge(sight, rect);
    if (pages > 1) {
        g_autofree char *place =
            g_strdup_printf("more (%u/%u)", sight->scene->page % pages + 1, pages);
        pen_key(&pen, ROLE_ACCENT, "m", place);
        canvas_target(canvas, rect, "more");
    }
    pen_key(&pen, ROLE_ACCENT, "o", "next panel");
    pen_key(&pen, ROLE_ACCENT, "x", "close");
}
