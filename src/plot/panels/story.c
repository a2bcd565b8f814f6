/* The move of latent discovery that is in hand. */
#include "plot/story.h"
#include "plot/number.h"
#include "plot/patch.h"

#include <math.h>

static const char *const step_names[] = {
    [MOVE_SHORT] = "short",    [MOVE_LONG] = "long",     [MOVE_SHADOW] = "shadow",
    [MOVE_INTRODUCE] = "fold", [MOVE_APPEND] = "column", [MOVE_RELEARN] = "relearn",
    [MOVE_NEXT] = "next",      [MOVE_STOP] = "stop",
};

static char *retitle(const Sight *sight)
{
    const Discovery *discovery = story_discovery(sight);
    Move move = story_move(sight);
    size_t revealed = patch_first_revealed(discovery);
    if (story_inspected(sight) != SIZE_UNKNOWN)
        return g_strdup_printf("the true checks of bit %u", sight->scene->inspected + 1);
    switch (move.kind) {
    case MOVE_START:
        return g_strdup("the examples");
    case MOVE_SHORT:
        return g_strdup("learn the short checks");
    case MOVE_LONG:
        return g_strdup_printf("round %zu: find long checks", move.pass + 1);
    case MOVE_SHADOW:
        return g_strdup_printf("round %zu: pick a %u-shadow", move.pass + 1,
                               discovery->found->rule.p);
    case MOVE_INTRODUCE:
        return g_strdup_printf("round %zu: introduce h%zu", move.pass + 1, move.latent + 1);
    case MOVE_APPEND:
        return g_strdup_printf("round %zu: append h%zu's column", move.pass + 1, move.latent + 1);
    case MOVE_RELEARN:
        return g_strdup_printf("round %zu: relearn with h%zu", move.pass + 1, move.latent + 1);
    case MOVE_NEXT:
        return g_strdup_printf("on to round %zu", move.pass + 2);
    case MOVE_STOP:
        break;
    }
    bool pictured = discovery->found->stop == STOP_EXPLAINED && revealed != SIZE_UNKNOWN;
    return g_strdup(pictured ? "done: one latent revealed another" : "stopped");
}

static char *value(const Sight *sight)
{
    const Discovery *discovery = story_discovery(sight);
    size_t last = discovery_moves(discovery) - 1;
    return g_strdup_printf("move %zu of %zu", MIN(sight->scene->move, last), last);
}

static void legend(const Sight *sight, Pen *pen)
{
    if (story_inspected(sight) != SIZE_UNKNOWN) {
        pen_key(pen, ROLE_LATENT, "○", "hidden");
        pen_key(pen, ROLE_TRUE, "■", "usable");
        pen_key(pen, ROLE_JUNK, "×", "holds another hidden bit");
        return;
    }
    MoveKind now = story_move(sight).kind;
    for (MoveKind kind = MOVE_SHORT; kind <= MOVE_STOP; kind++) {
        if (kind == now)
            pen_write(pen, ROLE_SELECTED, "[%s]", step_names[kind]);
        else
            pen_write(pen, ROLE_FAINT, "%s%s", kind == now + 1 && now != MOVE_START ? "" : " ",
                      step_names[kind]);
    }
    pen_write(pen, ROLE_FAINT, " ");
}

/* A column of the examples under its name. */
static void draw_values(const Sight *sight, Rect area, Bit bit, int x, bool named)
{
    const Discovery *discovery = story_discovery(sight);
    bool latent = bit >= discovery->found->visible;
    if (named)
        canvas_text(sight->canvas, x, area.y, ALIGN_LEFT, latent ? ROLE_LATENT : ROLE_FAINT,
                    naming_bit(discovery_naming(discovery), bit).text);
    for (int row = 1; row < area.height && (size_t)row <= discovery->P; row++) {
        bool one = patterns_get(discovery->found->columns, (size_t)row - 1, bit);
        canvas_text(sight->canvas, x, area.y + row, ALIGN_LEFT,
                    latent ? ROLE_LATENT
                    : one  ? ROLE_TEXT
                           : ROLE_FAINT,
                    one ? "1" : "0");
    }
}

