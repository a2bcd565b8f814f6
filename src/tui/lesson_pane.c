/* The open lesson: its text, page by page, and the scene that goes with each step. */
#include "app/lessons/rehearsal.h"
#include "plot/pen.h"
#include "tui/lessons.h"
#include "tui/prose.h"

enum {
    LEAST_BESIDE = 120, /* columns, for the text to stand beside the view */
    LOOK_TIME = 20,     /* milliseconds between looks at a rehearsal under way */
    MINUTE = 60 * G_USEC_PER_SEC,
};

typedef struct {
    Overlay overlay;
    Lesson *lesson;
    Rehearsal *rehearsal;
    size_t step;
    guint page;   /* of the step's text; any past the last means the last */
    bool staged;  /* the step's scene has been shown, as it cannot be until it is rehearsed */
    gint64 began; /* the time of the first step, had the class kept to the plan; 0 before that */

    /* As last drawn. */
    Rect text;
    bool beside, ascii;
    size_t rehearsed;
    gint64 minutes;
} Pane;

static const OverlayKind kind;

static size_t step_count(const Pane *pane)
{
    return pane->lesson->steps->len;
}

static const Slide *slide_of(const Pane *pane, size_t step)
{
    return rehearsal_slide(pane->rehearsal, step);
}

static bool answers(const Pane *pane, size_t step)
{
    return step < step_count(pane) && lesson_step(pane->lesson, step)->answer != NULL;
}

static guint page_height(const Pane *pane)
{
    return (guint)MAX(pane->text.height, 1);
}

/* With blank lines between the paragraphs, if they still fit on one page. */
static GPtrArray *lines_of(const Pane *pane, size_t step)
{
    const char *prose = slide_of(pane, step) != NULL ? slide_of(pane, step)->prose : "…";
    GPtrArray *lines = prose_new();
    prose_add(lines, prose, pane->text.width, pane->ascii, true);
    if (lines->len > page_height(pane)) {
        g_ptr_array_set_size(lines, 0);
        prose_add(lines, prose, pane->text.width, pane->ascii, false);
    }
    return lines;
}

static guint last_page(const Pane *pane)
{
    if (pane->text.width == 0)
        return 0;
    g_autoptr(GPtrArray) lines = lines_of(pane, pane->step);
    return (MAX(lines->len, 1) - 1) / page_height(pane);
}

static void stage(Pane *pane)
{
    Player *player = pane->overlay.desk->player;
    const Slide *slide = slide_of(pane, pane->step);
    pane->staged = slide != NULL;
    if (slide != NULL) {
        Scene scene = slide_scene(slide, player_scene(player));
        player_set_scene(player, &scene);
    }
}

/* The clock starts on leaving the first step, so that a lesson can be opened before the class. */
static void go(Pane *pane, size_t step, guint page)
{
    gint64 planned = lesson_seconds_before(pane->lesson, step);
    if (step == 0)
        pane->began = 0;
    else if (pane->began == 0)
        pane->began = g_get_monotonic_time() - planned * G_USEC_PER_SEC;
    pane->step = step;
    pane->page = page;
    stage(pane);
}

/* The view's own caption gives way to the lesson's text, but only while that is about the scene.
 * True if that is a change. */
static bool guide(const Pane *pane, bool guided)
{
    Player *player = pane->overlay.desk->player;
    Scene scene = *player_scene(player);
    if (scene.guided == guided)
        return false;
    scene.guided = guided;
    player_set_scene(player, &scene);
    return true;
}

static void close_pane(Pane *pane)
{
    guide(pane, false);
    pane->overlay.closed = true;
}

static bool timed(const Pane *pane)
{
    return lesson_seconds_before(pane->lesson, step_count(pane)) > 0;
}

static gint64 elapsed(const Pane *pane)
{
    return pane->began != 0 && timed(pane) ? g_get_monotonic_time() - pane->began : 0;
}

static bool strayed(const Pane *pane)
{
    return pane->staged &&
           !slide_shows(slide_of(pane, pane->step), player_scene(pane->overlay.desk->player));
}

static Rect dock(Overlay *overlay, Rect *scene)
{
    Pane *pane = (Pane *)overlay;
    pane->beside = scene->width >= LEAST_BESIDE && scene->height >= 16;
    if (pane->beside)
        return rect_cut_right(scene, CLAMP(scene->width * 27 / 100, 40, 64));
    return rect_cut_bottom(scene, CLAMP(scene->height * 31 / 100, 2, 12));
}

