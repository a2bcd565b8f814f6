#include "plot/patch.h"

#include <math.h>

typedef enum { SIDE_LEFT, SIDE_RIGHT, SIDE_BOTTOM, SIDE_TOP } Side;

/* Where a set's bits stand, in a line on one side of the area, and where their edges meet. */
typedef struct {
    Side side;
    Point middle, hub;
    double room;  /* along that side */
    bool stacked; /* there is a row for the names, beyond the bits */
} Place;

/* The columns for a mark and its name, and the rows from which names get a row of their own. */
enum { NAME_WIDTH = 5, TALL = 12 };

const char *patch_set_name(size_t index)
{
    return (const char *[]){"A", "B", "C"}[index % MAX_SHADOW];
}

Role patch_set_role(size_t index)
{
    return (Role[]){ROLE_TRAIN, ROLE_TEST, ROLE_TRUE}[index % MAX_SHADOW];
}

/* The centre of the cell at these fractions of the area. */
static Point at(Rect area, double across, double down)
{
    return (Point){area.x + round(across * (area.width - 1)) + 0.5,
                   area.y + round(down * (area.height - 1)) + 0.5};
}

/* Stops short of both nodes. A row is as long as two columns. */
static void draw_edge(const Patch *patch, Point from, Point to, Role role)
{
    Point step = {to.x - from.x, to.y - from.y};
    double gap = fmin((canvas_is_page(patch->canvas) ? 0.8 : 1.2) / hypot(step.x, 2 * step.y), 0.4);
    canvas_line(patch->canvas, (Point){from.x + gap * step.x, from.y + gap * step.y},
                (Point){to.x - gap * step.x, to.y - gap * step.y}, role,
                patch->heavy ? STROKE_HEAVY : STROKE_SOLID);
}

static bool is_latent(const Patch *patch, Bit bit)
{
    if (patch->discovery == NULL)
        return false;
    return patch->in_code ? discovery_hidden_index(patch->discovery, bit) != SIZE_UNKNOWN
                          : bit >= patch->discovery->found->visible;
}

static BitName name_of(const Patch *patch, Bit bit)
{
    BitName name = {""};
    if (patch->in_code)
        g_snprintf(name.text, sizeof name.text, "%u", bit + 1);
    else if (patch->discovery != NULL)
        name = naming_bit(discovery_naming(patch->discovery), bit);
    return name;
}

static void draw_hollow(const Patch *patch, Point point, const char *name)
{
    int width = canvas_width(patch->canvas, name);
    canvas_clear(patch->canvas, (Rect){(int)point.x - 1, (int)point.y, width + 4, 1});
    canvas_mark(patch->canvas, point, MARK_CIRCLE, ROLE_LATENT);
    canvas_label(patch->canvas, (Point){point.x + 1.5, point.y}, ALIGN_LEFT, ROLE_LATENT, name);
}

static void draw_bit(const Patch *patch, Place place, Point point, Bit bit, bool named, Role role)
{
    bool latent = is_latent(patch, bit);
    role = latent ? ROLE_LATENT : role;
    canvas_mark(patch->canvas, point, latent ? MARK_CIRCLE : MARK_DISC, role);
    Align align = place.stacked ? ALIGN_CENTRE : place.side == SIDE_LEFT ? ALIGN_RIGHT : ALIGN_LEFT;
    if (place.stacked)
        point.y += place.side == SIDE_TOP ? -1 : 1;
    else
        point.x += place.side == SIDE_LEFT ? -1.5 : place.side == SIDE_RIGHT ? 1.5 : 0.5;
    if (named)
        canvas_label(patch->canvas, point, align, role, name_of(patch, bit).text);
}

/* Draws the bits other than `except`, each with its edge to the hub. */
static void draw_fan(const Patch *patch, Place place, Set set, Bit except, Role role)
{
    size_t count = set.weight - set_has(set, except);
    bool upright = place.side == SIDE_LEFT || place.side == SIDE_RIGHT;
    double pitch = place.room / (double)MAX(count, 1);
    pitch = upright ? fmin(pitch >= 1 ? floor(pitch) : pitch, 3)
                    : fmin(floor(pitch), fmax(9, floor(place.room / 6)));
    bool named = pitch >= (upright ? 1 : NAME_WIDTH - place.stacked);
    double offset = -floor(pitch * (double)(count - 1) / 2) - (!upright && named && !place.stacked);
    Point points[MAX_ORDER];
    Bit bits[MAX_ORDER];
    size_t placed = 0;
    for (size_t i = 0; i < set.weight && placed < MAX_ORDER; i++) {
        if (set.bits[i] == except)
            continue;
        double along = offset + pitch * (double)placed;
        points[placed] = upright ? (Point){place.middle.x, place.middle.y + along}
                                 : (Point){place.middle.x + along, place.middle.y};
        draw_edge(patch, place.hub, points[placed], ROLE_FAINT);
        bits[placed++] = set.bits[i];
    }
    for (size_t i = 0; i < placed; i++)
        draw_bit(patch, place, points[i], bits[i], named, role);
}

