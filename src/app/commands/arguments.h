/* For the commands' handlers: reading the argument, looking at the run, and answering. */
#pragma once

#include "app/command.h"

static inline bool call_says(const Call *call, const char *word)
{
    return g_str_equal(call->argument, word);
}

/* Reads "on", "off" or nothing, which toggles. */
bool call_switch(const Call *call, bool *value, GError **error);

/* Reads "N", "+N", "-N" (from *value) or "end", and keeps the result within
 * least .. most. A plain N outside that range is an error; "end" gives SCENE_END. */
bool call_position(const Call *call, size_t least, size_t most, size_t *value, GError **error);

/* Makes a request with a copy of `text`, NULL if that is empty. Returns true. */
bool call_request(Call *call, Request request, const char *text);

/* The run's facts, or an error if they are not there yet. */
const Facts *call_facts(const Call *call, GError **error);
/* A part that is ready for this very scene, or NULL. */
const void *call_part(const Call *call, PartId part);

/* Whether the argument is "next", "back" or nothing. */
bool call_turns(const Call *call);
/* For "next" or nothing, and for "back", moves `index` round a ring of `count`; an index outside
 * it moves to the nearer end. False for any other argument. */
bool call_turn(const Call *call, size_t count, size_t *index);

/* Reads a bit's name, or several with spaces or commas between them. */
bool call_bit(const Call *call, Bit *bit, GError **error);
bool call_bits(const Call *call, Selection *bits, GError **error);
