/* The Tanner neighbourhood of a bit: the surviving checks that hold it, and their other bits. */
#include "app/walk.h"
#include "io/number.h"
#include "plot/panel.h"
#include "plot/tanner.h"

static const Around *around_in(const Sight *sight)
{
    return snapshot_part(sight->snapshot, PART_AROUND);
}

static char *retitle(const Sight *sight)
{
    return g_strdup_printf("around bit %s",
                           naming_bit(sight->facts->naming, around_in(sight)->centre).text);
}

static char *value(const Sight *sight)
{
    const Around *around = around_in(sight);
    if (around->total == COUNT_UNKNOWN)
        return NULL;
    if (!sight_knows(sight) || around->true_total == COUNT_UNKNOWN)
        return g_strdup_printf("%s check%s", number_count(around->total).text,
                               plural(around->total));
    return g_strdup_printf("%s true, %s junk", number_count(around->true_total).text,
                           number_count(around->total - around->true_total).text);
}

static bool is_selected(const Sight *sight, const Check *check)
{
    return check != NULL && selection_same(&check->bits, &sight->scene->check);
}

static Look look_of(const Sight *sight, const Check *check)
{
    Look look = tanner_look(sight, check->kind, check->died);
    if (is_selected(sight, check))
        look.role = ROLE_ACCENT;
    return look;
}

/* The middle of a node's left or right side. */
static Point side_of(Rect rect, bool left)
{
    return (Point){left ? rect.x - 0.75 : rect.x + rect.width + 0.75, rect.y + 0.5};
}

static void draw_slant(const Sight *sight, const Node *node, const Node *parent)
{
    Look look = look_of(sight, node->check);
    Stroke solid = sight->scene->presenter ? STROKE_HEAVY : STROKE_SOLID;
    canvas_line(sight->canvas, side_of(parent->rect, node->leftward),
                side_of(node->rect, !node->leftward), look.role,
                look.stroke == STROKE_SOLID ? solid : STROKE_DOTTED);
}

static void rule_between(Canvas *canvas, int x0, int y0, int x1, int y1, Role role, Stroke stroke)
{
    if (x0 != x1 || y0 != y1)
        canvas_rule(canvas, (Rect){MIN(x0, x1), MIN(y0, y1), ABS(x1 - x0) + 1, ABS(y1 - y0) + 1},
                    role, stroke);
}

/* Rules run on under the nodes, which are drawn later. A bit's trunk serves several checks, so it
 * takes the look of none. */
static void draw_elbow(const Sight *sight, const Node *node, const Node *parent)
{
    Look look = look_of(sight, node->check);
    Rect from = parent->rect, to = node->rect;
    int start = node->leftward ? from.x : from.x + from.width - 1;
    int end = node->leftward ? to.x + to.width - 1 : to.x;
    int trunk = start + (end - start) / 2, next = trunk + (node->leftward ? -1 : 1);
    Role shared = parent->bit == BIT_NONE ? look.role : ROLE_FAINT;
    Stroke stroke = sight->scene->presenter ? STROKE_HEAVY : STROKE_SOLID;
    rule_between(sight->canvas, trunk, to.y, next, to.y, look.role, stroke);
    rule_between(sight->canvas, next, to.y, end, to.y, look.role,
                 look.stroke == STROKE_SOLID ? stroke : look.stroke);
    rule_between(sight->canvas, start, from.y, trunk, from.y, shared, stroke);
    rule_between(sight->canvas, trunk, from.y, trunk, to.y, shared, stroke);
}

static void draw_check(const Sight *sight, const Node *node)
{
    Look look = look_of(sight, node->check);
    Rect padded = {node->rect.x - 1, node->rect.y, node->rect.width + 2, 1};
    g_autofree char *names = naming_set(sight->facts->naming, selection_set(&node->check->bits));
    if (is_selected(sight, node->check))
        canvas_printf(sight->canvas, padded.x, padded.y, ALIGN_LEFT, ROLE_SELECTED, " %s ",
                      look.glyph);
    else
        canvas_text(sight->canvas, node->rect.x, node->rect.y, ALIGN_LEFT, look.role, look.glyph);
    canvas_target(sight->canvas, padded, "check %s", names);
}

static Role bit_role(const Sight *sight, const Node *node)
{
    if (is_selected(sight, node->check) && node->bit == sight->scene->neighbour)
        return ROLE_SELECTED;
    if (sight_is_latent(sight, node->bit))
        return ROLE_LATENT;
    if (node->check == NULL || is_selected(sight, node->check))
        return ROLE_STRONG;
    return node->check->died ? ROLE_DEAD : ROLE_TEXT;
}

static void draw_bit(const Sight *sight, const Node *node)
{
    const Facts *facts = sight->facts;
    size_t newest = MIN(around_in(sight)->P, facts->P) - 1;
    const char *glyph = patterns_get(facts->examples, newest, node->bit) ? "●" : "○";
    BitName name = naming_bit(facts->naming, node->bit);
    Role role = bit_role(sight, node);
    Rect rect = node->rect;
    canvas_clear(sight->canvas, rect);
    if (node->check == NULL) {
        canvas_printf(sight->canvas, rect.x + rect.width / 2, rect.y, ALIGN_CENTRE, role, "%s %s",
                      glyph, name.text);
        return;
    }
    const char *space = node->tight ? "" : " ";
    if (node->leftward)
        canvas_printf(sight->canvas, rect.x + rect.width, rect.y, ALIGN_RIGHT, role, "%s%s%s",
                      name.text, space, glyph);
    else
        canvas_printf(sight->canvas, rect.x, rect.y, ALIGN_LEFT, role, "%s%s%s", glyph, space,
                      name.text);
    canvas_target(sight->canvas, rect, "bit %s", name.text);
}

