/* Stepping through latent discovery, and looking at the truth behind it. */
#include "app/commands/arguments.h"
#include "app/parse.h"
#include "app/run/discovery.h"

/* The last move is kept as SCENE_END, so that the outcome stays on show while P changes. */
static bool do_move(Call *call, GError **error)
{
    Scene *scene = call->scene;
    const Discovery *discovery = call_part(call, PART_LATENT);
    size_t last = discovery != NULL ? discovery->move_count - 1 : G_MAXINT;
    size_t move = MIN(scene->move, last);
    if (!call_position(call, 0, G_MAXINT, &move, error))
        return false;
    scene->move = move >= last ? SCENE_END : move;
    scene->inspected = BIT_NONE;
    scene->playing = false;
    if (scene->move == SCENE_END && settings_may_hide(&scene->settings))
        scene->completed = scene->P;
    return true;
}

static bool do_discover(Call *call, GError **error)
{
    Scene *scene = call->scene;
    bool offered = !settings_may_hide(&scene->settings);
    if (offered && !command_run(call, "scenario latent", error))
        return false;
    const Discovery *discovery = offered ? NULL : call_part(call, PART_LATENT);
    const Facts *facts = snapshot_part(call->snapshot, PART_FACTS);
    bool starved = discovery != NULL && discovery->found->stop == STOP_FEW &&
                   scene->P < MIN(discovery->bound, facts->most);
    if (!offered && !starved)
        return command_run(call, "move +1", error);
    scene->view = VIEW_LATENT;
    scene->P = SCENE_END;
    scene->move = scene->completed = 0;
    scene->revealed = false;
    scene->inspected = BIT_NONE;
    return true;
}

static bool do_reveal(Call *call, GError **error)
{
    Scene *scene = call->scene;
    if (!call_switch(call, &scene->revealed, error))
        return false;
    if (!scene->revealed)
        scene->inspected = BIT_NONE;
    return true;
}

static bool inspect_next(Call *call, GError **error)
{
    const Facts *facts = call_facts(call, error);
    if (facts == NULL)
        return false;
    const Source *source = facts->source;
    size_t count = source_hidden_count(source);
    if (count == 0 || source->full == NULL)
        return fail(error, GROK_ERROR_INPUT,
                    "no hidden bit is known: that takes a code and --hide");
    size_t index = 0;
    while (index < count && source->hidden[index] != call->scene->inspected)
        index++;
    call_turn(call, count, &index);
    call->scene->inspected = source->hidden[index];
    return true;
}

/* A script may name a bit of a run that is still being prepared, which is then taken on trust. */
static bool inspect_number(Call *call, GError **error)
{
    uint64_t number = 0;
    if (!parse_whole(call->argument, 1, MAX_BITS, &number, error))
        return false;
    call->scene->inspected = (Bit)(number - 1);
    const Discovery *discovery = call_part(call, PART_LATENT);
    return discovery == NULL ||
           discovery_hidden_index(discovery, call->scene->inspected) != SIZE_UNKNOWN ||
           fail(error, GROK_ERROR_INPUT, "bit %s is not known to be hidden", call->argument);
}

static bool do_inspect(Call *call, GError **error)
{
    if (call_says(call, "none")) {
        call->scene->inspected = BIT_NONE;
        return true;
    }
    if (call->scene->blind)
        return fail(error, GROK_ERROR_INPUT, "blind mode hides the truth; b ends it");
    call->scene->revealed = true;
    return call_turns(call) ? inspect_next(call, error) : inspect_number(call, error);
}

static bool do_complete(Call *call, GError **error)
{
    Scene *scene = call->scene;
    bool on = scene->completed != 0;
    if (!call_switch(call, &on, error))
        return false;
    if (on && !settings_may_hide(&scene->settings))
        return fail(error, GROK_ERROR_INPUT, "no bit is hidden, so there are no latents to add");
    scene->completed = on ? scene->P : 0;
    return call_request(
        call, REQUEST_NOTICE,
        on ? "Views 1 to 4 now run with the latents found at this P, if there are any."
           : "Views 1 to 4 now run on the visible bits alone.");
}

#define HERE IN_VIEW(VIEW_LATENT)

/* clang-format off */
const CommandGroup commands_latent = {"Latent view", (const Command[]){
    {"discover", NULL, "take the ready example, or enough examples, or else the next move",
     do_discover, .keys = {{"Enter", NULL, HERE, NULL}},
     .consults = PART_LATENT},
    {"move", "N|+N|-N|end", "show latent discovery after this many moves", do_move,
     .keys = {{",", "-1", HERE, "move"}, {".", "+1", HERE, "move"}, {"<", "0", HERE, NULL},
              {">", "end", HERE, NULL}},
     .consults = PART_LATENT},
    {"reveal", "[on|off]", "show which bits are really hidden", do_reveal,
     .keys = {{"v", NULL, HERE, "truth"}}},
    {"inspect", "BIT|next|back|none", "explain why a hidden bit was or was not found", do_inspect,
     .keys = {{"Up", "back", HERE, NULL}, {"Down", "next", HERE, NULL}},
     .consults = PART_LATENT},
    {"complete", "[on|off]", "run the other views with the latents found at this P",
     do_complete, .keys = {{"C", NULL, HERE, NULL}}},
    {0},
}};
/* clang-format on */
