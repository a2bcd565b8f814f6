/* Ending cleanly when a signal or a lack of memory cuts a subcommand short. */
#pragma once

#include "core/base.h"

#include <stdio.h>

void interrupt_guard(void);

/* Names the unfinished file behind -o, or NULL. An interruption removes it, or else renames it to
 * `partial`. Both strings are borrowed. */
void interrupt_watch(const char *unfinished, const char *partial);

/* Writes and flushes all of `text` before any interruption takes effect. A second one does not
 * wait. False if the write failed. */
bool interrupt_write_whole(const GString *text, FILE *out);
