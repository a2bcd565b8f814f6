/* How each part of a snapshot is worked out. A new part is one file and one row in stage.c. */
#pragma once

#include "app/stages/course.h"

/* What the stages share, on the worker's thread: the run and whatever is cached beside it. */
typedef struct Workshop Workshop;

typedef struct {
    /* Whether two scenes of the same run need the same value. */
    bool (*same)(const Scene *a, const Scene *b);
    /* Only stage_facts meets a P that is SCENE_END or past the end. */
    void *(*build)(Workshop *shop, const Scene *scene, const Job *job, GError **error);
    GDestroyNotify free;
} Stage;

extern const Stage stage_facts, stage_curve, stage_descent, stage_around, stage_why, stage_latent,
    stage_pins, stage_history, stage_mends, stage_profile, stage_histogram, stage_ensemble;

const Stage *stage_of(PartId part);

/* Whether a part made for one scene is right for another. */
bool stage_serves(PartId part, const Scene *made_for, const Scene *scene);

/* A `same` for parts that depend on P alone. */
bool stage_same_time(const Scene *a, const Scene *b);

/* The scene's run; completed with its latents if the scene asks for that. */
Run *workshop_run(Workshop *shop);

/* The run as the settings give it, never completed. */
Run *workshop_plain_run(Workshop *shop);

/* The run's landscape at P, kept until another P is asked for. */
Landscape *workshop_landscape(Workshop *shop, size_t P, GError **error);

/* The rows of the scene's run so far. */
Course *workshop_course(Workshop *shop);

/* A pinned run, as it stood. */
typedef struct {
    Pin pin;
    Model model;
    size_t length;
    Curve *curve;
} Pinned;

/* Kept from run to run; valid until the next call. */
const Pinned *workshop_pinned(Workshop *shop, const Pin *pin, GError **error);

/* Says whether the work in hand will serve the whole run, so that moving in time must not cancel
 * it. False again when the stage ends. */
void workshop_persist(Workshop *shop, bool persist);

/* The latest value of a part for this run, perhaps partial or for an older scene; or NULL. */
const void *workshop_part(const Workshop *shop, PartId part);

/* The scene that it was made for, or NULL. */
const Scene *workshop_part_scene(const Workshop *shop, PartId part);

/* Shows a partial value of the part being built, and takes ownership of it. */
void workshop_show(Workshop *shop, void *partial);
