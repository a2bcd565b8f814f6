/* From argv to a subcommand and an Invocation, and back to help. */
#pragma once

#include "cli/cli.h"

/* Ends with NULL. */
extern const Subcommand *const subcommands[];

/* The options that are neither settings nor one subcommand's own. */
extern const Option common_options[];

/* `subcommand` is NULL for the visualizer. The invocation must be cleared even on failure. */
bool options_parse(int argc, char **argv, const Subcommand **subcommand, Invocation *call,
                   GError **error);
void invocation_clear(Invocation *call);

/* Parses into `settings` every setting that was given, but for those named in `skip`. */
bool options_apply(const Invocation *call, const char *const *skip, Settings *settings,
                   GError **error);

/* For one subcommand, or for the whole program if NULL. */
void help_print(const Subcommand *subcommand);
