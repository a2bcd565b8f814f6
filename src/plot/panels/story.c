/* The move of latent discovery that is in hand. */
#include "plot/story.h"
#include "app/run/reasons.h"
#include "plot/listing.h"
#include "plot/patch.h"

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
    if (discovery->found->stop == STOP_FEW)
        return g_strdup("stopped: too few examples");
    if (discovery->found->rule.p < MAX_SHADOW && discovery->found->count > 0)
        return g_strdup("stopped: 2-shadows may mislead");
    bool pictured = discovery->found->stop == STOP_EXPLAINED && revealed != SIZE_UNKNOWN;
    return g_strdup(pictured ? "done: one latent revealed another" : "stopped");
}

static char *value(const Sight *sight)
{
    const Discovery *discovery = story_discovery(sight);
    size_t last = discovery->move_count - 1;
    return g_strdup_printf("move %zu of %zu", MIN(sight->scene->move, last), last);
}

static void legend(const Sight *sight, Pen *pen)
{
    if (story_inspected(sight) != SIZE_UNKNOWN) {
        pen_key(pen, ROLE_LATENT, "○", "hidden");
        pen_key(pen, ROLE_TRUE, "■", "usable");
        pen_key(pen, ROLE_JUNK, "✗", "blocked");
        return;
    }
    MoveKind now = story_move(sight).kind;
    bool cramped = !pen_fits(pen, " short long shadow fold column relearn next stop ");
    MoveKind first = cramped && now > MOVE_INTRODUCE ? MOVE_SHADOW : MOVE_SHORT;
    for (MoveKind kind = first; kind <= MOVE_STOP; kind++) {
        if (kind == now)
            pen_write(pen, ROLE_SELECTED, "[%s]", step_names[kind]);
        else
            pen_write(pen, ROLE_FAINT, "%s%s", kind == now + 1 && now != MOVE_START ? "" : " ",
                      step_names[kind]);
    }
    pen_write(pen, ROLE_FAINT, " ");
}

static void draw_long(const Sight *sight, Rect area, Move move)
{
    const Pass *pass = &story_discovery(sight)->found->passes[move.pass];
    if (pass->long_checks == 0)
        panel_say(sight, area, ROLE_TEXT, "None: the short checks explain them all.");
    else
        listing_checks(sight, area, pass->sample, pass->long_checks, move.latent);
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
    g_autoptr(Sets) own = story_checks(patch->discovery, move.latent);
    for (size_t i = 0; move.kind == MOVE_RELEARN && i < own->count && count < MAX_ARMS; i++) {
        if (!is_of_shadow(found, move.latent, sets_at(own, i)))
            arms[count++] = (Arm){sets_at(own, i), ROLE_TEXT, MARK_SQUARE, "new"};
    }
    if (move.kind == MOVE_SHADOW)
        patch_draw_shadow(patch, area, sets, count);
    else
        patch_draw_star(patch, area, (Bit)(found->visible + move.latent), arms, count);
}

/* Whether the true check can serve the bit's shadow, in the round that reveals it or else ever. */
static bool is_usable(const Discovery *discovery, Bit bit, Set check)
{
    unsigned own = discovery->peeled[discovery_hidden_index(discovery, bit)].round;
    for (size_t i = 0; i < check.weight; i++) {
        size_t index = discovery_hidden_index(discovery, check.bits[i]);
        if (index == SIZE_UNKNOWN || check.bits[i] == bit)
            continue;
        unsigned other = discovery->peeled[index].round;
        if (other == 0 || (own > 0 && other >= own))
            return false;
    }
    return check.weight == discovery->model.m;
}

static void draw_inspected(Patch patch, Rect area, Bit bit)
{
    const Sets *checks = patch.discovery->source->code->checks;
    Arm arms[MAX_ARMS];
    size_t count = 0;
    for (size_t i = 0; i < checks->count && count < MAX_ARMS; i++) {
        Set check = sets_at(checks, i);
        if (set_has(check, bit)) {
            arms[count++] = is_usable(patch.discovery, bit, check)
                                ? (Arm){check, ROLE_TRUE, MARK_SQUARE, NULL}
                                : (Arm){check, ROLE_JUNK, MARK_CROSS, NULL};
        }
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
        listing_examples(sight, area, found->count);
    else
        panel_say(sight, area, ROLE_TEXT, reason);
}

static void draw(const Sight *sight, Rect area)
{
    const Discovery *discovery = story_discovery(sight);
    Patch patch = {sight->canvas, discovery, false, sight->scene->presenter};
    Move move = story_move(sight);
    Rect list = rect_inset(area, area.width >= 100 ? 4 : 1, area.height >= 20);
    if (story_inspected(sight) != SIZE_UNKNOWN) {
        draw_inspected(patch, area, sight->scene->inspected);
    } else if (story_holds_latent(move)) {
        draw_latent(&patch, area, move);
    } else if (move.kind == MOVE_SHORT) {
        g_autoptr(Sets) checks = story_checks(discovery, SIZE_UNKNOWN);
        listing_degrees(sight, &list, checks);
        listing_checks(sight, list, checks, checks->count, SIZE_UNKNOWN);
    } else if (move.kind == MOVE_LONG) {
        draw_long(sight, list, move);
    } else if (move.kind == MOVE_STOP) {
        draw_stop(sight, &patch, discovery->found->stop == STOP_NO_SHADOW ? list : area, move);
    } else {
        listing_examples(sight, area, move.found);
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