/* The top left corner of the examples, and the newest of the first `latents` latents. */
static void draw_examples(const Sight *sight, Rect area, size_t latents)
{
    const Discovery *discovery = story_discovery(sight);
    Bit visible = (Bit)discovery->found->visible;
    Rect margin = rect_cut_left(&area, 7);
    canvas_text(sight->canvas, area.x - 1, area.y, ALIGN_RIGHT, ROLE_FAINT, "bit");
    for (int row = 1; row < area.height && (size_t)row <= discovery->P; row++)
        canvas_printf(sight->canvas, area.x - 1, margin.y + row, ALIGN_RIGHT, ROLE_FAINT, "ex.%2d",
                      row);
    int pitch = latents > 99 ? 5 : latents > 9 ? 4 : 3;
    size_t shown = MIN(latents, (size_t)(area.width / 2 / pitch));
    Rect right = rect_cut_right(&area, (int)shown * pitch);
    for (size_t i = 0; i < shown; i++)
        draw_values(sight, area, visible + (Bit)(latents - shown + i), right.x + (int)i * pitch,
                    true);
    Bit columns = MIN(visible, (Bit)MAX(area.width - 3, 0) / 2);
    for (Bit bit = 0; bit < columns; bit++)
        draw_values(sight, area, bit, area.x + 2 * (int)bit, bit % 5 == 0 && bit + 1 < columns);
    for (int row = 0; columns < visible && row < area.height && (size_t)row <= discovery->P; row++)
        canvas_text(sight->canvas, area.x + 2 * (int)columns, area.y + row, ALIGN_LEFT, ROLE_FAINT,
                    "…");
}

/* The set of the shadow that holds the bit, as its colour. */
static Role role_in_shadow(const Latents *found, size_t latent, Bit bit)
{
    for (size_t i = 0; latent < found->count && i < found->rule.p; i++) {
        if (set_has(latents_shadow(found, latent, i), bit))
            return patch_set_role(i);
    }
    return bit >= found->visible ? ROLE_LATENT : ROLE_TEXT;
}

/* One check as an equation, or as a bare list if that is too wide. */
static void draw_check(const Sight *sight, Rect row, Set check, size_t latent)
{
    const Discovery *discovery = story_discovery(sight);
    int digits = (int)log10((double)discovery->source->length) + 1;
    int spare = (row.width - 6) / (int)check.weight - digits;
    const char *plus = spare >= 3 ? " + " : spare == 2 ? " +" : " ";
    Pen pen = pen_at(sight->canvas, row);
    pen_write(&pen, ROLE_STRONG, "■ ");
    for (size_t i = 0; i < check.weight; i++) {
        Bit bit = check.bits[i];
        pen_write(&pen, ROLE_FAINT, "%s", i > 0 ? plus : "");
        if (pen_write(&pen, role_in_shadow(discovery->found, latent, bit), "%*s", digits,
                      naming_bit(discovery_naming(discovery), bit).text)
                .width == 0) {
            canvas_text(sight->canvas, row.x + row.width, row.y, ALIGN_RIGHT, ROLE_FAINT, "…");
            return;
        }
    }
    if (spare >= 2)
        pen_write(&pen, ROLE_FAINT, " = %d",
                  patterns_sum(discovery->found->columns, check, discovery->P) < 0);
}

/* As many as fit of those `checks` that hold no bit from `end` on, of which there are `total`. The
 * shadow of `latent` is picked out, if there is such a latent. */
