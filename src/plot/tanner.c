#include "plot/tanner.h"

#include "app/walk.h"

#include <string.h>

enum { CHECK_WIDTH = 1, SHORTEST_EDGE = 3, LONGEST_EDGE = 22, MOST_CHECKS = 12 };

/* How many true checks of a bit go before any junk. */
enum { MOST_TRUE = 4 };

/* One way to draw the tree. */
typedef struct {
    int sides;
    guint further; /* checks beyond each neighbour, unless more are true; 0 for one hop */
    bool fanned;   /* the outermost bits have a row each, instead of sharing their check's */
    guint least;   /* it is good enough if this many of the centre's checks fit, or all of them */
} Style;

/* The best first. The last always does. */
static const Style styles[] = {
    {2, 8, true, 6},  {2, 3, true, 4},  {2, 8, false, 6}, {2, 3, false, 4}, {2, 2, false, 3},
    {1, 2, false, 3}, {2, 2, false, 2}, {1, 2, false, 1}, {2, 0, true, 6},  {1, 0, false, 0},
};

typedef struct {
    const Sight *sight;
    const Around *around;
    Rect area;
    Style style;
    int bit_width;
    bool tight;
    int edge;      /* columns between a node and its children */
    int pitch;     /* rows from one leaf to the next */
    GArray *nodes; /* NULL while only measuring */
} Plan;

/* Where the next subtree goes. Its edge starts at column x and runs away from the centre. */
typedef struct {
    int x, y;
    bool leftward;
    guint parent;
} Spot;

Look tanner_look(const Sight *sight, Kind kind, bool died)
{
    static const Look looks[] = {
        [KIND_UNKNOWN] = {"□", "check", ROLE_DATA, STROKE_SOLID},
        [KIND_TRUE] = {"■", "true", ROLE_TRUE, STROKE_SOLID},
        [KIND_JUNK] = {"◇", "junk", ROLE_JUNK, STROKE_DASHED},
        [KIND_CONFIRMED] = {"■", "confirmed", ROLE_TRUE, STROKE_SOLID},
        [KIND_REFUTED] = {"◇", "refuted", ROLE_JUNK, STROKE_DASHED},
    };
    return died ? (Look){"✗", "killed", ROLE_DEAD, STROKE_DOTTED} : looks[sight_kind(sight, kind)];
}

static Node *node_at(const Plan *plan, guint index)
{
    return &g_array_index(plan->nodes, Node, index);
}

/* Adds a node `gap` columns past the spot, and returns the spot for its children. */
static Spot add_node(const Plan *plan, Spot spot, int gap, const Check *check, Bit bit, Edge edge)
{
    if (plan->nodes == NULL)
        return spot;
    int width = bit == BIT_NONE ? CHECK_WIDTH : plan->bit_width;
    Rect rect = {spot.leftward ? spot.x - gap - width : spot.x + gap, spot.y, width, 1};
    Node node = {check, bit, rect, spot.leftward, plan->tight, edge, spot.parent};
    g_array_append_val(plan->nodes, node);
    return (Spot){spot.leftward ? rect.x : rect.x + width, spot.y, spot.leftward,
                  plan->nodes->len - 1};
}

/* Moves the node that owns `below` to the middle of the rows that its children took from `top`, and
 * returns how many rows that is. */
static int settle(const Plan *plan, int top, Spot below)
{
    int rows = MAX(below.y - top, plan->pitch);
    if (plan->nodes != NULL)
        node_at(plan, below.parent)->rect.y = top + (rows - plan->pitch) / 2;
    return rows;
}

static Edge edge_kind(const Plan *plan)
{
    bool roomy = plan->pitch > 1 && plan->edge > 6 && canvas_has_dots(plan->sight->canvas);
    return plan->style.fanned && (roomy || !sight_interactive(plan->sight)) ? EDGE_SLANT
                                                                            : EDGE_ELBOW;
}

static int add_check(const Plan *plan, Spot spot, const Check *check, bool outer);

/* Each returns the rows that the subtree takes. */
static int add_bit(const Plan *plan, Spot spot, const Check *check, Bit bit, bool outer)
{
    Spot below = add_node(plan, spot, plan->edge, check, bit, edge_kind(plan));
    if (outer || tanner_look(plan->sight, check->kind, check->died).stroke != STROKE_SOLID)
        return plan->pitch;
    g_autoptr(GPtrArray) further = walk_checks(plan->around, bit);
    for (guint i = 0; i < further->len; i++) {
        const Check *next = further->pdata[i];
        if (i < plan->style.further ||
            (i < MOST_TRUE && sight_kind(plan->sight, next->kind) == KIND_TRUE))
            below.y += add_check(plan, below, next, true);
    }
    return settle(plan, spot.y, below);
}

