/* Latent discovery at the scene's P. */
#include "app/run/discovery.h"
#include "app/stages/stage.h"

static void show(void *shop, Discovery *partial)
{
    workshop_show(shop, partial);
}

static void *build(Workshop *shop, const Scene *scene, const Job *job, GError **error)
{
    if (!settings_may_hide(&scene->settings)) {
        fail_with(error, GROK_ERROR_INPUT, "no bit is hidden, so there is nothing to discover");
        return NULL;
    }
    return discovery_watch(workshop_plain_run(shop), scene->P, show, shop, job, error);
}

const Stage stage_latent = {stage_same_time, build, (GDestroyNotify)discovery_free};