static void draw_checks(const Sight *sight, Rect area, const Sets *checks, Bit end, size_t total,
                        size_t latent)
{
    int pitch = (size_t)area.height >= 3 * total ? 2 : 1;
    size_t shown = 0;
    size_t room = (size_t)area.height < total ? (size_t)MAX(area.height - 1, 0) : total;
    rect_cut_top(&area, (area.height - pitch * (int)MIN(total, (size_t)area.height)) / 2);
    for (size_t i = 0; i < checks->count && shown < room; i++) {
        Set check = sets_at(checks, i);
        if (check.bits[check.weight - 1] < end) {
            draw_check(sight, rect_cut_top(&area, pitch), check, latent);
            shown++;
        }
    }
    Pen pen = pen_at(sight->canvas, area);
    if (shown < total)
        pen_write(&pen, ROLE_FAINT, "and %s more", number_exact(total - shown).text);
}

/* A bar for each of the largest degrees: how many visible bits lie in that many short checks. */
static void draw_degrees(const Sight *sight, Rect *area)
{
    const Latents *found = story_discovery(sight)->found;
    g_autofree size_t *degrees = g_new0(size_t, found->visible);
    size_t largest = 0;
    for (size_t i = 0; i < found->checks->count; i++) {
        Set check = sets_at(found->checks, i);
        for (size_t j = 0; check.bits[check.weight - 1] < found->visible && j < check.weight; j++) {
            degrees[check.bits[j]]++;
            largest = MAX(largest, degrees[check.bits[j]]);
        }
    }
    size_t rows = MIN(largest + 1, (size_t)(area->height - 1) / 2);
    Rect bars = rect_cut_bottom(area, (int)rows);
    rect_cut_bottom(area, 1);
    for (size_t i = 0; i < rows; i++) {
        bool rest = i + 1 == rows && largest > i;
        size_t count = 0;
        for (size_t bit = 0; bit < found->visible; bit++)
            count += degrees[bit] == largest - i || (rest && degrees[bit] < largest - i);
        Rect row = rect_cut_top(&bars, 1);
        Pen pen = pen_at(sight->canvas, row);
        pen_write(&pen, ROLE_TEXT, "%5zu bits in %s%zu", count, rest ? "≤" : " ", largest - i);
        pen_write(&pen, ROLE_TEXT, largest - i == 1 ? " check  " : " checks ");
        double length = ceil((double)count / (double)found->visible * (pen.end - pen.x));
        for (int x = 0; x < length; x++)
            pen_write(&pen, i == 0 ? ROLE_DATA : ROLE_LATENT, "▪");
    }
}

static void draw_long(const Sight *sight, Rect area, Move move)
{
    const Pass *pass = &story_discovery(sight)->found->passes[move.pass];
    if (pass->long_checks == 0)
        panel_say(sight, area, ROLE_TEXT, "None: the short checks explain them all.");
    else
        draw_checks(sight, area, pass->sample, BIT_NONE, pass->long_checks, move.latent);
}

/* Whether the check is h + A for one of the sets A that revealed h. */
static bool is_of_shadow(const Latents *found, size_t latent, Set check)
{
    for (size_t i = 0; i < found->rule.p; i++) {
        if (set_compare(latents_shadow(found, latent, i), (Set){check.bits, check.weight - 1}) == 0)
            return true;
    }
    return false;
}

static void draw_latent(const Patch *patch, Rect area, Move move)
{
    const Latents *found = patch->discovery->found;
    Set sets[MAX_SHADOW];
    Arm arms[MAX_ARMS];
    char labels[MAX_SHADOW][32];
    size_t count = 0;
    for (; count < found->rule.p; count++) {
        sets[count] = latents_shadow(found, move.latent, count);
        g_snprintf(labels[count], sizeof labels[count], "%s+h%zu", patch_set_name(count),
                   move.latent + 1);
        arms[count] = (Arm){sets[count], patch_set_role(count), MARK_SQUARE, labels[count]};
    }
    for (size_t i = 0; move.kind == MOVE_RELEARN && i < found->checks->count; i++) {
        Set check = sets_at(found->checks, i);
        if (count < MAX_ARMS && story_owns(patch->discovery, move.latent, check) &&
            !is_of_shadow(found, move.latent, check))
            arms[count++] = (Arm){check, ROLE_TEXT, MARK_SQUARE, "new"};
    }
    if (move.kind == MOVE_SHADOW)
        patch_draw_shadow(patch, area, sets, count);
    else
        patch_draw_star(patch, area, (Bit)(found->visible + move.latent), arms, count);
}

