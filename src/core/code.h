/* A parity-check code: the rows of H (Eq. 9). Rows may be redundant or empty. */
#pragma once

#include "core/job.h"
#include "core/rng.h"
#include "core/sets.h"

typedef struct {
    size_t n;
    Sets *checks;
} Code;

/* Takes ownership of `checks`. */
Code *code_new(size_t n, Sets *checks);
void code_free(Code *code);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Code, code_free)

size_t code_largest_weight(const Code *code);

/* The length of the Tanner graph's shortest cycle, or 0 if it has none. */
bool code_girth(const Code *code, const Job *job, size_t *girth, GError **error);
