/* The signals that concern a program which has taken over a terminal. They belong to the whole
 * process, so there is one watch at a time. */
#pragma once

#include "core/base.h"

/* From now on a resize, a suspension or a request to end is queued. A crash, an exit or a second
 * request to end, writes `farewell` to the terminal and puts its present modes back before it goes
 * ahead. Signals that were being ignored still are. */
bool signals_watch(int terminal, const char *farewell, GError **error);
void signals_unwatch(void);

/* Readable while a signal is queued. */
int signals_descriptor(void);

/* The next queued signal, or 0. */
int signals_next(void);

/* Stops the process as Ctrl-Z would have, and returns when it is continued. */
void signals_suspend(void);