/* From the right: the step's number, and the time against the plan once no mistake can turn up. */
static void write_place(const Pane *pane, Pen *pen)
{
    pen_write_last(pen, ROLE_FAINT, " %zu/%zu ", pane->step + 1, step_count(pane));
    if (pane->rehearsed < step_count(pane))
        pen_write_last(pen, ROLE_FAINT, " checking ");
    if (pane->rehearsed < step_count(pane) || !timed(pane))
        return;
    unsigned due = (lesson_seconds_before(pane->lesson, pane->step + 1) + 59) / 60;
    bool late = pane->minutes > due;
    pen_write_last(pen, late ? ROLE_DEAD : ROLE_FAINT, " %d min, plan %u%s ", (int)pane->minutes,
                   due, late ? ": late" : "");
}

static char *title_of(const Pane *pane)
{
    const Step *step = lesson_step(pane->lesson, pane->step);
    return g_strjoin(" · ", step->title, step->answer, NULL);
}

static void draw_button(Canvas *canvas, Pen *pen)
{
    canvas_target(canvas, pen_write_last(pen, ROLE_ACCENT, " × "), "page close");
}

/* Each draws all but the text, and returns the place for that. */
static Rect frame_below(const Pane *pane, Canvas *canvas, Rect area)
{
    Rect rule = rect_cut_top(&area, 1);
    canvas_rule(canvas, rule, ROLE_ACCENT, STROKE_HEAVY);
    Pen pen = pen_at(canvas, rule);
    draw_button(canvas, &pen);
    write_place(pane, &pen);
    g_autofree char *title = title_of(pane), *padded = g_strconcat(" ", title, " ", NULL);
    canvas_text_within(canvas, pen.x + 1, pen.y, pen.end - pen.x - 1, ROLE_STRONG, padded);
    return rect_inset(area, 1, 0);
}

static Rect frame_beside(const Pane *pane, Canvas *canvas, Rect area)
{
    canvas_frame(canvas, area, ROLE_ACCENT);
    Rect edges = rect_inset(area, 1, 0);
    Pen top = pen_at(canvas, edges), bottom = pen_at(canvas, rect_cut_bottom(&edges, 1));
    draw_button(canvas, &top);
    g_autofree char *padded = g_strconcat(" ", pane->lesson->title, " ", NULL);
    canvas_text_within(canvas, top.x, top.y, top.end - top.x, ROLE_ACCENT, padded);
    write_place(pane, &bottom);

    Rect inside = rect_inset(area, 2, 1), head = {inside.x, inside.y + 1, inside.width, 4};
    g_autofree char *title = title_of(pane);
    int rows = canvas_paragraph(canvas, head, ROLE_STRONG, title);
    rect_cut_top(&inside, MIN(rows, head.height) + 2);
    return inside;
}

/* An answer keeps its question above it, if there is room for both. */
static void draw_question(const Pane *pane, Canvas *canvas, Rect *area, guint answer_lines)
{
    if (!answers(pane, pane->step) || !pane->beside)
        return;
    g_autoptr(GPtrArray) lines = lines_of(pane, pane->step - 1);
    if (lines->len + 2 + answer_lines > page_height(pane))
        return;
    prose_draw(canvas, rect_cut_top(area, (int)lines->len), lines, 0, ROLE_FAINT, false);
    Rect gap = rect_cut_top(area, 2);
    canvas_rule(canvas, rect_cut_top(&gap, 1), ROLE_FRAME, STROKE_SOLID);
}

static void draw(Overlay *overlay, Canvas *canvas, Rect area)
{
    Pane *pane = (Pane *)overlay;
    canvas_target(canvas, area, "page next");
    pane->ascii = canvas_width(canvas, "…") > 1;
    Rect text = pane->text = (pane->beside ? frame_beside : frame_below)(pane, canvas, area);
    g_autoptr(GPtrArray) lines = lines_of(pane, pane->step);
    guint last = last_page(pane), page = MIN(pane->page, last);
    draw_question(pane, canvas, &text, lines->len);
    prose_draw(canvas, text, lines, page * page_height(pane), ROLE_TEXT, true);
    if (page < last) {
        canvas_text(canvas, area.x + area.width - 1, text.y + text.height - 1, ALIGN_LEFT,
                    ROLE_ACCENT, "▼");
    }
}