static int add_check(const Plan *plan, Spot spot, const Check *check, bool outer)
{
    Spot below = add_node(plan, spot, plan->edge, check, BIT_NONE, edge_kind(plan));
    Spot along = below;
    for (size_t i = 0; i < check->bits.count; i++) {
        Bit bit = check->bits.bits[i];
        if (bit == check->via)
            continue;
        if (!outer || plan->style.fanned)
            below.y += add_bit(plan, below, check, bit, outer);
        else
            along.x = add_node(plan, along, 1, check, bit, EDGE_NONE).x;
    }
    return settle(plan, spot.y, below);
}

static int centre_width(const Plan *plan)
{
    return plan->bit_width + 2;
}

/* The columns that one side takes. */
static int side_width(const Plan *plan, int edge)
{
    int first_hop = 2 * edge + CHECK_WIDTH + plan->bit_width;
    int last_hop =
        plan->style.fanned
            ? first_hop
            : edge + CHECK_WIDTH + ((int)plan->sight->facts->model.m - 1) * (plan->bit_width + 1);
    return (plan->style.further > 0 ? first_hop : 0) + last_hop;
}

static int tree_width(const Plan *plan, int edge)
{
    return centre_width(plan) + plan->style.sides * side_width(plan, edge);
}

/* The centre's checks that are drawn on each side, and the rows they take with a gap after each. */
typedef struct {
    const Check *checks[2][MOST_CHECKS];
    int count[2], rows[2];
} Sides;

static int check_rows(const Plan *plan, const Check *check)
{
    Plan measure = *plan;
    measure.nodes = NULL;
    return add_check(&measure, (Spot){0}, check, plan->style.further == 0);
}

static int gap_rows(const Plan *plan)
{
    return plan->style.fanned || plan->style.further > 0;
}

/* Deals the chosen checks out in order, each to the shorter side. False if they do not fit. */
static bool deal(const Plan *plan, const GPtrArray *checks, const bool *chosen, Sides *sides)
{
    *sides = (Sides){0};
    for (guint i = 0; i < checks->len; i++) {
        if (!chosen[i])
            continue;
        int side = plan->style.sides == 2 && sides->rows[1] < sides->rows[0];
        sides->checks[side][sides->count[side]++] = checks->pdata[i];
        sides->rows[side] += check_rows(plan, checks->pdata[i]) + gap_rows(plan);
    }
    return MAX(sides->rows[0], sides->rows[1]) - gap_rows(plan) <= plan->area.height;
}

/* Lower goes first: the selected check, the true ones, then the living and the dead in turns. */
static guint urgency(const Plan *plan, const GPtrArray *checks, guint index)
{
    const Check *check = checks->pdata[index];
    if (check == walk_find(plan->around, selection_set(&plan->sight->scene->check)))
        return 0;
    Role role = tanner_look(plan->sight, check->kind, check->died).role;
    guint earlier = 0;
    for (guint i = 0; i < index; i++) {
        const Check *other = checks->pdata[i];
        earlier += tanner_look(plan->sight, other->kind, other->died).role == role;
    }
    return role == ROLE_TRUE && earlier < MOST_TRUE ? 1 : 2 + earlier * (check->died ? 2 : 1);
}

/* Chooses the most urgent checks that fit, and returns how many those are. */
static guint choose(const Plan *plan, const GPtrArray *checks, Sides *sides)
{
    g_autofree bool *chosen = g_new0(bool, checks->len + 1);
    guint count = 0;
    for (; count < MIN(checks->len, MOST_CHECKS); count++) {
        guint best = checks->len;
        for (guint i = 0; i < checks->len; i++) {
            if (!chosen[i] &&
                (best == checks->len || urgency(plan, checks, i) < urgency(plan, checks, best)))
                best = i;
        }
        chosen[best] = true;
        if (!deal(plan, checks, chosen, sides)) {
            chosen[best] = false;
            break;
        }
    }
    deal(plan, checks, chosen, sides);
    return count;
}

