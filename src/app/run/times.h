/* The values of P that follow each other when stepping: every one to 100, then geometrically. */
#pragma once

#include "core/problem.h"

/* A run of this many examples wants a logarithmic time axis. */
enum { TIMES_LONG_RUN = 1000 };

size_t times_next(size_t P);
size_t times_previous(size_t P);

/* Those from 1 up to `last`, and `last` itself, as a GArray of size_t. */
GArray *times_until(size_t last);

/* A little past where the last junk is expected to die. */
size_t times_expected(Model model);

/* At most `most` values up to `last`, evenly spread along its time axis. */
GArray *times_spread(size_t last, size_t most);
