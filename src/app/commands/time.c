/* Moving the time cursor. */
#include "app/commands/arguments.h"
#include "app/playback.h"

static bool do_play(Call *call, GError **error)
{
    Scene *scene = call->scene;
    if (!call_switch(call, &scene->playing, error))
        return false;
    if (scene->playing && playback_over(scene, call->snapshot)) {
        if (scene->view == VIEW_LATENT)
            scene->move = 0;
        else
            scene->P = 1;
    }
    return true;
}

static bool do_goto(Call *call, GError **error)
{
    Scene *scene = call->scene;
    const Facts *facts = snapshot_part(call->snapshot, PART_FACTS);
    size_t most = facts != NULL ? facts->most : MAX_PATTERNS;
    if (call_says(call, ""))
        return call_request(call, REQUEST_PROMPT, "goto ");
    scene->playing = false;
    call->retimed = true;
    if (call_says(call, "next"))
        scene->P = MIN(times_next(scene->P), most);
    else if (call_says(call, "back"))
        scene->P = times_previous(scene->P);
    else
        return call_position(call, 1, most, &scene->P, error);
    return true;
}

static bool do_speed(Call *call, GError **error)
{
    size_t level = call->scene->speed + 1;
    if (!call_position(call, 1, SPEEDS, &level, error))
        return false;
    call->scene->speed = (unsigned)MIN(level, SPEEDS) - 1;
    return true;
}

static bool do_restart(Call *call, GError **error G_GNUC_UNUSED)
{
    Scene *scene = call->scene;
    scene->P = 1;
    call->retimed = true;
    scene->cursor = scene->move = 0;
    scene->playing = false;
    return true;
}

static bool do_reseed(Call *call, GError **error)
{
    Settings *settings = &call->scene->settings;
    settings->seed = (settings->seed + 1) % SETTING_AUTO;
    settings->typed = NULL;
    bool keep_time = call->scene->view == VIEW_LATENT;
    return keep_time || do_restart(call, error);
}

/* clang-format off */
const CommandGroup commands_time = {"Time", (const Command[]){
    {"play", "[on|off]", "play or pause", do_play, .keys = {{"Space", NULL, IN_ANY_VIEW, "play"}},
     .consults = PART_CURVE},
    {"goto", "P|next|back|end", "show one more example, one fewer, or go to any P", do_goto,
     .keys = {{"Left", "back", IN_ANY_VIEW, "step"}, {"Right", "next", IN_ANY_VIEW, "step"},
              {"Home", "1", IN_ANY_VIEW, NULL}, {"End", "end", IN_ANY_VIEW, NULL},
              {"g", NULL, IN_ANY_VIEW, NULL}, {"WheelUp", "back", IN_ANY_VIEW, NULL},
              {"WheelDown", "next", IN_ANY_VIEW, NULL}}},
    {"speed", "1..7|+1|-1", "play faster or slower", do_speed,
     .keys = {{"+", "+1", IN_ANY_VIEW, NULL}, {"=", "+1", IN_ANY_VIEW, NULL},
              {"-", "-1", IN_ANY_VIEW, NULL}}},
    {"restart", NULL, "start the same run again", do_restart,
     .keys = {{"r", NULL, IN_ANY_VIEW, NULL}}},
    {"reseed", NULL, "start a new run with the next seed", do_reseed,
     .keys = {{"R", NULL, IN_ANY_VIEW, NULL}}},
    {0},
}};
/* clang-format on */
