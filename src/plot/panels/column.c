/* A latent's column, worked out from the examples like a column of figures. */
#include "plot/listing.h"
#include "plot/patch.h"

enum { MARGIN = 7 };

static char *retitle(const Sight *sight)
{
    Move move = story_move(sight);
    if (!story_holds_latent(move))
        return NULL;
    if (move.kind == MOVE_RELEARN)
        return g_strdup_printf("the short checks on h%zu", move.latent + 1);
    return move.kind == MOVE_SHADOW ? g_strdup("each set's parity")
                                    : g_strdup_printf("the column of h%zu", move.latent + 1);
}

static size_t examples_shown(const Sight *sight, Rect area)
{
    return MIN(story_discovery(sight)->P, (size_t)MAX(area.width - MARGIN, 0) / 2);
}

/* Writes the set's parity on each example along the top of `area`, and cuts that row off. A set
 * of no bits stands for what is not known yet. */
static void write_row(const Sight *sight, Rect *area, const char *name, Set set, Role role)
{
    Rect row = rect_cut_top(area, 1);
    if (row.height == 0)
        return;
    canvas_text(sight->canvas, row.x + MARGIN - 1, row.y, ALIGN_RIGHT, role, name);
    for (size_t mu = 0; mu < examples_shown(sight, row); mu++) {
        uint64_t odd = patterns_parities(story_discovery(sight)->found->columns, set, mu / 64);
        bool one = bits_get(&odd, mu % 64);
        canvas_text(sight->canvas, row.x + MARGIN + 2 * (int)mu, row.y, ALIGN_LEFT,
                    one ? role : ROLE_FAINT,
                    set.weight == 0 ? "?"
                    : one           ? "1"
                                    : "0");
    }
}

static void write_bit(const Sight *sight, Rect *area, const char *sign, Bit bit, Role role)
{
    Naming naming = discovery_naming(story_discovery(sight));
    g_autofree char *name = g_strconcat(sign, naming_bit(naming, bit).text, NULL);
    write_row(sight, area, name, (Set){&bit, 1}, role);
}

static void write_ruler(const Sight *sight, Rect *area)
{
    Rect row = rect_cut_top(area, 1);
    canvas_text(sight->canvas, row.x + MARGIN - 1, row.y, ALIGN_RIGHT, ROLE_FAINT, "ex.");
    for (size_t mu = 0; mu < examples_shown(sight, row); mu += mu == 0 ? 4 : 5)
        canvas_printf(sight->canvas, row.x + MARGIN + 2 * (int)mu, row.y, ALIGN_LEFT, ROLE_FAINT,
                      "%zu", mu + 1);
}

static void write_sets(const Sight *sight, Rect *area, size_t latent, size_t first)
{
    const Latents *found = story_discovery(sight)->found;
    for (size_t i = first; i < found->rule.p; i++)
        write_row(sight, area, patch_set_name(i), latents_shadow(found, latent, i),
                  patch_set_role(i));
}

/* The bits of A above their sum, and below it the other sets if there is room. */
static void draw_sum(const Sight *sight, Rect area, size_t latent)
{
    const Latents *found = story_discovery(sight)->found;
    Set set = latents_shadow(found, latent, 0);
    int spare = area.height - (int)set.weight - 1;
    if (spare >= 1)
        write_ruler(sight, &area);
    for (size_t i = 0; i < set.weight; i++)
        write_bit(sight, &area, i > 0 ? "+ " : "", set.bits[i], patch_set_role(0));
    if (spare >= 2)
        canvas_rule(sight->canvas, rect_inset(rect_cut_top(&area, 1), 1, 0), ROLE_FRAME,
                    STROKE_SOLID);
    write_bit(sight, &area, "= ", (Bit)(found->visible + latent), ROLE_LATENT);
    rect_cut_top(&area, spare > 4);
    write_sets(sight, &area, latent, 1);
}

static void draw_agreement(const Sight *sight, Rect area, Move move)
{
    const Discovery *discovery = story_discovery(sight);
    Bit bit = (Bit)(discovery->found->visible + move.latent);
    if (area.height > (int)discovery->found->rule.p + 1)
        write_ruler(sight, &area);
    write_sets(sight, &area, move.latent, 0);
    if (move.kind != MOVE_SHADOW)
        write_row(sight, &area, naming_bit(discovery_naming(discovery), bit).text,
                  (Set){&bit, move.kind != MOVE_INTRODUCE}, ROLE_LATENT);
}

static void draw(const Sight *sight, Rect area)
{
    const Discovery *discovery = story_discovery(sight);
    Move move = story_move(sight);
    bool summed = move.kind == MOVE_APPEND && model_strict(discovery->model) &&
                  area.height >= (int)discovery->model.m;
    if (move.kind == MOVE_RELEARN) {
        g_autoptr(Sets) own = story_checks(discovery, move.latent);
        listing_checks(sight, rect_inset(area, 1, 0), own, own->count, move.latent);
    } else if (story_holds_latent(move)) {
        if (summed)
            draw_sum(sight, area, move.latent);
        else
            draw_agreement(sight, area, move);
    } else if (move.found == 0) {
        panel_say(sight, area, ROLE_FAINT, "No column has been added to the examples yet.");
    } else {
        if ((size_t)area.height > move.found)
            write_ruler(sight, &area);
        for (size_t i = move.found - MIN(move.found, (size_t)area.height); i < move.found; i++)
            write_bit(sight, &area, "", (Bit)(discovery->found->visible + i), ROLE_LATENT);
    }
}

const Panel panel_column = {
    .name = "column",
    .part = PART_LATENT,
    .title = "new columns",
    .retitle = retitle,
    .draw = draw,
    .explanation.shows =
        "A latent is never observed, yet its value on every example is known: it is the parity of "
        "any one of its sets. The examples run from left to right, so that a column of the data is "
        "a row here.\n"
        "With noise the sets sometimes disagree, and the latent takes their majority.",
    .explanation.formula = "h = the sum of the bits of A (mod 2)  (Eq. 26)",
    .explanation.symbols = "A, B, C\tthe parities of the shadow's sets",
};