/* On the left or right edge, centred `down` of the way down, and as tall as that allows. */
static Place place_beside(const Patch *patch, Rect area, Side side, double down, double reach)
{
    int margin = patch->discovery != NULL ? NAME_WIDTH : 0;
    Point middle = at(rect_inset(area, margin, 0), side == SIDE_RIGHT, down);
    double room = 2 * fmin(middle.y - area.y, area.y + area.height - middle.y) + 1;
    double inward = round(reach * area.width) * (side == SIDE_RIGHT ? -1 : 1);
    return (Place){side,
                   middle,
                   {middle.x + inward, middle.y},
                   fmin(room, fmax(0.6 * area.height, MIN(area.height, 7))),
                   false};
}

/* On the top or bottom edge. `across` and `share` are fractions of the width. */
static Place place_along(Rect area, Side side, double across, double share)
{
    bool bottom = side == SIDE_BOTTOM;
    bool stacked = area.height >= TALL;
    return (Place){side, at(rect_inset(area, 0, stacked), across, bottom),
                   at(area, across, bottom ? 0.73 : 0.27), share * area.width, stacked};
}

/* Left, right and bottom; then top and bottom by turns, sharing those edges. */
static Place place_arm(const Patch *patch, Rect area, size_t index, size_t count, size_t weight)
{
    if (index < 2) {
        double raised = fmax(0.2, floor(((double)weight - 1) / 2) / MAX(area.height - 1, 1));
        return place_beside(patch, area, (Side)index, count == 3 ? fmin(raised, 0.5) : 0.5, 0.14);
    }
    size_t sharers = index % 2 == 0 ? (count - 1) / 2 : (count - 2) / 2;
    size_t slot = (index - 2) / 2;
    double share = (sharers == 1 ? 0.7 : 0.8) / (double)sharers;
    return place_along(area, index % 2 == 0 ? SIDE_BOTTOM : SIDE_TOP,
                       0.5 + share * ((double)slot - (double)(sharers - 1) / 2), share);
}

/* Shapes stay pleasant in a large area. */
static Rect stage_in(Rect area)
{
    int width = MIN(area.width, MAX(60, 4 * area.height));
    return rect_inset(area, (area.width - width) / 2, area.height / 18);
}

static Point between(Point a, Point b)
{
    return (Point){floor((a.x + b.x) / 2) + 0.5, floor((a.y + b.y) / 2) + 0.5};
}

static void draw_long_check(const Patch *patch, Point point, size_t a, size_t b)
{
    g_autofree char *name = g_strdup_printf("%s+%s", patch_set_name(a), patch_set_name(b));
    bool leftward = a == 0 && b == 2;
    canvas_clear(patch->canvas, (Rect){(int)point.x - (leftward ? 5 : 1), (int)point.y, 7, 1});
    canvas_mark(patch->canvas, point, MARK_SQUARE, ROLE_STRONG);
    point.x += leftward ? -1.5 : 1.5;
    canvas_label(patch->canvas, point, leftward ? ALIGN_RIGHT : ALIGN_LEFT, ROLE_STRONG, name);
}

void patch_draw_shadow(const Patch *patch, Rect area, const Set *sets, size_t count)
{
    area = stage_in(area);
    Point hubs[MAX_SHADOW];
    for (size_t i = 0; i < count; i++) {
        Place place = place_arm(patch, area, i, count, sets[i].weight);
        draw_fan(patch, place, sets[i], BIT_NONE, patch_set_role(i));
        hubs[i] = place.hub;
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t j = i + 1; j < count; j++) {
            draw_edge(patch, hubs[i], hubs[j], ROLE_TEXT);
            draw_long_check(patch, between(hubs[i], hubs[j]), i, j);
        }
    }
    for (size_t i = 0; i < count; i++) {
        g_autofree char *name = g_strdup_printf("(%s)", patch_set_name(i));
        canvas_clear(patch->canvas, (Rect){(int)hubs[i].x - 1, (int)hubs[i].y, 3, 1});
        canvas_label(patch->canvas, hubs[i], ALIGN_CENTRE, patch_set_role(i), name);
    }
}

