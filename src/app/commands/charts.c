/* The cursor that reads exact values off the charts. */
#include "app/commands/arguments.h"

static bool do_cursor(Call *call, GError **error)
{
    Scene *scene = call->scene;
    const Facts *facts = snapshot_part(call->snapshot, PART_FACTS);
    size_t now = scene->P == SCENE_END && facts != NULL ? facts->P : scene->P;
    size_t at = scene->cursor != 0 ? MIN(scene->cursor, now) : now;
    if (call_says(call, "off"))
        at = 0;
    else if (call_says(call, "next"))
        at = at < now ? MIN(times_next(at), now) : 0;
    else if (call_says(call, "back"))
        at = at > 1 ? times_previous(MIN(at, MAX_PATTERNS)) : 1;
    else if (!call_position(call, 1, MAX_PATTERNS, &at, error))
        return false;
    scene->cursor = at == SCENE_END ? 0 : at;
    return true;
}

/* clang-format off */
const CommandGroup commands_charts = {"Learning view", (const Command[]){
    {"cursor", "P|next|back|off", "read the charts at an earlier P", do_cursor,
     .keys = {{",", "back", IN_VIEW(VIEW_LEARNING), "cursor"},
              {".", "next", IN_VIEW(VIEW_LEARNING), "cursor"}}},
    {0},
}};
/* clang-format on */
