/* Picks out patterns by number. */
#pragma once

#include "core/patterns.h"

/* New patterns whose i-th is pattern which[i]. */
Patterns *selection_of(const Patterns *patterns, const size_t *which, size_t count, GError **error);
