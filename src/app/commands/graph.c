/* Walking the Tanner graph. */
#include "app/commands/arguments.h"
#include "app/walk.h"

static void centre_on(Scene *scene, Bit bit)
{
    scene->bit = bit;
    scene->neighbour = BIT_NONE;
    if (!set_has(selection_set(&scene->check), bit))
        scene->check.count = 0;
}

static bool do_bit(Call *call, GError **error)
{
    Bit bit = BIT_NONE;
    if (call_says(call, ""))
        return call_request(call, REQUEST_PROMPT, "bit ");
    if (!call_bit(call, &bit, error))
        return false;
    centre_on(call->scene, bit);
    return true;
}

static bool do_hops(Call *call, GError **error)
{
    size_t hops = 3 - call->scene->hops;
    if (!call_says(call, "") && !call_position(call, 1, 2, &hops, error))
        return false;
    call->scene->hops = (unsigned)MIN(hops, 2);
    return true;
}

/* The selected check's bits, but for the centre. */
static Selection neighbours(const Scene *scene)
{
    Selection others = {0};
    for (size_t i = 0; i < scene->check.count; i++) {
        if (scene->check.bits[i] != scene->bit)
            others.bits[others.count++] = scene->check.bits[i];
    }
    return others;
}

static void select_check(Scene *scene, const Selection *check)
{
    scene->check = *check;
    Selection others = neighbours(scene);
    scene->neighbour = others.count > 0 ? others.bits[0] : BIT_NONE;
}

/* The check that "next", "back" or "killed" stands for; or NULL. */
static const Check *check_named(const Call *call)
{
    const Around *around = snapshot_part(call->snapshot, PART_AROUND);
    if (around == NULL)
        return NULL;
    if (call_says(call, "killed"))
        return walk_killed(around);
    g_autoptr(GPtrArray) checks = walk_checks(around, around->centre);
    guint selected = checks->len;
    g_ptr_array_find(checks, walk_find(around, selection_set(&call->scene->check)), &selected);
    size_t index = selected;
    call_turn(call, checks->len, &index);
    return index < checks->len ? checks->pdata[index] : NULL;
}

static bool do_check(Call *call, GError **error)
{
    Selection bits = {0};
    bool killed = call_says(call, "killed");
    if (killed || call_turns(call)) {
        const Check *check = check_named(call);
        if (check == NULL)
            return fail(error, GROK_ERROR_INPUT, "%s",
                        killed ? "none of the few checks drawn here died in the last step; try "
                                 "another bit or an earlier P"
                               : "this bit has no check to select");
        bits = check->bits;
    } else if (!call_says(call, "none") && !call_bits(call, &bits, error)) {
        return false;
    }
    select_check(call->scene, &bits);
    return true;
}

static bool do_neighbour(Call *call, GError **error)
{
    Scene *scene = call->scene;
    Selection others = neighbours(scene);
    if (call_says(call, "none")) {
        scene->neighbour = BIT_NONE;
        return true;
    }
    if (others.count == 0)
        return fail(error, GROK_ERROR_INPUT, "select a check first, with ↑ or ↓");
    size_t index = 0;
    while (index < others.count && others.bits[index] != scene->neighbour)
        index++;
    if (call_turn(call, others.count, &index))
        scene->neighbour = others.bits[index];
    else if (!call_bit(call, &scene->neighbour, error))
        return false;
    return set_has(selection_set(&others), scene->neighbour) ||
           fail(error, GROK_ERROR_INPUT, "bit %s is not across the selected check", call->argument);
}

static bool do_walk(Call *call, GError **error)
{
    Scene *scene = call->scene;
    if ((!call_says(call, "") || scene->neighbour == BIT_NONE) && !do_neighbour(call, error))
        return false;
    Bit from = scene->bit;
    if (scene->neighbour != BIT_NONE)
        centre_on(scene, scene->neighbour);
    if (set_has(selection_set(&scene->check), from) && from != scene->bit)
        scene->neighbour = from;
    return true;
}

#define HERE IN_VIEW(VIEW_GRAPH)

/* clang-format off */
const CommandGroup commands_graph = {"Graph view", (const Command[]){
    {"check", "BITS|next|back|killed|none",
     "select a check, or any set of bits, to see its parity", do_check,
     .keys = {{"Up", "back", HERE, "check"}, {"Down", "next", HERE, "check"},
              {"k", "killed", HERE, NULL}},
     .consults = PART_AROUND},
    {"neighbour", "BIT|next|back|none", "select a bit of that check", do_neighbour,
     .keys = {{",", "back", HERE, "bit"}, {".", "next", HERE, "bit"}}},
    {"walk", "[BIT]", "move to the selected bit", do_walk,
     .keys = {{"Enter", NULL, HERE, "walk"}}},
    {"bit", "BIT", "put any bit in the centre", do_bit,
     .keys = {{"/", NULL, HERE | IN_VIEW(VIEW_OVERVIEW), NULL}}},
    {"hops", "[1|2]", "show one hop or two", do_hops,
     .keys = {{"h", NULL, HERE, "hops"}}},
    {0},
}};
/* clang-format on */
