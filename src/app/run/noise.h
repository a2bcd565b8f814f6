/* What to tell a user whose examples are noisy. */
#pragma once

#include "app/settings.h"

/* That the threshold was picked for the noise, or that the user's own is too high for it and why;
 * NULL if there is nothing to say. For g_free. */
char *noise_advice(Model model, const Settings *settings);