static bool hints(const Overlay *overlay, GArray *list)
{
    const Pane *pane = (const Pane *)overlay;
    if (pane->page < last_page(pane))
        hints_add(list, "PageDown", "more");
    else if (pane->step + 1 < step_count(pane))
        hints_add(list, "PageDown", answers(pane, pane->step + 1) ? "reveal" : "next");
    else
        hints_add(list, "l", "more lessons");
    if (strayed(pane)) {
        hints_add(list, "Backspace", "return to the script");
        return true;
    }
    if (pane->step > 0 || pane->page > 0)
        hints_add(list, "PageUp", "back");
    hints_add(list, "X", "close");
    return true;
}

static bool update(Overlay *overlay)
{
    Pane *pane = (Pane *)overlay;
    const GError *mistake = rehearsal_mistake(pane->rehearsal);
    if (mistake != NULL && !overlay->closed) {
        desk_say(overlay->desk, true, "%s", mistake->message);
        close_pane(pane);
    }
    if (overlay->closed)
        return true;
    size_t rehearsed = pane->rehearsed;
    pane->rehearsed = rehearsal_ready(pane->rehearsal);
    bool checked = pane->rehearsed > rehearsed && pane->rehearsed == step_count(pane);
    bool arrived = !pane->staged && pane->step < pane->rehearsed;
    if (arrived)
        stage(pane);
    gint64 before = pane->minutes;
    pane->minutes = elapsed(pane) / MINUTE;
    return guide(pane, !strayed(pane)) || arrived || checked || pane->minutes != before;
}

static int timeout(const Overlay *overlay)
{
    const Pane *pane = (const Pane *)overlay;
    if (pane->rehearsed < step_count(pane))
        return LOOK_TIME;
    return elapsed(pane) > 0 ? (int)((MINUTE - elapsed(pane) % MINUTE) / 1000) + 1 : -1;
}

static void clear(Overlay *overlay)
{
    Pane *pane = (Pane *)overlay;
    rehearsal_free(pane->rehearsal);
    lesson_free(pane->lesson);
}

static const OverlayKind kind = {.dock = dock,
                                 .draw = draw,

                                 .hints = hints,
                                 .update = update,
                                 .timeout = timeout,
                                 .clear = clear};

bool lessons_open(Desk *desk, const char *name, GError **error)
{
    if (name == NULL)
        return lesson_list_open(desk, error);
    g_autoptr(Lesson) lesson = lesson_open(name, error);
    if (lesson == NULL)
        return false;
    g_autoptr(Rehearsal) rehearsal = rehearsal_new(lesson, &player_scene(desk->player)->settings);
    if (!rehearsal_start(rehearsal, error))
        return false;
    Overlay *earlier = desk_find(desk, &kind);
    if (earlier != NULL)
        earlier->closed = true;
    Pane *pane = desk_open(desk, &kind, sizeof(Pane));
    pane->lesson = g_steal_pointer(&lesson);
    pane->rehearsal = g_steal_pointer(&rehearsal);
    return true;
}

bool lessons_turn(Desk *desk, const char *way, GError **error)
{
    Pane *pane = (Pane *)desk_find(desk, &kind);
    if (pane == NULL)
        return fail(error, GROK_ERROR_INPUT, "no lesson is open; l lists them");
    guint last = last_page(pane), page = MIN(pane->page, last);
    bool onward = g_str_equal(way, "next");
    if (g_str_equal(way, "close"))
        close_pane(pane);
    else if (g_str_equal(way, "resume"))
        stage(pane);
    else if (onward ? page < last : page > 0)
        pane->page = onward ? page + 1 : page - 1;
    else if (onward ? pane->step + 1 < step_count(pane) : pane->step > 0)
        go(pane, onward ? pane->step + 1 : pane->step - 1, onward ? 0 : G_MAXUINT);
    return true;
}

const Lesson *lessons_current(const Desk *desk, size_t *step)
{
    const Pane *pane = (const Pane *)desk_find(desk, &kind);
    *step = pane != NULL ? pane->step : 0;
    return pane != NULL ? pane->lesson : NULL;
}

void lessons_go(Desk *desk, size_t step)
{
    go((Pane *)desk_find(desk, &kind), step, 0);
}
