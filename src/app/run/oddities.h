/* What a user should hear about a file of patterns before trusting what is learned from it. */
#pragma once

#include "core/code.h"
#include "core/patterns.h"

/* Each adds sentences to `notes` if there is something to say. */
void oddities_of_columns(const Patterns *patterns, const Sets *visible, GPtrArray *notes);
void oddities_against_code(const Patterns *patterns, const Code *code, GPtrArray *notes);
