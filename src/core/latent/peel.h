/* The peeling rule, which says what shadows can reveal of a known set of checks: each round
 * reveals every hidden bit that has p checks of weight m with no other unknown bit, meeting
 * pairwise only in it. */
#pragma once

#include "core/code.h"
#include "core/latent/shadow.h"

/* What peeling makes of one hidden bit. The counts narrow down from `checks` to `apart`, and are
 * taken in the round that reveals the bit, or else after the last round. */
typedef struct {
    unsigned round; /* from 1; 0 if it is never revealed */
    size_t checks;  /* that hold it */
    size_t full;    /* of those, the ones of weight m */
    size_t clear;   /* of those, the ones with no other unknown bit */
    unsigned apart; /* the most of those that meet pairwise only in it, up to p */
    Bit blocker;    /* an unknown bit that shares one of its full checks, or BIT_NONE */
} Peeled;

/* Returns [count] verdicts for g_free, one for each of the distinct bits in `hidden`. */
Peeled *peel(const Code *code, const Bit *hidden, size_t count, ShadowRule rule, GError **error);
