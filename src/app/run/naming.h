/* What users call a run's bits: visible ones keep their numbers, and latents are h1, h2, ... */
#pragma once

#include "app/run/source.h"

typedef struct {
    const Source *source;
    size_t latents; /* columns after the visible ones */
} Naming;

typedef struct {
    char text[16];
} BitName;

BitName naming_bit(Naming naming, Bit bit);

/* The names with spaces between them, for g_free. */
char *naming_set(Naming naming, Set set);

/* The bit of that name, or BIT_NONE. */
Bit naming_find(Naming naming, const char *name);