static void draw_inspected(Patch patch, Rect area, Bit bit)
{
    const Sets *checks = patch.discovery->source->code->checks;
    Arm arms[MAX_ARMS];
    size_t count = 0;
    for (size_t i = 0; i < checks->count && count < MAX_ARMS; i++) {
        Set check = sets_at(checks, i);
        if (!set_has(check, bit))
            continue;
        size_t hidden = 0;
        for (size_t j = 0; j < check.weight; j++)
            hidden += discovery_hidden_index(patch.discovery, check.bits[j]) != SIZE_UNKNOWN;
        arms[count++] = hidden > 1 ? (Arm){check, ROLE_JUNK, MARK_CROSS, NULL}
                                   : (Arm){check, ROLE_TRUE, MARK_SQUARE, NULL};
    }
    patch.in_code = true;
    patch_draw_star(&patch, area, bit, arms, count);
}

static void draw_stop(const Sight *sight, const Patch *patch, Rect area, Move move)
{
    const Latents *found = patch->discovery->found;
    size_t revealed = patch_first_revealed(patch->discovery);
    g_autofree char *reason = discovery_reason(patch->discovery);
    if (found->stop == STOP_FEW)
        panel_bound.draw(sight, area);
    else if (found->stop == STOP_NO_SHADOW)
        draw_long(sight, area, move);
    else if (found->stop == STOP_EXPLAINED && revealed != SIZE_UNKNOWN)
        patch_draw_revealing(patch, area, revealed);
    else if (found->count > 0)
        draw_examples(sight, area, found->count);
    else
        panel_say(sight, area, ROLE_TEXT, reason);
}

static void draw(const Sight *sight, Rect area)
{
    const Discovery *discovery = story_discovery(sight);
    Patch patch = {sight->canvas, discovery, false, sight->scene->presenter};
    Move move = story_move(sight);
    Rect list = rect_inset(area, area.width >= 100 ? area.width / 8 : 1, area.height >= 20);
    if (story_inspected(sight) != SIZE_UNKNOWN) {
        draw_inspected(patch, area, sight->scene->inspected);
    } else if (story_holds_latent(move)) {
        draw_latent(&patch, area, move);
    } else if (move.kind == MOVE_SHORT) {
        draw_degrees(sight, &list);
        draw_checks(sight, list, discovery->found->checks, (Bit)discovery->found->visible,
                    story_checks(discovery, 0), SIZE_UNKNOWN);
    } else if (move.kind == MOVE_LONG) {
        draw_long(sight, list, move);
    } else if (move.kind == MOVE_STOP) {
        draw_stop(sight, &patch, discovery->found->stop == STOP_NO_SHADOW ? list : area, move);
    } else {
        draw_examples(sight, area, move.found);
    }
}

const Panel panel_story = {
    .name = "story",
    .part = PART_LATENT,
    .title = "latent discovery",
    .retitle = retitle,
    .value = value,
    .draw = draw,
    .legend = legend,
    .explanation.shows =
        "A hidden bit h leaves a trace. Each of its checks says that h is the parity of some set "
        "of "
        "other bits, so any two such sets agree: a long check, which does not mention h.\n"
        "One long check does not say where to cut it. Three that are made of the same three sets "
        "do. The learner names their shared parity, adds it to the examples, and looks again.",
    .explanation.formula = "A + B = A + C = B + C = 0  (Eq. 25)\n"
                           "h + A = h + B = h + C = 0  (Eq. 26)",
    .explanation.symbols = "A, B, C\tthe parities of disjoint sets of m−1 bits\n"
                           "● ○ ■\tan observed bit, a latent bit, a check",
};
