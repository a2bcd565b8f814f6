/* The named values of a run, which fill a lesson's prose and settle its claims. A name may end in
 * @P or @end, for the value after that many examples. */
#pragma once

#include "app/lessons/lab.h"

/* Appends a line of prose with each {name} replaced by its value, and {{name}} by {name}. */
bool values_fill(Lab *lab, const char *line, GString *out, GError **error);

/* Fails, giving the values, unless a claim such as "junk < 100" or "phase = grokking" holds. */
bool values_expect(Lab *lab, const char *claim, GError **error);
