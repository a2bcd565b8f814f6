/* Arguments that the commands of several views share. */
#pragma once

#include "app/command.h"

static inline bool call_says(const Call *call, const char *word)
{
    return g_str_equal(call->argument, word);
}

/* For "next" or nothing, and for "back", moves `index` round a ring of `count`; an index outside
 * it moves to the nearer end. False for any other argument. */
bool call_turn(const Call *call, size_t count, size_t *index);

/* Reads a bit's name, or several with spaces or commas between them. */
bool call_bit(const Call *call, Bit *bit, GError **error);
bool call_bits(const Call *call, Selection *bits, GError **error);
