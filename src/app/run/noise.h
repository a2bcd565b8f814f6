/* What to tell a user whose examples are noisy. */
#pragma once

#include "app/settings.h"

/* Whether the noise drags true checks of this weight down to the threshold. */
bool noise_cuts(Fraction a, unsigned weight, double noise);

/* Fails if the threshold was left to the program, and none would work. */
bool noise_bearable(Model model, const Settings *settings, GError **error);

/* That the threshold was picked for the noise, or that the user's own is too high for it and why;
 * NULL if there is nothing to say. For g_free. */
char *noise_advice(Model model, const Settings *settings);
