#include "plot/screen.h"

#include "plot/digits.h"
#include "plot/gauges.h"
#include "plot/heading.h"
#include "plot/page.h"

#include <string.h>

static const Page *const pages[VIEWS] = {
    [VIEW_OVERVIEW] = &page_overview, [VIEW_LEARNING] = &page_learning,
    [VIEW_GRAPH] = &page_graph,       [VIEW_DESCENT] = &page_descent,
    [VIEW_LATENT] = &page_latent,     [VIEW_ENSEMBLE] = &page_ensemble,
};

/* The least that a page's layout is given. */
enum { LEAST_WIDTH = 40, LEAST_HEIGHT = 8 };

static const Panel *find_panel(const Page *page, const char *name)
{
    for (const Panel *const *panel = page->panels; name != NULL && *panel != NULL; panel++) {
        if (g_str_equal((*panel)->name, name))
            return *panel;
    }
    return NULL;
}

/* Returns the focused panel, after making sure that it has a place. */
static const Panel *arrange(const Sight *sight, Rect area, Layout *layout)
{
    const Page *page = pages[sight->scene->view];
    Rect enough = {area.x, area.y, MAX(area.width, LEAST_WIDTH), MAX(area.height, LEAST_HEIGHT)};
    page->layout(sight, enough, layout);
    const Panel *focused = find_panel(page, sight->scene->panel);
    if (focused == NULL)
        focused = layout->panels[0];
    if (sight->scene->zoomed || area.width < LEAST_WIDTH || area.height < LEAST_HEIGHT)
        *layout = (Layout){1, {focused}, {area}};
    size_t place = 0;
    while (place + 1 < layout->count && layout->panels[place] != focused)
        place++;
    layout->panels[place] = focused;
    return focused;
}

/* The explanation goes beside or below its panel if both fit. */
static void draw_explained(const Sight *sight, Rect area, const Panel *panel)
{
    Rect text = area;
    if (area.width >= 130)
        text = rect_cut_right(&area, 80);
    else if (area.height >= 30)
        text = rect_cut_bottom(&area, 19);
    if (text.x > area.x || text.y > area.y)
        panel_draw(panel, sight, area, false);
    panel_explain(panel, sight, text);
}

static void draw_panels(const Sight *sight, Rect area)
{
    Layout layout = {0};
    const Panel *focused = arrange(sight, area, &layout);
    if (sight->scene->explained) {
        draw_explained(sight, area, focused);
        return;
    }
    for (size_t i = 0; i < layout.count; i++)
        panel_draw(layout.panels[i], sight, layout.rects[i], layout.panels[i] == focused);
}

/* The full stop before the last sentence, or NULL. That of "Eq. 28" ends none. */
static char *last_break(char *text)
{
    char *stop = g_strrstr(text, ". ");
    while (stop != NULL && stop - text >= 2 && strncmp(stop - 2, "Eq", 2) == 0)
        stop = g_strrstr_len(text, stop - text, ". ");
    return stop;
}

/* As many whole sentences as fit. */
static void draw_caption(const Sight *sight, Rect area)
{
    if (area.height < 1)
        return;
    g_autofree char *text = pages[sight->scene->view]->caption(sight);
    Rect measure = {0, 0, area.width, 0};
    while (canvas_paragraph(sight->canvas, measure, ROLE_TEXT, text) > area.height) {
        char *last = last_break(text);
        if (last == NULL)
            break;
        last[1] = '\0';
    }
    canvas_paragraph(sight->canvas, area, sight->scene->presenter ? ROLE_STRONG : ROLE_TEXT, text);
}

static int caption_height(const Sight *sight, Rect area)
{
    if (sight->scene->guided)
        return 0;
    if (area.height < 9 || (sight->scene->explained && (area.height < 23 || area.width < 80)))
        return 0;
    if (area.height < 12)
        return 1;
    /* What was assumed about a file is said in full at the start. */
    if (area.height >= 22 && sight->facts->P == 1 && sight->facts->source->notes->len > 0 &&
        !sight->scene->explained)
        return 4;
    bool cramped = area.width < 70 || (area.width < 110 && area.height >= 30);
    return cramped && area.height >= 20 ? 3 : 2;
}

/* The rows for large digits and their labels; none if they would squeeze out the panels. */
static int band_height(const Scene *scene, Rect area)
{
    if (!scene->presenter || scene->explained || area.height < 20 || area.width < 68)
        return 0;
    return 1 + DIGITS_HEIGHT * (area.height >= 40 && area.width >= 136 ? 2 : 1);
}

static void draw_sight(const Sight *sight, Rect area)
{
    Canvas *canvas = sight->canvas;
    int band = band_height(sight->scene, area), caption = caption_height(sight, area);
    bool tabs = area.height >= (sight->scene->guided ? 20 : 15) && sight_interactive(sight);
    heading_draw(sight, rect_cut_top(&area, 1));
    if (tabs)
        tabs_draw(canvas, rect_cut_top(&area, 1), sight->scene);
    draw_caption(sight, rect_inset(rect_cut_bottom(&area, caption), 1, 0));
    if (band > 0)
        gauges_draw_large(sight, rect_cut_bottom(&area, band));
    else
        gauges_draw(sight, rect_cut_bottom(&area, 1));
    draw_panels(sight, area);
}

void screen_draw(Canvas *canvas, Rect area, const Scene *scene, const Snapshot *snapshot)
{
    Sight sight = {canvas, scene, snapshot, snapshot_part(snapshot, PART_FACTS)};
    Rect clip = canvas_clip(canvas, area);
    if (area.width < SCREEN_LEAST_WIDTH || area.height < SCREEN_LEAST_HEIGHT) {
        canvas_paragraph(canvas, area, ROLE_TEXT, "Too small: enlarge the window, or press q.");
    } else if (sight.facts != NULL) {
        draw_sight(&sight, area);
    } else {
        canvas_text(canvas, area.x + 1, area.y, ALIGN_LEFT, ROLE_ACCENT, "grokscope");
        tabs_draw(canvas, (Rect){area.x, area.y + 1, area.width, 1}, scene);
        g_autofree char *why = screen_caption(scene, snapshot);
        panel_say(&sight, area, ROLE_TEXT, why);
    }
    canvas_clip(canvas, clip);
}

char *screen_caption(const Scene *scene, const Snapshot *snapshot)
{
    Sight sight = {NULL, scene, snapshot, snapshot_part(snapshot, PART_FACTS)};
    if (sight.facts != NULL)
        return pages[scene->view]->caption(&sight);
    bool refused = snapshot_state(snapshot, scene, PART_FACTS) == PART_OUT_OF_REACH;
    return g_strdup(refused ? snapshot_why(snapshot, PART_FACTS) : "Preparing the examples…");
}
