/* Without the true code: what the survivors say, set against what chance would leave. */
#pragma once

#include "core/problem.h"

typedef enum {
    STRUCTURE_UNDECIDED, /* chance still leaves too many to tell */
    STRUCTURE_NONE,
    STRUCTURE_FOUND,
} Structure;

Structure structure_judge(Model model, size_t P, Count couplings);

/* That verdict as a sentence with its numbers, for g_free. */
char *structure_verdict(Model model, size_t P, Count couplings);
