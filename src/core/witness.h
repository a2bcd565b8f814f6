/* The end of learning for a<1, where junk comes and goes. One surviving junk coupling is witness
 * that a P is not clean, so it is enough to follow some and search again when all are dead. */
#pragma once

#include "core/truth.h"

/* As scorer_first_clean, but fails with GROK_ERROR_REACH if the search is out of reach. */
bool witness_first_clean(const Truth *truth, const Problem *problem, size_t limit, size_t *P,
                         const Job *job, GError **error);
