/* Latent discovery as the user may see it, for the Latent view's panels and caption. */
#pragma once

#include "app/run/discovery.h"
#include "plot/panel.h"

extern const Panel panel_offer, panel_story, panel_column, panel_rounds, panel_tally, panel_bound;

/* The latest discovery, or NULL; the rest of these need there to be one. */
const Discovery *story_discovery(const Sight *sight);
Move story_move(const Sight *sight);

/* Whether the move is about one latent, move.latent. */
static inline bool story_holds_latent(Move move)
{
    return move.kind >= MOVE_SHADOW && move.kind <= MOVE_RELEARN;
}

/* Whether the truth is known, and the user has asked to see it. */
bool story_revealed(const Sight *sight);

/* The index in source->hidden of the bit being explained, or SIZE_UNKNOWN. */
size_t story_inspected(const Sight *sight);

/* The learned checks that hold this latent and no later one; for SIZE_UNKNOWN, those that hold
 * none. The caller frees them. */
Sets *story_checks(const Discovery *discovery, size_t latent);

/* How many latents the pass found. */
size_t story_harvest(const Discovery *discovery, size_t pass);

/* The long checks that chance alone is expected to leave after P examples. */
double story_junk(const Discovery *discovery, size_t P);

/* The caption, for g_free. */
char *story_caption(const Sight *sight);
