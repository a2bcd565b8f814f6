/* Says where a descent ended. The first Verdict that applies is the one given. */
#pragma once

#include "core/descent.h"
#include "core/distances.h"

/* Fills in the verdict, examples, negated and violated. `distances` are from the descent's end. */
bool verdict_reach(Descent *descent, LandscapeSource source, const Distances *distances,
                   const Sets *checks, GError **error);
