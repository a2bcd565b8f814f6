/* The sequence of examples that a run is shown. */
#pragma once

#include "app/run/source.h"

/* The first `count`, over the visible bits, after noise and with any typed examples in place.
 * Trial 1 takes a file's training patterns in order, and other trials shuffle them. Asking for
 * more leaves the earlier ones as they were. */
Patterns *training_examples(const Source *source, const Settings *settings, RngKey key,
                            size_t count, GError **error);

/* Reads a word of n bits as a person types it: 0 and 1, with any spaces or commas. */
bool training_parse_word(const char *text, size_t n, uint8_t *word, GError **error);
