/* The learning curves: the present row first, and what the earlier ones lack later. */
#include "app/stages/stage.h"

enum { MOST_JUDGED = 1000000, SHOW_EVERY = 200000 /* microseconds */ };

static bool count_refuted(Run *run, Curve *curve, const Job *job, GError **error)
{
    const Row *now = curve_now(curve);
    if (run_truth(run) != NULL || run_settings(run)->holdout == 0 ||
        now->learned.couplings > MOST_JUDGED)
        return true;
    GError *cause = NULL;
    g_autoptr(Sets) sets =
        learner_list(run_learner(run, now->P, job, NULL), now->P, MOST_JUDGED, NULL, job, &cause);
    if (sets != NULL)
        curve->refuted = 0;
    for (size_t i = 0; sets != NULL && i < sets->count; i++)
        curve->refuted += run_held_kind(run, sets_at(sets, i), now->P) == KIND_REFUTED;
    return forgive_reach(cause, error);
}

static void *build_curve(Workshop *shop, const Scene *scene, const Job *job, GError **error)
{
    Course *course = workshop_course(shop);
    gint64 began = g_get_monotonic_time();
    workshop_persist(shop, course_prefers_whole(course, scene->P, job));
    if (!course_count(course, scene->P, job, error))
        return NULL;
    workshop_persist(shop, false);
    const Facts *facts = workshop_part(shop, PART_FACTS);
    if (facts->seconds * G_USEC_PER_SEC + (double)(g_get_monotonic_time() - began) > SHOW_EVERY)
        workshop_show(shop, course_curve(course, scene->P));
    if (!course_test(course, scene->P, job, error))
        return NULL;
    Curve *curve = course_curve(course, scene->P);
    if (!count_refuted(workshop_run(shop), curve, job, error))
        g_clear_pointer(&curve, curve_unref);
    return curve;
}

static Curve *curve_like(const Curve *now, const Course *course, size_t P)
{
    Curve *curve = course_curve(course, P);
    curve->refuted = now != NULL ? now->refuted : COUNT_UNKNOWN;
    return curve;
}

static void *build_history(Workshop *shop, const Scene *scene, const Job *job, GError **error)
{
    Course *course = workshop_course(shop);
    gint64 shown = g_get_monotonic_time();
    for (bool done = false; !done;) {
        if (!course_fill_in(course, scene->P, &done, job, error))
            return NULL;
        if (g_get_monotonic_time() - shown > SHOW_EVERY) {
            workshop_show(shop, curve_like(workshop_part(shop, PART_CURVE), course, scene->P));
            shown = g_get_monotonic_time();
        }
    }
    return curve_like(workshop_part(shop, PART_CURVE), course, scene->P);
}

const Stage stage_curve = {stage_same_time, build_curve, (GDestroyNotify)curve_unref};
const Stage stage_history = {stage_same_time, build_history, (GDestroyNotify)curve_unref};