/* Counts the centre's survivors that are not drawn, below it. */
static void draw_rest(const Sight *sight, const GArray *nodes, Rect area)
{
    Count rest = around_in(sight)->total;
    const Node *centre = &g_array_index(nodes, Node, 0);
    for (const Node *node = centre + 1; node < centre + nodes->len; node++)
        rest -= rest != COUNT_UNKNOWN && rest > 0 && node->parent == 0 && !node->check->died;
    if (rest == 0)
        return;
    g_autofree char *more = g_strdup_printf("+%s", number_count(rest).text);
    const char *lines[] = {rest == COUNT_UNKNOWN ? "and" : more, "more"};
    for (int i = 0; i < 2 && area.height >= 5; i++)
        canvas_text(sight->canvas, centre->rect.x + centre->rect.width / 2,
                    MIN(centre->rect.y + 2, area.y + area.height - 2) + i, ALIGN_CENTRE, ROLE_FAINT,
                    lines[i]);
}

/* Says so where the bits of a check, or the whole second hop, have no room. */
static void draw_omissions(const Sight *sight, const GArray *array, Rect area)
{
    const Around *around = around_in(sight);
    const Node *nodes = (const Node *)array->data;
    bool second_hop = false;
    for (guint i = 1; i < array->len; i++) {
        size_t bits = 1;
        for (guint j = i + 1; j < array->len; j++)
            bits += nodes[j].parent == i;
        if (nodes[i].bit == BIT_NONE && bits < nodes[i].check->bits.count)
            canvas_text(sight->canvas, area.x + area.width, nodes[i].rect.y, ALIGN_RIGHT,
                        ROLE_FAINT, "…");
        second_hop |= nodes[i].check->via != around->centre;
    }
    if (!second_hop && around->count > 0 &&
        around->checks[around->count - 1].via != around->centre && sight->scene->view == VIEW_GRAPH)
        canvas_text(sight->canvas, area.x + 1, area.y, ALIGN_LEFT, ROLE_FAINT, "1 hop fits");
}

static void draw(const Sight *sight, Rect area)
{
    const Around *around = around_in(sight);
    g_autoptr(GArray) array = tanner_arrange(sight, around, area);
    const Node *nodes = (const Node *)array->data;
    for (guint i = 0; i < array->len; i++) {
        if (nodes[i].edge != EDGE_NONE)
            (nodes[i].edge == EDGE_SLANT ? draw_slant : draw_elbow)(sight, &nodes[i],
                                                                    &nodes[nodes[i].parent]);
    }
    for (guint i = 0; i < array->len; i++)
        (nodes[i].bit == BIT_NONE ? draw_check : draw_bit)(sight, &nodes[i]);
    if (array->len > 0)
        draw_rest(sight, array, area);
    draw_omissions(sight, array, area);
    if (around->count == 0 && around->total == 0)
        panel_say(sight, rect_cut_bottom(&area, area.height / 2), ROLE_FAINT,
                  "No surviving check holds this bit.");
}

static void legend(const Sight *sight, Pen *pen)
{
    bool tested = sight->facts->holdout > 0 && !sight_knows(sight) && !sight->scene->blind;
    Kind good = tested ? KIND_CONFIRMED : sight_knows(sight) ? KIND_TRUE : KIND_UNKNOWN;
    Look looks[] = {tanner_look(sight, good, false),
                    tanner_look(sight, tested ? KIND_REFUTED : KIND_JUNK, false),
                    tanner_look(sight, good, true)};
    for (size_t i = 0; i < G_N_ELEMENTS(looks); i++) {
        if (i != 1 || good != KIND_UNKNOWN)
            pen_key(pen, looks[i].role, looks[i].glyph, looks[i].word);
    }
    if (pen_fits(pen, " ● 1  ○ 0 ")) {
        pen_key(pen, ROLE_TEXT, "●", "1");
        pen_key(pen, ROLE_TEXT, "○", "0");
    }
}

const Panel panel_graph = {
    .name = "graph",
    .part = PART_AROUND,
    .title = "Tanner graph",
    .retitle = retitle,
    .value = value,
    .draw = draw,
    .legend = legend,
    .explanation.shows =
        "The rules that the memory still believes about one bit. Circles are bits, filled if they "
        "are 1 in the newest example. Each square or diamond is a check, joined to its bits: it "
        "says that the number of ones among them is always even (or always odd). Count them, the "
        "centre included.\n"
        "Early on, a bit is in millions of junk checks; a few are drawn and the rest are counted. "
        "In the end only the code's sparse graph is left (Figure 1).",
    .explanation.formula = "b_i + b_j + … + b_l = 0 (mod 2) for each true check  (Eqs. 9 and 10)",
    .explanation.symbols = "■\ta true check, which every codeword obeys\n"
                           "◇\tjunk, which has only been lucky so far\n"
                           "□\ta check that may be either, when the code is not known\n"
                           "✗\tkilled by the last step; it is gone at the next\n"
                           "h1\ta latent: a hidden bit that the memory has discovered",
};