static void draw_arm(const Patch *patch, Place place, Point centre, Bit bit, const Arm *arm)
{
    draw_edge(patch, centre, place.hub, ROLE_LATENT);
    draw_fan(patch, place, arm->bits, bit, arm->role);
    bool upright = place.side == SIDE_LEFT || place.side == SIDE_RIGHT;
    canvas_mark(patch->canvas, place.hub, arm->mark, arm->role);
    if (!upright && arm->label != NULL) {
        double y = place.hub.y + (place.side == SIDE_TOP ? 1 : -1);
        canvas_label(patch->canvas, (Point){place.hub.x + 1.5, y}, ALIGN_LEFT, arm->role,
                     arm->label);
    }
    if (upright && arm->label != NULL) {
        bool left = place.side == SIDE_LEFT;
        canvas_label(patch->canvas, (Point){place.hub.x + (left ? -0.5 : 0.5), place.hub.y - 1},
                     left ? ALIGN_LEFT : ALIGN_RIGHT, arm->role, arm->label);
    }
}

void patch_draw_star(const Patch *patch, Rect area, Bit centre, const Arm *arms, size_t count)
{
    area = stage_in(area);
    Point middle = at(area, 0.5, count == 3 ? 0.46 : 0.5);
    for (size_t i = 0; i < count; i++) {
        size_t weight = arms[i].bits.weight - set_has(arms[i].bits, centre);
        Arm arm = arms[i];
        if (count > 4 && area.height < 2 * TALL)
            arm.label = NULL; /* they would collide */
        draw_arm(patch, place_arm(patch, area, i, count, weight), middle, centre, &arm);
    }
    draw_hollow(patch, middle, patch->discovery != NULL ? name_of(patch, centre).text : "h");
}

/* The index of the shadow's first set that holds a latent, which is then its last bit; or p. */
static size_t leaning_set(const Latents *found, size_t latent)
{
    size_t index = 0;
    while (index < found->rule.p &&
           latents_shadow(found, latent, index).bits[found->rule.m - 2] < found->visible)
        index++;
    return index;
}

size_t patch_first_revealed(const Discovery *discovery)
{
    for (size_t latent = 0; latent < discovery->found->count; latent++) {
        if (leaning_set(discovery->found, latent) < discovery->found->rule.p)
            return latent;
    }
    return SIZE_UNKNOWN;
}

/* The latent's shadow but for set `except`, on its own half of the area. */
static void draw_half(const Patch *patch, Rect area, Side side, size_t latent, size_t except,
                      Point centre)
{
    const Latents *found = patch->discovery->found;
    double across = side == SIDE_LEFT ? 0.26 : 0.74;
    const Place places[] = {place_beside(patch, area, side, 0.5, 0.09),
                            place_along(area, SIDE_TOP, across, 0.42),
                            place_along(area, SIDE_BOTTOM, across - 0.03, 0.38)};
    const Place *place = places;
    for (size_t i = 0; i < found->rule.p; i++) {
        Arm arm = {latents_shadow(found, latent, i), ROLE_TEXT, MARK_SQUARE, NULL};
        if (i != except)
            draw_arm(patch, *place++, centre, BIT_NONE, &arm);
    }
}

void patch_draw_revealing(const Patch *patch, Rect area, size_t latent)
{
    const Latents *found = patch->discovery->found;
    area = stage_in(area);
    size_t index = leaning_set(found, latent);
    Set link = latents_shadow(found, latent, index);
    Bit earlier = link.bits[link.weight - 1];
    Point left = at(area, 0.32, 0.5);
    Point right = at(area, 0.68, 0.5);
    draw_half(patch, area, SIDE_LEFT, earlier - found->visible, SIZE_UNKNOWN, left);
    draw_half(patch, area, SIDE_RIGHT, latent, index, right);
    Place shared = place_along(area, SIDE_BOTTOM, 0.62, 0.36);
    shared.hub = at(area, 0.54, 0.62);
    draw_edge(patch, left, shared.hub, ROLE_LATENT);
    draw_arm(patch, shared, right, earlier, &(Arm){link, ROLE_ACCENT, MARK_SQUARE, NULL});
    draw_hollow(patch, left, name_of(patch, earlier).text);
    draw_hollow(patch, right, name_of(patch, (Bit)(found->visible + latent)).text);
}
