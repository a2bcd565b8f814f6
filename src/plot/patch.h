/* Patches of the Tanner graph around a latent, in the manner of Figure 4: observed bits are filled,
 * latent ones hollow, and checks are squares. */
#pragma once

#include "app/run/discovery.h"
#include "plot/canvas.h"

typedef struct {
    Canvas *canvas;
    const Discovery *discovery; /* names the bits; if NULL they go unnamed */
    bool in_code;               /* bits are the true code's, not the learner's columns */
    bool heavy;                 /* for a projector */
} Patch;

/* The sets of a shadow are called A, B and C wherever they appear. */
const char *patch_set_name(size_t index);
Role patch_set_role(size_t index);

/* The long checks A + B, A + C and B + C, each joined to its two of the `count` sets. */
void patch_draw_shadow(const Patch *patch, Rect area, const Set *sets, size_t count);

/* One check of the bit in the middle of a star. */
typedef struct {
    Set bits; /* with or without that bit */
    Role role;
    Mark mark;
    const char *label; /* or NULL */
} Arm;

enum { MAX_ARMS = 10 };

/* A bit and its checks. The first three stand where patch_draw_shadow puts their sets. */
void patch_draw_star(const Patch *patch, Rect area, Bit centre, const Arm *arms, size_t count);

/* The first latent whose shadow holds an earlier one, or SIZE_UNKNOWN. */
size_t patch_first_revealed(const Discovery *discovery);

/* That latent, the earlier one, and the shadows of both. Bits are named where there is room. */
void patch_draw_revealing(const Patch *patch, Rect area, size_t latent);
