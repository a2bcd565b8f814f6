/* From long checks to candidate latents. Two long checks that share exactly m-1 bits are A + B and
 * A + C (Eq. 25), which gives three sets with one parity. Sets linked in this way form a group. */
#pragma once

#include "core/job.h"
#include "core/problem.h"

/* Returns the groups, each a Sets in set_compare order: those with the most members first, then
 * those whose bits have the least total `degrees`, [problem->model.n]. The third sum B + C has to
 * survive in `problem` too. Fails with GROK_ERROR_REACH if more than `most` pairs of checks overlap
 * in that way. */
GPtrArray *groups_find(const Sets *long_checks, const Problem *problem, const size_t *degrees,
                       size_t most, const Job *job, GError **error);

/* Appends a group of two for each long check, cut in the middle. That is one 2-shadow of the many
 * which the check allows, and nothing tells the right one. */
bool groups_add_halves(GPtrArray *groups, const Sets *long_checks, GError **error);
