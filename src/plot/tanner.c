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
} Draft;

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

static Node *node_at(const Draft *draft, guint index)
{
    return &g_array_index(draft->nodes, Node, index);
}

/* Adds a node `gap` columns past the spot, and returns the spot for its children. */
static Spot add_node(const Draft *draft, Spot spot, int gap, const Check *check, Bit bit, Edge edge)
{
    if (draft->nodes == NULL)
        return spot;
    int width = bit == BIT_NONE ? CHECK_WIDTH : draft->bit_width;
    Rect rect = {spot.leftward ? spot.x - gap - width : spot.x + gap, spot.y, width, 1};
    Node node = {check, bit, rect, spot.leftward, draft->tight, edge, spot.parent};
    g_array_append_val(draft->nodes, node);
    return (Spot){spot.leftward ? rect.x : rect.x + width, spot.y, spot.leftward,
                  draft->nodes->len - 1};
}

/* Moves the node that owns `below` to the middle of the rows that its children took from `top`, and
 * returns how many rows that is. */
static int settle(const Draft *draft, int top, Spot below)
{
    int rows = MAX(below.y - top, draft->pitch);
    if (draft->nodes != NULL)
        node_at(draft, below.parent)->rect.y = top + (rows - draft->pitch) / 2;
    return rows;
}

static Edge edge_kind(const Draft *draft)
{
    bool roomy = draft->pitch > 1 && draft->edge > 6 && canvas_has_dots(draft->sight->canvas);
    return draft->style.fanned && (roomy || !sight_interactive(draft->sight)) ? EDGE_SLANT
                                                                              : EDGE_ELBOW;
}

static int add_check(const Draft *draft, Spot spot, const Check *check, bool outer);

/* Each returns the rows that the subtree takes. */
static int add_bit(const Draft *draft, Spot spot, const Check *check, Bit bit, bool outer)
{
    Spot below = add_node(draft, spot, draft->edge, check, bit, edge_kind(draft));
    if (outer || tanner_look(draft->sight, check->kind, check->died).stroke != STROKE_SOLID)
        return draft->pitch;
    g_autoptr(GPtrArray) further = walk_checks(draft->around, bit);
    for (guint i = 0; i < further->len; i++) {
        const Check *next = further->pdata[i];
        if (i < draft->style.further ||
            (i < MOST_TRUE && sight_kind(draft->sight, next->kind) == KIND_TRUE))
            below.y += add_check(draft, below, next, true);
    }
    return settle(draft, spot.y, below);
}

static int add_check(const Draft *draft, Spot spot, const Check *check, bool outer)
{
    Spot below = add_node(draft, spot, draft->edge, check, BIT_NONE, edge_kind(draft));
    Spot along = below;
    for (size_t i = 0; i < check->bits.count; i++) {
        Bit bit = check->bits.bits[i];
        if (bit == check->via)
            continue;
        if (!outer || draft->style.fanned)
            below.y += add_bit(draft, below, check, bit, outer);
        else
            along.x = add_node(draft, along, 1, check, bit, EDGE_NONE).x;
    }
    return settle(draft, spot.y, below);
}

static int centre_width(const Draft *draft)
{
    return draft->bit_width + 2;
}

/* The columns that one side takes. */
static int side_width(const Draft *draft, int edge)
{
    int first_hop = 2 * edge + CHECK_WIDTH + draft->bit_width;
    int last_hop =
        draft->style.fanned
            ? first_hop
            : edge + CHECK_WIDTH + ((int)draft->sight->facts->model.m - 1) * (draft->bit_width + 1);
    return (draft->style.further > 0 ? first_hop : 0) + last_hop;
}

static int tree_width(const Draft *draft, int edge)
{
    return centre_width(draft) + draft->style.sides * side_width(draft, edge);
}

/* The centre's checks that are drawn on each side, and the rows they take with a gap after each. */
typedef struct {
    const Check *checks[2][MOST_CHECKS];
    int count[2], rows[2];
} Sides;

static int check_rows(const Draft *draft, const Check *check)
{
    Draft measure = *draft;
    measure.nodes = NULL;
    return add_check(&measure, (Spot){0}, check, draft->style.further == 0);
}

static int gap_rows(const Draft *draft)
{
    return draft->style.fanned || draft->style.further > 0;
}

/* Deals the chosen checks out in order, each to the shorter side. False if they do not fit. */
static bool deal(const Draft *draft, const GPtrArray *checks, const bool *chosen, Sides *sides)
{
    *sides = (Sides){0};
    for (guint i = 0; i < checks->len; i++) {
        if (!chosen[i])
            continue;
        int side = draft->style.sides == 2 && sides->rows[1] < sides->rows[0];
        sides->checks[side][sides->count[side]++] = checks->pdata[i];
        sides->rows[side] += check_rows(draft, checks->pdata[i]) + gap_rows(draft);
    }
    return MAX(sides->rows[0], sides->rows[1]) - gap_rows(draft) <= draft->area.height;
}

