/* Ready-made settings, for the form and the `scenario` command. */
#pragma once

typedef struct {
    const char *name;
    const char *help;
    const char *settings; /* name=value, space-separated, on top of the defaults */
} Scenario;

/* Ends with a NULL name. */
extern const Scenario scenarios[];
