/* Ready-made settings, for the form and the `scenario` command. */
#pragma once

#include "app/settings.h"

typedef struct {
    const char *name;
    const char *help;     /* a few words that can stand alone, a colon, and the rest */
    const char *settings; /* name=value, space-separated, on top of the defaults */
} Scenario;

/* Ends with a NULL name. */
extern const Scenario scenarios[];

/* Changes one setting, and whatever would no longer fit: the length gives way to a new code, and
 * typed examples to a new source. */
bool scenario_set(Settings *settings, const char *name, const char *value, GError **error);

/* The same for each NAME=VALUE of `text`, quoted as in a shell. */
bool scenario_apply(Settings *settings, const char *text, GError **error);