/* Lower goes first: the selected check, the true ones, then the living and the dead in turns. */
static guint urgency(const Draft *draft, const GPtrArray *checks, guint index)
{
    const Check *check = checks->pdata[index];
    if (check == walk_find(draft->around, selection_set(&draft->sight->scene->check)))
        return 0;
    Role role = tanner_look(draft->sight, check->kind, check->died).role;
    guint earlier = 0;
    for (guint i = 0; i < index; i++) {
        const Check *other = checks->pdata[i];
        earlier += tanner_look(draft->sight, other->kind, other->died).role == role;
    }
    return role == ROLE_TRUE && earlier < MOST_TRUE ? 1 : 2 + earlier * (check->died ? 2 : 1);
}

/* Chooses the most urgent checks that fit, and returns how many those are. */
static guint choose(const Draft *draft, const GPtrArray *checks, Sides *sides)
{
    g_autofree bool *chosen = g_new0(bool, checks->len + 1);
    guint count = 0;
    for (; count < MIN(checks->len, MOST_CHECKS); count++) {
        guint best = checks->len;
        for (guint i = 0; i < checks->len; i++) {
            if (!chosen[i] &&
                (best == checks->len || urgency(draft, checks, i) < urgency(draft, checks, best)))
                best = i;
        }
        chosen[best] = true;
        if (!deal(draft, checks, chosen, sides)) {
            chosen[best] = false;
            break;
        }
    }
    deal(draft, checks, chosen, sides);
    return count;
}

/* At one hop the style follows from the size alone, so that it does not change as checks die. */
static void choose_style(Draft *draft, Sides *sides)
{
    g_autoptr(GPtrArray) checks = walk_checks(draft->around, draft->around->centre);
    guint fans = (guint)(draft->area.height + 1) / draft->sight->facts->model.m * 2;
    for (size_t i = 0; i < G_N_ELEMENTS(styles); i++) {
        Style style = draft->style = styles[i];
        if (style.further > 0 ? draft->sight->scene->hops < 2 : fans < style.least)
            continue;
        if (style.least > 0 && tree_width(draft, SHORTEST_EDGE) > draft->area.width)
            continue;
        if (choose(draft, checks, sides) >= MIN(checks->len, style.least))
            return;
    }
}

/* Lengthens the edges and spaces the leaves out, as far as there is room. */
static void stretch(Draft *draft, const Sides *sides)
{
    int longest = draft->style.sides == 1 && draft->style.further == 0 ? 5 : LONGEST_EDGE;
    while (draft->edge < longest && tree_width(draft, draft->edge + 1) + 2 <= draft->area.width)
        draft->edge++;
    int pitch = draft->style.fanned ? 4 : draft->area.height >= MOST_CHECKS ? 2 : 1;
    for (int side = 0; side < 2; side++) {
        int leaves = sides->rows[side] - sides->count[side] * gap_rows(draft);
        pitch = MIN(pitch, draft->area.height / MAX(leaves, 1));
    }
    draft->pitch = MAX(pitch, 1);
}

static void add_side(const Draft *draft, const Sides *sides, int side)
{
    Rect centre = node_at(draft, 0)->rect;
    int count = sides->count[side], rows = 1 - draft->pitch;
    for (int i = 0; i < count; i++)
        rows += check_rows(draft, sides->checks[side][i]);
    int gap = 0;
    if (count > 1 && gap_rows(draft) > 0)
        gap = CLAMP((draft->area.height - rows) / count, draft->pitch == 1, 3 * draft->pitch);
    rows += gap * (count - 1);
    Spot spot = {side == 1 ? centre.x : centre.x + centre.width,
                 draft->area.y + (draft->area.height - rows) / 2, side == 1, 0};
    /* In a single column the true checks keep the middle, with the others on both ends. */
    int others = 0;
    for (int i = 0; draft->style.least == 0 && i < count; i++)
        others += sides->checks[side][i]->kind != KIND_TRUE || sides->checks[side][i]->died;
    for (int i = 0, first = others == count ? 0 : count - others / 2; i < count; i++) {
        const Check *check = sides->checks[side][(first + i) % count];
        spot.y += add_check(draft, spot, check, draft->style.further == 0) + gap;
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
    Draft draft = {sight, around, area, .edge = SHORTEST_EDGE, .pitch = 1};
    Naming naming = sight->facts->naming;
    Bit last = (Bit)sight->facts->model.n - 1;
    draft.bit_width = 2 + (int)MAX(strlen(naming_bit(naming, last).text),
                                   strlen(naming_bit(naming, last - (Bit)naming.latents).text));
    Sides sides = {0};
    choose_style(&draft, &sides);
    draft.tight = tree_width(&draft, SHORTEST_EDGE) > area.width;
    draft.bit_width -= draft.tight;
    stretch(&draft, &sides);

    int x = area.x + MAX(0, area.width - tree_width(&draft, draft.edge)) / 2;
    if (draft.style.sides == 2)
        x += side_width(&draft, draft.edge);
    Node centre = {.bit = around->centre,
                   .rect = {x, area.y + (area.height - 1) / 2, centre_width(&draft), 1}};
    draft.nodes = g_array_new(false, false, sizeof(Node));
    g_array_append_val(draft.nodes, centre);
    for (int side = 0; side < draft.style.sides; side++)
        add_side(&draft, &sides, side);
    trim(draft.nodes, area);
    return draft.nodes;
}
