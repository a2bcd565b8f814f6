/* Playing a descent, and choosing where it starts. */
#include "app/commands/arguments.h"

/* The number of flips, or SCENE_END while that is not known. */
static size_t flips_of(const Call *call)
{
    const Fall *fall = call_part(call, PART_DESCENT);
    return fall != NULL ? fall->descent->flips : SCENE_END;
}

static bool do_descend(Call *call, GError **error)
{
    Scene *scene = call->scene;
    if (!call_switch(call, &scene->descending, error))
        return false;
    if (scene->descending && scene->step >= flips_of(call))
        scene->step = 0;
    return true;
}

static bool do_step(Call *call, GError **error)
{
    Scene *scene = call->scene;
    size_t flips = flips_of(call), step = MIN(scene->step, flips);
    if (!call_position(call, 0, SCENE_END - 1, &step, error))
        return false;
    scene->step = step >= MIN(flips, G_MAXINT) && step > 0 ? SCENE_END : step;
    scene->descending = false;
    return true;
}

/* A probe that is asked for by name leaves the step alone, so that a script can set both. */
static void use_new_probe(Call *call)
{
    Scene *scene = call->scene;
    scene->edits.count = 0;
    if (call_says(call, "")) {
        scene->step = 0;
        scene->descending = true;
    }
}

static bool do_probe(Call *call, GError **error)
{
    size_t number = call->scene->probe + 1;
    if (call_says(call, ""))
        number++;
    else if (!call_position(call, 1, MAX_PROBES, &number, error))
        return false;
    call->scene->probe = MIN(number, MAX_PROBES) - 1;
    use_new_probe(call);
    return true;
}

static bool do_start(Call *call, GError **error)
{
    static const char *const starts[] = {"unseen", "seen", "random"};
    Settings *settings = &call->scene->settings;
    const char *now = settings->start != NULL ? settings->start : starts[0];
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        const char *before = starts[(i + G_N_ELEMENTS(starts) - 1) % G_N_ELEMENTS(starts)];
        if (call_says(call, starts[i]) || (call_says(call, "") && g_str_equal(now, before))) {
            use_new_probe(call);
            return settings_set(settings, "start", starts[i], error);
        }
    }
    if (call_says(call, ""))
        return settings_set(settings, "start", starts[0], error);
    return fail(error, GROK_ERROR_INPUT, "start from an unseen, seen or random word, not '%s'",
                call->argument);
}

static bool do_spin(Call *call, GError **error)
{
    Scene *scene = call->scene;
    const Facts *facts = snapshot_part(call->snapshot, PART_FACTS);
    size_t spin = scene->spin;
    if (call_says(call, ""))
        return call_request(call, REQUEST_PROMPT, "spin ");
    if (call_says(call, "none"))
        scene->spin = BIT_NONE;
    else if (facts != NULL && call_turn(call, facts->model.n, &spin))
        scene->spin = (Bit)spin;
    else
        return call_bit(call, &scene->spin, error);
    return true;
}

static bool do_flip(Call *call, GError **error)
{
    Scene *scene = call->scene;
    Selection bits = {1, {scene->spin != BIT_NONE ? scene->spin : 0}};
    if (call_says(call, "none"))
        bits = scene->edits;
    else if (!call_says(call, "") && !call_bits(call, &bits, error))
        return false;
    Bit room[2 * MAX_EDITS];
    Set edits = set_sum(selection_set(&scene->edits), selection_set(&bits), room);
    if (edits.weight > MAX_EDITS)
        return fail(error, GROK_ERROR_INPUT,
                    "at most %d bits can be flipped by hand; ':set flip 20%%' flips more",
                    MAX_EDITS);
    for (size_t i = 0; i < edits.weight; i++)
        scene->edits.bits[i] = edits.bits[i];
    scene->edits.count = edits.weight;
    if (bits.count == 1)
        scene->spin = bits.bits[0];
    scene->step = 0;
    scene->descending = false;
    return true;
}

#define HERE IN_VIEW(VIEW_DESCENT)
#define ALSO (HERE | IN_VIEW(VIEW_OVERVIEW))

/* clang-format off */
const CommandGroup commands_descent = {"Descent view", (const Command[]){
    {"descend", "[on|off]", "play, pause or replay the descent", do_descend,
     .keys = {{"d", NULL, ALSO, "descend"}},
     .consults = PART_DESCENT},
    {"step", "N|+N|-N|end", "show the descent after this many flips", do_step,
     .keys = {{",", "-1", HERE, "flip"}, {".", "+1", HERE, "flip"}, {"<", "0", HERE, NULL},
              {">", "end", HERE, NULL}},
     .consults = PART_DESCENT},
    {"probe", "[N]", "draw a new probe", do_probe,
     .keys = {{"n", NULL, ALSO, NULL}}},
    {"start", "[unseen|seen|random]", "start from another kind of word", do_start,
     .keys = {{"u", NULL, ALSO, NULL}}},
    {"spin", "BIT|next|back|none", "move the cursor among the probe's bits", do_spin,
     .keys = {{"Up", "back", HERE, NULL}, {"Down", "next", HERE, NULL}, {"/", NULL, HERE, NULL}}},
    {"flip", "[BITS|none]", "flip the probe's bit at that cursor by hand", do_flip,
     .keys = {{"f", NULL, HERE, "damage"}, {"F", "none", HERE, NULL}}},
    {0},
}};
/* clang-format on */
