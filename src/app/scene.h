/* Everything that decides what is on the screen, as a plain value. Commands edit it; the worker
 * turns it into a Snapshot; saving it saves the screen. */
#pragma once

#include "app/settings.h"

typedef enum {
    VIEW_OVERVIEW,
    VIEW_LEARNING,
    VIEW_GRAPH,
    VIEW_DESCENT,
    VIEW_LATENT,
    VIEW_ENSEMBLE,
    VIEWS,
} View;

/* As a P or a step: the last one, whichever that turns out to be. */
#define SCENE_END SIZE_MAX

enum { MAX_PINS = 3, MAX_EDITS = 64, SPEEDS = 7, MAX_SCENE_TRIALS = 10000 };

/* An earlier run, whose curves up to P are drawn for comparison. */
typedef struct {
    Settings settings;
    size_t P;
} Pin;

bool pin_same(const Pin *a, const Pin *b);

/* A few bits, ascending. */
typedef struct {
    size_t count;
    Bit bits[MAX_EDITS];
} Selection;

static inline Set selection_set(const Selection *selection)
{
    return (Set){selection->bits, selection->count};
}

static inline bool selection_same(const Selection *a, const Selection *b)
{
    return set_compare(selection_set(a), selection_set(b)) == 0;
}

typedef struct {
    Settings settings;
    size_t P; /* the one time cursor. A command may set SCENE_END, which is never drawn. */
    View view;
    const char *panel;      /* the name of the focused panel, interned; NULL for the view's first */
    bool zoomed, explained; /* of the focused panel */
    unsigned page;          /* of an explanation that does not fit, counted round and round */
    bool presenter, blind;
    bool guided; /* an open lesson is describing this scene, in place of the caption */
    bool playing;
    unsigned speed; /* 0 .. SPEEDS-1 */

    size_t cursor; /* the P that the charts read out; 0 follows the time cursor */
    Pin pins[MAX_PINS];
    size_t pin_count;

    Bit bit; /* the centre of the graph */
    unsigned hops;
    Selection check; /* the selected check; none if empty */
    Bit neighbour;   /* the selected bit of that check, or BIT_NONE */

    size_t probe;    /* which probe, from 0 */
    Selection edits; /* probe bits flipped by hand */
    Bit spin;        /* the cursor among the spins, or BIT_NONE */
    size_t step;     /* flips shown; SCENE_END for all */
    bool descending; /* the flips are playing */

    size_t move;      /* the step of latent discovery shown; SCENE_END for the last */
    bool revealed;    /* the hidden bits are shown */
    Bit inspected;    /* the hidden bit being explained, by its index in the code, or BIT_NONE */
    size_t completed; /* if not 0, the other views run with the latents found at this P */

    size_t trials; /* of the ensemble */
} Scene;

/* Paused at P=1 on the overview. */
Scene scene_new(const Settings *settings);

/* The P whose latents the scene's view runs with, or 0. */
size_t scene_completed(const Scene *scene);

/* Drops what the edit from `before` has made meaningless. */
void scene_edited(Scene *scene, const Scene *before);

/* Drops whatever selects a bit beyond the first n. */
void scene_fit(Scene *scene, size_t n);

/* Whether the two show the same examples to the same learner. */
bool scene_same_run(const Scene *a, const Scene *b);

/* What to type in a shell to come back to this run at this P; for g_free. */
char *scene_command_line(const Scene *scene);
