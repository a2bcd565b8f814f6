/* The size of the ensemble. */
#include "app/commands/arguments.h"

static bool run_trials(Call *call, GError **error)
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

static const Command commands[] = {
    {"trials",
     "N|more|fewer",
     "how many runs the ensemble holds",
     run_trials,
     {{",", "fewer", IN_VIEW(VIEW_ENSEMBLE), "trials"},
      {".", "more", IN_VIEW(VIEW_ENSEMBLE), "trials"}},
     NULL},
    {0},
};

const CommandGroup commands_ensemble = {"Ensemble view", commands};
