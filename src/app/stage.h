/* How each part of a snapshot is worked out. A new part is one file and one row in stage.c. */
#pragma once

#include "app/snapshot.h"

/* What the stages share, on the worker's thread: the run and whatever is cached beside it. */
typedef struct Workshop Workshop;

typedef struct {
    /* Whether two scenes of the same run need the same value. */
    bool (*same)(const Scene *a, const Scene *b);
    /* scene->P is a real P here, never SCENE_END. */
    void *(*build)(Workshop *shop, const Scene *scene, const Job *job, GError **error);
    GDestroyNotify free;
} Stage;

extern const Stage stage_facts, stage_curve, stage_descent, stage_around, stage_why, stage_latent,
    stage_pins, stage_history, stage_mends, stage_profile, stage_histogram, stage_ensemble;

const Stage *stage_of(PartId part);

/* A `same` for parts that depend on P alone. */
bool stage_same_time(const Scene *a, const Scene *b);

/* The scene's run; completed with its latents if the scene asks for that. */
Run *workshop_run(Workshop *shop);

/* The run as the settings give it, never completed. */
Run *workshop_plain_run(Workshop *shop);

/* The run's landscape at P, kept until another P is asked for. */
Landscape *workshop_landscape(Workshop *shop, size_t P, GError **error);

/* The latest value of a part for this run, perhaps partial or for an older scene; or NULL. */
const void *workshop_part(const Workshop *shop, PartId part);

/* Shows a partial value of the part being built, and takes ownership of it. */
void workshop_show(Workshop *shop, void *partial);
