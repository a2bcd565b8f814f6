/* Opening the visualizer from the command line. */
#pragma once

#include "cli/cli.h"

/* Without a `command` to run first, the operand is a saved scene, which options override. */
bool visualize(const Invocation *call, const char *command, GError **error);
