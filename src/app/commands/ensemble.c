/* The size of the ensemble. */
#include "app/commands/arguments.h"

static bool do_trials(Call *call, GError **error)
{
    size_t *trials = &call->scene->trials;
    if (call_says(call, "more"))
        *trials *= 2;
    else if (call_says(call, "fewer"))
        *trials = (*trials + 1) / 2;
    else if (!call_position(call, 1, MAX_SCENE_TRIALS, trials, error))
        return false;
    *trials = MIN(*trials, MAX_SCENE_TRIALS);
    return true;
}

/* clang-format off */
const CommandGroup commands_ensemble = {"Ensemble view", (const Command[]){
    {"trials", "N|more|fewer", "how many runs the ensemble holds", do_trials,
     .keys = {{",", "fewer", IN_VIEW(VIEW_ENSEMBLE), "trials"},
              {".", "more", IN_VIEW(VIEW_ENSEMBLE), "trials"}}},
    {0},
}};
/* clang-format on */
