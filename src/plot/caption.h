/* What is happening, in plain words and with the run's own numbers. */
#pragma once

#include "io/number.h"
#include "plot/sight.h"

/* Appends a sentence, with a space before it unless it is the first. */
void caption_add(GString *caption, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The same for advice about keys and commands, which a picture goes without. */
void caption_add_hint(GString *caption, const Sight *sight, const char *hint);

/* That the run is too slow to follow, and what to do about it; nothing otherwise. */
void caption_add_wait(GString *caption, const Sight *sight);

/* What the last step did, where learning stands, and whatever is odd about the run. */
void caption_add_learning(GString *caption, const Sight *sight);

/* The set that the Graph view inspects: the selected one, or else a telling one of the centre's.
 * It has no bits if there is none. */
Set caption_inspected(const Sight *sight);

/* The example, from 1, since which the coupling has not survived; zero if it survives. */
size_t caption_killer(const Sight *sight, Set set);

/* How a set has fared on the examples. */
void caption_add_fate(GString *caption, const Sight *sight, Set set);

/* These need the descent. Its start: "an unseen codeword". Its end, for g_free: "fell into example
 * 7". And the story so far. */
const char *caption_start(const Sight *sight);
char *caption_verdict(const Sight *sight);
void caption_add_descent(GString *caption, const Sight *sight);
