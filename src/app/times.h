/* The values of P that follow each other when stepping: every one to 100, then geometrically. */
#pragma once

#include "core/base.h"

size_t times_next(size_t P);
size_t times_previous(size_t P);

/* Those from 1 up to `last`, and `last` itself, as a GArray of size_t. */
GArray *times_until(size_t last);
