/* The latents found so far, a row for each round, each joined to those that revealed it. */
#include "plot/story.h"

#include <math.h>

enum { MARGIN = 3, MOST_JOINED = 20 };

typedef struct {
    const Sight *sight;
    const Discovery *discovery;
    Move move;
    int cell;      /* the width of one node */
    Point *places; /* [move.found]; NAN where there is no room */
} Tree;

/* For g_free. */
static char *node_text(const Tree *tree, size_t latent)
{
    if (!story_revealed(tree->sight))
        return g_strdup_printf("○h%zu", latent + 1);
    Bit match = tree->discovery->matches[latent];
    if (match == BIT_NONE)
        return g_strdup_printf("✗h%zu", latent + 1);
    return g_strdup_printf("h%zu=%u", latent + 1, tree->discovery->source->hidden[match] + 1);
}

/* Places the pass's latents, from `first` on, in a grid; the newest if not all fit. */
static void place_pass(Tree *tree, Rect band, size_t pass, size_t first)
{
    size_t count = story_harvest(tree->discovery, pass);
    size_t end = MIN(first + count, tree->move.found);
    size_t across = MIN(count, (size_t)MAX((band.width - MARGIN) / tree->cell, 1));
    size_t room = across * (size_t)MAX(band.height - 1, 1);
    size_t from = end > first + room ? end - room : first;
    canvas_printf(tree->sight->canvas, band.x + 1, band.y, ALIGN_LEFT,
                  pass == tree->move.pass ? ROLE_STRONG : ROLE_FAINT, "%zu", pass + 1);

    for (size_t i = from; i < end; i++) {
        size_t row = (i - from) / across;
        double share = ((double)((i - from) % across) + 0.5) / (double)across;
        tree->places[i] = (Point){floor(band.x + MARGIN + share * (band.width - MARGIN)) + 0.5,
                                  band.y + (double)row + 0.5};
    }
}

/* The latest rounds, if not all fit. Returns how many latents are left without a place. */
static size_t place_all(Tree *tree, Rect area)
{
    canvas_clear(tree->sight->canvas, area);
    for (size_t i = 0; i < tree->move.found; i++)
        tree->places[i] = (Point){NAN, NAN};
    const Latents *found = tree->discovery->found;
    size_t passes = found->latents[found->count - 1].pass + 1;
    size_t shown = MIN(passes, (size_t)area.height);
    size_t reached = MIN(tree->move.pass + 1, passes);
    size_t from = reached - MIN(reached, shown);
    int pitch = area.height / (int)shown;
    if (found->count <= MOST_JOINED && shown > 1)
        pitch = MIN((area.height - 2) / (int)(shown - 1), pitch * 3 / 2);
    pitch = MAX(pitch, 1);
    if (found->count <= MOST_JOINED)
        rect_cut_top(&area, (area.height - 1 - pitch * (int)(shown - 1)) / 2);
    for (size_t pass = 0, first = 0; pass < reached; pass++) {
        if (pass >= from)
            place_pass(tree, rect_cut_top(&area, pitch), pass, first);
        first += story_harvest(tree->discovery, pass);
    }
    size_t left = 0;
    for (size_t i = 0; i < tree->move.found; i++)
        left += isnan(tree->places[i].x) != 0;
    return left;
}

/* Many edges would tangle, so then only the latent in hand has its own. */
static void draw_edges(const Tree *tree)
{
    const Latents *found = tree->discovery->found;
    for (size_t i = 0; i < found->checks->count; i++) {
        Set check = sets_at(found->checks, i);
        size_t latent = check.bits[check.weight - 1] - found->visible; /* wraps if it is visible */
        if (latent >= tree->move.found ||
            (found->count > MOST_JOINED && latent != tree->move.latent))
            continue;
        for (size_t j = 0; j + 1 < check.weight; j++) {
            size_t other = check.bits[j] - found->visible;
            if (other < latent && found->latents[other].pass < found->latents[latent].pass &&
                !isnan(tree->places[other].x + tree->places[latent].x))
                canvas_line(tree->sight->canvas, tree->places[other], tree->places[latent],
                            ROLE_FAINT,
                            tree->sight->scene->presenter ? STROKE_HEAVY : STROKE_SOLID);
        }
    }
}

static void draw_node(const Tree *tree, Move move, size_t index)
{
    Point place = tree->places[move.latent];
    if (isnan(place.x))
        return;
    g_autofree char *text = node_text(tree, move.latent);
    bool in_hand = story_holds_latent(tree->move) && tree->move.latent == move.latent;
    bool spurious =
        story_revealed(tree->sight) && tree->discovery->matches[move.latent] == BIT_NONE;
    Canvas *canvas = tree->sight->canvas;
    int width = canvas_text(canvas, (int)place.x, (int)place.y, ALIGN_CENTRE,
                            in_hand    ? ROLE_SELECTED
                            : spurious ? ROLE_JUNK
                                       : ROLE_LATENT,
                            text);
    canvas_target(canvas, (Rect){(int)place.x - width / 2, (int)place.y, width, 1}, "move %zu",
                  index);
}

static void draw(const Sight *sight, Rect area)
{
    Tree tree = {sight, story_discovery(sight), story_move(sight), 0, NULL};
    if (tree.move.found == 0) {
        panel_say(sight, area, ROLE_FAINT, "No latent yet.");
        return;
    }
    g_autofree Point *places = g_new(Point, tree.move.found);
    tree.places = places;
    for (size_t i = 0; i < tree.move.found; i++) {
        g_autofree char *text = node_text(&tree, i);
        tree.cell = MAX(tree.cell, canvas_width(sight->canvas, text) + 1);
    }
    area = rect_inset(area, 0, area.height / 12);
    if (place_all(&tree, area) > 0 && area.height > 1) {
        Rect foot = rect_cut_bottom(&area, 1);
        canvas_clear(sight->canvas, foot);
        Pen pen = pen_at(sight->canvas, rect_inset(foot, 1, 0));
        pen_write_last(&pen, ROLE_FAINT, "and %zu more", place_all(&tree, area));
    }
    draw_edges(&tree);
    for (size_t index = 0; index < tree.discovery->move_count; index++) {
        Move move = discovery_move(tree.discovery, index);
        if (move.kind == MOVE_INTRODUCE && move.latent < tree.move.found)
            draw_node(&tree, move, index);
    }
}

const Panel panel_rounds = {
    .name = "rounds",
    .part = PART_LATENT,
    .title = "rounds",
    .draw = draw,
    .explanation.shows =
        "Each row is a round. The latents of round 1 cast shadows on observed bits alone. A deeper "
        "one shares so many checks with other hidden bits that it shows only once those are found; "
        "a line joins it to each that helped.\n"
        "Click a latent to go back to its discovery.",
    .explanation.symbols = "○h1\ta latent\n"
                           "h1=38\tonce revealed: it equals hidden bit 38\n"
                           "✗h1\tonce revealed: it is spurious",
};
