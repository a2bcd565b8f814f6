/* The tables of the Latent view. All need the discovery to be there. */
#pragma once

#include "plot/story.h"

/* The top left corner of the examples, and beside it the newest of the first `latents` latents. */
void listing_examples(const Sight *sight, Rect area, size_t latents);

/* As many as fit of `checks`, which stand for `total` in all, an equation a row. The sets of the
 * shadow of `latent` are picked out, if there is such a latent. */
void listing_checks(const Sight *sight, Rect area, const Sets *checks, size_t total, size_t latent);

/* Cuts a bar chart off the bottom of `area`: how many visible bits lie in how many of `checks`. */
void listing_degrees(const Sight *sight, Rect *area, const Sets *checks);
