/* Looking things up in the neighbourhood of a bit. */
#pragma once

#include "app/snapshot.h"

/* The checks that were reached through `via`, as borrowed `const Check *`. */
GPtrArray *walk_checks(const Around *around, Bit via);

/* The check with these bits; NULL if there is none, or no neighbourhood. */
const Check *walk_find(const Around *around, Set set);

/* The first of the centre's checks that died in the last step; or NULL. */
const Check *walk_killed(const Around *around);
