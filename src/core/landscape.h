/* The learned energy of Eq. 5 after P patterns, seen from one state that moves a bit at a time.
 * Several representations give the same exact answers; landscape_new picks the cheapest. */
#pragma once

#include "core/learner.h"

typedef struct Landscape Landscape;

/* What the landscape is wanted for, which decides what is worth building: one descent, or one
 * landscape_minima on a few dozen words. Only the first promises that the energy is in reach. */
typedef enum { LANDSCAPE_FOR_DESCENT, LANDSCAPE_FOR_MINIMA } LandscapeUse;

/* One representation. `self` is what `build` returned. Words have problem->patterns->n entries:
 * the clamp is a spin like any other, which is zero and never flipped. Energies are Eq. 5 times
 * model_unit, which makes them integers. An operation may return nonsense once the job is
 * cancelled, and must then return soon. */
typedef struct {
    const char *name;
    /* Estimated seconds on one core to build and use it; INFINITY if it does not apply or fit. */
    double (*cost)(Learner *learner, size_t P, LandscapeUse use, const Job *job);
    void *(*build)(Learner *learner, size_t P, const Job *job, GError **error);
    void (*free)(void *self);
    void (*place)(void *self, const uint8_t *word, const Job *job);
    int (*gain_sign)(void *self, Bit bit, const Job *job);
    void (*flip)(void *self, Bit bit, const Job *job);
    Wide (*energy)(void *self, const Job *job);
    /* Optional, where testing many words at once beats placing each: see landscape_minima. */
    void (*minima)(void *self, const Patterns *words, bool *is_minimum, const Job *job);
} LandscapeKind;

extern const LandscapeKind landscape_overlaps, landscape_span, landscape_pairs, landscape_twins,
    landscape_table, landscape_list;

/* Estimated seconds on one core for the cheapest kind; INFINITY if none fits. */
double landscape_cost(Learner *learner, size_t P, LandscapeUse use, const Job *job);

/* Fails with GROK_ERROR_REACH, naming the nearest P that fits, if nothing does. The learner and
 * the job must outlive the result. */
Landscape *landscape_new(Learner *learner, size_t P, LandscapeUse use, const Job *job,
                         GError **error);
Landscape *landscape_new_as(const LandscapeKind *kind, Learner *learner, size_t P, const Job *job,
                            GError **error);
void landscape_free(Landscape *landscape);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Landscape, landscape_free)

/* What a landscape was made from. */
typedef struct {
    Learner *learner;
    const Problem *problem;
    size_t P;
    const Job *job;
} LandscapeSource;
LandscapeSource landscape_source(const Landscape *landscape);

/* Moves to `word`, of model.n bits. */
void landscape_place(Landscape *landscape, const uint8_t *word);

/* Positive if flipping `bit` would lower the energy, zero on a tie, else negative. */
int landscape_gain_sign(Landscape *landscape, Bit bit);
void landscape_flip(Landscape *landscape, Bit bit);
long double landscape_energy(Landscape *landscape);

/* Sets is_minimum[μ] to whether no single flip lowers the energy of word μ. Moves the state. */
bool landscape_minima(Landscape *landscape, const Patterns *words, bool *is_minimum,
                      GError **error);
