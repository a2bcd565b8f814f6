#include "app/stages/stage.h"

const Stage *stage_of(PartId part)
{
    static const Stage *const stages[PARTS] = {
        [PART_FACTS] = &stage_facts,
        [PART_CURVE] = &stage_curve,
        [PART_DESCENT] = &stage_descent,
        [PART_AROUND] = &stage_around,
        [PART_WHY] = &stage_why,
        [PART_LATENT] = &stage_latent,
        [PART_PINS] = &stage_pins,
        [PART_HISTORY] = &stage_history,
        [PART_MENDS] = &stage_mends,
        [PART_PROFILE] = &stage_profile,
        [PART_HISTOGRAM] = &stage_histogram,
        [PART_ENSEMBLE] = &stage_ensemble,
    };
    return stages[part];
}

bool stage_serves(PartId part, const Scene *made_for, const Scene *scene)
{
    return scene_same_run(made_for, scene) && stage_of(part)->same(made_for, scene);
}

bool stage_same_time(const Scene *a, const Scene *b)
{
    return a->P == b->P;
}
