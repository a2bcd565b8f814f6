/* A snapshot as the user may see it. Panels ask here for anything that rests on the true code, so
 * that blind mode looks just like a run whose code is not known. */
#pragma once

#include "app/snapshot.h"
#include "plot/canvas.h"

/* What is being drawn, and on what. */
typedef struct {
    Canvas *canvas;
    const Scene *scene;
    const Snapshot *snapshot;
    const Facts *facts; /* never NULL */
} Sight;

/* Whether there is a keyboard to give advice about, as there is not in an exported picture. */
bool sight_interactive(const Sight *sight);

/* Whether the true code is known and may be shown. */
bool sight_knows(const Sight *sight);

/* Whether there are words to measure accuracy on: codewords, or held-out patterns. */
bool sight_tests(const Sight *sight);

/* The true k, or SIZE_UNKNOWN. */
size_t sight_k(const Sight *sight);
Kind sight_kind(const Sight *sight, Kind kind);
Row sight_row(const Sight *sight, const Row *row);

/* The last row of the curve that is neither past `P` nor past the time cursor. False if there is
 * none yet. */
bool sight_row_at(const Sight *sight, size_t P, Row *row);
bool sight_now(const Sight *sight, Row *row);

/* The row under the charts' cursor; the present one if there is no cursor. */
bool sight_reading(const Sight *sight, Row *row);

/* The recorded descent, which has to be there, and how many of its flips are shown. */
const Descent *sight_descent(const Sight *sight);
size_t sight_step(const Sight *sight);

/* Whether the bit is one that latent discovery added. */
bool sight_is_latent(const Sight *sight, Bit bit);
