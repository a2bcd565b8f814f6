#include "app/views.h"

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

const ViewInfo views[VIEWS] = {
    [VIEW_OVERVIEW] = {"overview", "Overview",
                       NAMES("dimension", "junk", "graph", "descent", "accuracy", "examples")},
    [VIEW_LEARNING] = {"learning", "Learning",
                       NAMES("dimension", "accuracy", "histogram", "examples", "junk")},
    [VIEW_GRAPH] = {"graph", "Graph", NAMES("graph", "checks", "parity", "junk")},
    [VIEW_DESCENT] = {"descent", "Descent", NAMES("descent", "why", "energy", "path", "profile")},
    [VIEW_LATENT] = {"latent", "Latent", NAMES("story", "column", "rounds", "tally", "bound")},
    [VIEW_ENSEMBLE] = {"ensemble", "Ensemble",
                       NAMES("dimensions", "flipped", "novelty", "verdicts")},
};

#define PART(part) (1U << (part))

/* For the heading and the accuracies, which every view shows. */
static const unsigned common_parts = PART(PART_FACTS) | PART(PART_CURVE) | PART(PART_HISTORY);

static const unsigned view_parts[VIEWS] = {
    [VIEW_OVERVIEW] = PART(PART_DESCENT) | PART(PART_AROUND) | PART(PART_PINS) | PART(PART_MENDS),
    [VIEW_LEARNING] = PART(PART_PINS) | PART(PART_HISTOGRAM),
    [VIEW_GRAPH] = PART(PART_AROUND) | PART(PART_PINS),
    [VIEW_DESCENT] = PART(PART_DESCENT) | PART(PART_WHY) | PART(PART_MENDS) | PART(PART_PROFILE),
    [VIEW_LATENT] = PART(PART_LATENT),
    [VIEW_ENSEMBLE] = PART(PART_ENSEMBLE),
};

bool view_wants(const Scene *scene, PartId part)
{
    if (part == PART_HISTOGRAM && scene->zoomed && g_strcmp0(scene->panel, "histogram") != 0)
        return false; /* it is slow, and out of sight */
    return ((common_parts | view_parts[scene->view]) & PART(part)) != 0;
}

bool view_find(const char *name, View *view, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (View each = 0; each < VIEWS; each++) {
        if (g_str_equal(views[each].name, name)) {
            *view = each;
            return true;
        }
        g_string_append_printf(names, "%s %s", each > 0 ? "," : "", views[each].name);
    }
    return fail(error, GROK_ERROR_INPUT, "there is no view named '%s', only%s", name, names->str);
}