/* At one hop the style follows from the size alone, so that it does not change as checks die. */
static void choose_style(Plan *plan, Sides *sides)
{
    g_autoptr(GPtrArray) checks = walk_checks(plan->around, plan->around->centre);
    guint fans = (guint)(plan->area.height + 1) / plan->sight->facts->model.m * 2;
    for (size_t i = 0; i < G_N_ELEMENTS(styles); i++) {
        Style style = plan->style = styles[i];
        if (style.further > 0 ? plan->sight->scene->hops < 2 : fans < style.least)
            continue;
        if (style.least > 0 && tree_width(plan, SHORTEST_EDGE) > plan->area.width)
            continue;
        if (choose(plan, checks, sides) >= MIN(checks->len, style.least))
            return;
    }
}

/* Lengthens the edges and spaces the leaves out, as far as there is room. */
static void stretch(Plan *plan, const Sides *sides)
{
    int longest = plan->style.sides == 1 && plan->style.further == 0 ? 5 : LONGEST_EDGE;
    while (plan->edge < longest && tree_width(plan, plan->edge + 1) + 2 <= plan->area.width)
        plan->edge++;
    int pitch = plan->style.fanned ? 4 : plan->area.height >= MOST_CHECKS ? 2 : 1;
    for (int side = 0; side < 2; side++) {
        int leaves = sides->rows[side] - sides->count[side] * gap_rows(plan);
        pitch = MIN(pitch, plan->area.height / MAX(leaves, 1));
    }
    plan->pitch = MAX(pitch, 1);
}

static void add_side(const Plan *plan, const Sides *sides, int side)
{
    Rect centre = node_at(plan, 0)->rect;
    int count = sides->count[side], rows = 1 - plan->pitch;
    for (int i = 0; i < count; i++)
        rows += check_rows(plan, sides->checks[side][i]);
    int gap = 0;
    if (count > 1 && gap_rows(plan) > 0)
        gap = CLAMP((plan->area.height - rows) / count, plan->pitch == 1, 3 * plan->pitch);
    rows += gap * (count - 1);
    Spot spot = {side == 1 ? centre.x : centre.x + centre.width,
                 plan->area.y + (plan->area.height - rows) / 2, side == 1, 0};
    /* In a single column the true checks keep the middle, with the others on both ends. */
    int others = 0;
    for (int i = 0; plan->style.least == 0 && i < count; i++)
        others += sides->checks[side][i]->kind != KIND_TRUE || sides->checks[side][i]->died;
    for (int i = 0, first = others == count ? 0 : count - others / 2; i < count; i++) {
        const Check *check = sides->checks[side][(first + i) % count];
        spot.y += add_check(plan, spot, check, plan->style.further == 0) + gap;
    }
}

/* Only the ends of long rows of bits can stick out, and nothing hangs from those. */
static void trim(GArray *nodes, Rect area)
{
    for (guint i = nodes->len; i-- > 0;) {
        Rect rect = g_array_index(nodes, Node, i).rect;
        if (rect_holds(area, rect.x + rect.width - 1, rect.y))
            continue;
        g_array_remove_index(nodes, i);
        for (guint later = i; later < nodes->len; later++)
            g_array_index(nodes, Node, later).parent -=
                g_array_index(nodes, Node, later).parent > i;
    }
}

GArray *tanner_arrange(const Sight *sight, const Around *around, Rect area)
{
    Plan plan = {sight, around, area, .edge = SHORTEST_EDGE, .pitch = 1};
    Naming naming = sight->facts->naming;
    Bit last = (Bit)sight->facts->model.n - 1;
    plan.bit_width = 2 + (int)MAX(strlen(naming_bit(naming, last).text),
                                  strlen(naming_bit(naming, last - (Bit)naming.latents).text));
    Sides sides = {0};
    choose_style(&plan, &sides);
    plan.tight = tree_width(&plan, SHORTEST_EDGE) > area.width;
    plan.bit_width -= plan.tight;
    stretch(&plan, &sides);

    int x = area.x + MAX(0, area.width - tree_width(&plan, plan.edge)) / 2;
    if (plan.style.sides == 2)
        x += side_width(&plan, plan.edge);
    Node centre = {.bit = around->centre,
                   .rect = {x, area.y + (area.height - 1) / 2, centre_width(&plan), 1}};
    plan.nodes = g_array_new(false, false, sizeof(Node));
    g_array_append_val(plan.nodes, centre);
    for (int side = 0; side < plan.style.sides; side++)
        add_side(&plan, &sides, side);
    trim(plan.nodes, area);
    return plan.nodes;
}
