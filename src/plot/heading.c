#include "plot/heading.h"

#include "app/run/structure.h"
#include "app/views.h"
#include "io/number.h"
#include "plot/pen.h"

/* One item of the heading. Where room is short, those of least worth go first. */
typedef struct {
    int worth;
    Role role;
    char text[96];
} Item;

typedef struct {
    size_t count;
    Item items[12];
} Items;

G_GNUC_PRINTF(4, 5)
static void add_item(Items *items, int worth, Role role, const char *format, ...)
{
    Item *item = &items->items[items->count++];
    *item = (Item){.worth = worth, .role = role};
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(item->text, sizeof item->text, format, arguments);
    va_end(arguments);
}

static void add_name(Items *items, const char *name)
{
    enum { LONGEST = 20 };
    g_autofree char *start = g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, -1), LONGEST));
    add_item(items, 4, ROLE_STRONG, "%s%s", start, g_str_equal(start, name) ? "" : "…");
}

static Items describe_run(const Sight *sight)
{
    const Facts *facts = sight->facts;
    size_t hidden = source_hidden_count(facts->source);
    Items items = {0};
    add_item(&items, 1, ROLE_ACCENT, "grokscope");
    add_name(&items, facts->source->name);
    add_item(&items, 9, ROLE_TEXT, "n=%zu", facts->model.n);
    if (sight_knows(sight))
        add_item(&items, 6, ROLE_TEXT, "k=%zu", facts->k);
    else
        add_item(&items, 6, ROLE_TEXT, "k=?");
    if (facts->naming.latents > 0)
        add_item(&items, 3, ROLE_LATENT, "%zu latent", facts->naming.latents);
    else if (hidden > 0)
        add_item(&items, 3, ROLE_LATENT, "%zu hidden", hidden);
    add_item(&items, 7, ROLE_TEXT, "m=%u", facts->model.m);
    if (model_strict(facts->model))
        add_item(&items, 8, ROLE_TEXT, "a→1");
    else
        add_item(&items, 8, ROLE_TEXT, "a=%s", number_compact(fraction_value(facts->model.a)).text);
    if (facts->noise > 0)
        add_item(&items, 5, ROLE_TEXT, "noise %s", number_percent(facts->noise).text);
    add_item(&items, 2, ROLE_TEXT, "seed %" G_GUINT64_FORMAT, sight->scene->settings.seed);
    if (sight->scene->blind)
        add_item(&items, 10, ROLE_ACCENT, "blind");
    return items;
}

static int items_width(const Canvas *canvas, const Items *items, int least_worth, int gap)
{
    int width = 0;
    for (const Item *item = items->items; item < items->items + items->count; item++)
        width += item->worth >= least_worth ? canvas_width(canvas, item->text) + gap : 0;
    return width;
}

static void write_items(Pen *pen, const Items *items)
{
    int room = pen->end - pen->x;
    int least = 1;
    while (items_width(pen->canvas, items, least, 1) > MAX(room, 0))
        least++;
    int gap = items_width(pen->canvas, items, least, 2) <= room ? 2 : 1;
    for (const Item *item = items->items; item < items->items + items->count; item++) {
        if (item->worth >= least) {
            pen_write(pen, item->role, "%s", item->text);
            pen->x += gap;
        }
    }
}

/* With nothing to test on, the phase cannot tell that learning is over, but the survivors can. */
static Item describe_phase(const Sight *sight, const Row *now)
{
    static const Role roles[] = {
        [PHASE_MEMORIZING] = ROLE_TRAIN,
        [PHASE_GROKKING] = ROLE_TEST,
        [PHASE_INCOMPLETE] = ROLE_DEAD,
        [PHASE_LEARNED] = ROLE_TRUE,
    };
    static const Item findings[] = {
        [STRUCTURE_UNDECIDED] = {.role = ROLE_TRAIN, .text = "undecided"},
        [STRUCTURE_NONE] = {.role = ROLE_TEXT, .text = "no parity"},
        [STRUCTURE_FOUND] = {.role = ROLE_TRUE, .text = "structured"},
    };
    if (!sight_tests(sight))
        return findings[structure_judge(sight->facts->model, now->P, now->learned.couplings)];
    Item item = {.role = roles[now->phase]};
    g_strlcpy(item.text, phase_name(now->phase), sizeof item.text);
    return item;
}

void heading_draw(const Sight *sight, Rect row)
{

    Pen pen = pen_at(sight->canvas, rect_inset(row, 1, 0));
    Row now;
    if (sight_now(sight, &now)) {
        Item phase = describe_phase(sight, &now);
        g_autofree char *word = g_ascii_strup(phase.text, -1);
        int end = pen.end;
        bool fresh = now.P == sight->facts->P;
        pen_write_last(&pen, fresh ? phase.role : ROLE_FAINT, "%s%s", word, fresh ? "" : "…");
        pen.end = end - canvas_width(sight->canvas, "MEMORIZING ");
    }
    pen_write_last(&pen, ROLE_STRONG, " P = %s ", number_exact(sight->facts->P).text);
    Items items = describe_run(sight);
    write_items(&pen, &items);
}

static void write_play_state(Pen *pen, const Scene *scene)
{
    if (pen->end - pen->x >= 110)
        pen_write_last(pen, ROLE_FAINT, "  speed %u of %d", scene->speed + 1, SPEEDS);
    else
        pen_write_last(pen, ROLE_FAINT, " %u/%d", scene->speed + 1, SPEEDS);
    Rect state = scene->playing ? pen_write_last(pen, ROLE_ACCENT, "▶ playing")
                                : pen_write_last(pen, ROLE_FAINT, "‖ paused");
    canvas_target(pen->canvas, state, "play");
}

void tabs_draw(Canvas *canvas, Rect row, const Scene *scene)
{
    Pen pen = pen_at(canvas, row);
    pen.end--;
    write_play_state(&pen, scene);
    int titles = 0;
    for (View view = 0; view < VIEWS; view++)
        titles += canvas_width(canvas, views[view].title) + 4;
    bool named = titles <= pen.end - pen.x;
    for (View view = 0; view < VIEWS; view++) {
        Rect tab = {pen.x, pen.y, 0, 1};
        if (view == scene->view) {
            pen_write(&pen, ROLE_SELECTED, " %u %s ", view + 1, views[view].title);
        } else {
            pen_write(&pen, ROLE_ACCENT, " %u ", view + 1);
            if (named)
                pen_write(&pen, ROLE_FAINT, "%s ", views[view].title);
        }
        tab.width = pen.x - tab.x;
        canvas_target(canvas, tab, "view %s", views[view].name);
    }
}
