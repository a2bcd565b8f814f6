/* How many latents have been found and, once the truth is revealed, how they stand against it. */
#include "io/number.h"
#include "plot/story.h"

/* A count of SIZE_UNKNOWN shows as a question mark. */
static void write_count(const Sight *sight, Rect *area, const char *name, size_t count, Role role)
{
    Pen pen = pen_at(sight->canvas, rect_cut_top(area, 1));
    pen.end = MIN(pen.end, pen.x + 24);
    pen_write_last(&pen, count == SIZE_UNKNOWN ? ROLE_FAINT : role, "%s",
                   count == SIZE_UNKNOWN ? "?" : number_exact(count).text);
    pen_write(&pen, ROLE_TEXT, "%s", name);
}

/* The hidden bits, ticked once found: the page of them that holds the inspected one. */
static void draw_hidden(const Sight *sight, Rect area, size_t hidden, size_t found)
{
    const Discovery *discovery = story_discovery(sight);
    int cell = canvas_width(sight->canvas, number_exact(discovery->source->length).text) + 2;
    size_t across = (size_t)MAX((area.width + 1) / cell, 1);
    size_t room = across * (size_t)area.height;
    if (hidden > room && room > 1) {
        room--;
        canvas_text(sight->canvas, area.x + (int)(across - 1) * cell, area.y + area.height - 1,
                    ALIGN_LEFT, ROLE_FAINT, "↑↓…");
    }
    size_t inspected = story_inspected(sight);
    size_t first = inspected == SIZE_UNKNOWN || room == 0 ? 0 : inspected - inspected % room;
    for (size_t i = first; i < MIN(hidden, first + room); i++) {
        bool ticked = discovery_finder_of(discovery, i) < found;
        Bit number = discovery->source->hidden[i] + 1;
        Pen pen = pen_at(sight->canvas, area);
        pen.x += (int)((i - first) % across) * cell;
        pen.y += (int)((i - first) / across);
        Role role = i == inspected ? ROLE_SELECTED : ticked ? ROLE_TRUE : ROLE_LATENT;
        canvas_target(sight->canvas, pen_write(&pen, role, "%s%u", ticked ? "✓" : "○", number),
                      "inspect %u", number);
    }
}

static void draw(const Sight *sight, Rect area)
{
    const Discovery *discovery = story_discovery(sight);
    size_t found = story_move(sight).found;
    Tally tally = {.remaining = SIZE_UNKNOWN, .spurious = SIZE_UNKNOWN};
    if (story_revealed(sight))
        tally = discovery_tally(discovery, found);
    area = rect_inset(area, 1, 0);
    write_count(sight, &area, "found", found, ROLE_STRONG);
    write_count(sight, &area, "remaining", tally.remaining, ROLE_STRONG);
    write_count(sight, &area, "spurious", tally.spurious,
                tally.spurious > 0 ? ROLE_JUNK : ROLE_STRONG);
    rect_cut_top(&area, area.height >= 4);
    if (story_revealed(sight)) {
        draw_hidden(sight, area, tally.hidden, found);
    } else if (sight_knows(sight)) {
        panel_say(sight, rect_inset(area, -1, 0), ROLE_FAINT,
                  sight_interactive(sight) ? "v reveals the truth" : "");
        canvas_target(sight->canvas, area, "reveal on");
    } else {
        panel_say(sight, area, ROLE_FAINT, "The truth is not known.");
    }
}

static void legend(const Sight *sight, Pen *pen)
{
    const Discovery *discovery = story_discovery(sight);
    bool enough = discovery->P >= discovery->bound;
    pen_write(pen, enough ? ROLE_FAINT : ROLE_JUNK, " P %s %s (Eq. 28) ", enough ? "≥" : "<",
              number_exact(discovery->bound).text);
}

const Panel panel_tally = {
    .name = "tally",
    .part = PART_LATENT,
    .title = "latents",
    .draw = draw,
    .legend = legend,
    .explanation.shows =
        "The learner knows only how many latents it has found. Press v to score them against the "
        "true code: a latent is right if it equals a hidden bit on every codeword, seen or not.\n"
        "Then choose a hidden bit, by ↑ and ↓ or a click, to see its true checks and why it was or "
        "was not found.",
    .explanation.symbols = "remaining\thidden bits that no latent equals\n"
                           "spurious\tlatents that equal no hidden bit\n"
                           "✓ ○\ta hidden bit that has been found, and one that has not",
};
