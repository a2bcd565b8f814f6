#include "app/stages/course.h"

#include "core/shared.h"
#include "core/theory.h"

static const double PATIENCE = 0.5; /* seconds */

struct Course {
    Run *run;
    GHashTable *rows; /* P to Row */
};

Course *course_new(Run *run)
{
    Course *course = g_new(Course, 1);
    *course = (Course){run, g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    return course;
}

void course_free(Course *course)
{
    if (course == NULL)
        return;
    g_hash_table_unref(course->rows);
    g_free(course);
}

static Row *row_at(const Course *course, size_t P)
{
    return g_hash_table_lookup(course->rows, GSIZE_TO_POINTER(P));
}

static GArray *missing_until(const Course *course, size_t P)
{
    GArray *times = times_until(P);
    for (guint i = times->len; i-- > 0;) {
        if (row_at(course, g_array_index(times, size_t, i)) != NULL)
            g_array_remove_index(times, i);
    }
    return times;
}

/* Seconds on one core for the last `count` of the times. */
static double cost_of_last(const Learner *learner, const GArray *times, guint count, const Job *job)
{
    return count == 0 ? 0
                      : learner_cost(learner, &g_array_index(times, size_t, times->len - count),
                                     count, job);
}

static double cost_until(const Course *course, const Learner *learner, size_t P, const Job *job)
{
    g_autoptr(GArray) times = missing_until(course, P);
    return cost_of_last(learner, times, times->len, job);
}

/* Whether the last `part` of the last `whole` are worth counting first, for being much quicker. */
static bool much_quicker(const Learner *learner, const GArray *times, guint part, guint whole,
                         const Job *job)
{
    double seconds = cost_of_last(learner, times, whole, job);
    return part < whole && seconds > PATIENCE &&
           cost_of_last(learner, times, part, job) < seconds / 4;
}

static bool count_last(Course *course, const GArray *times, guint count, const Job *job,
                       GError **error)
{
    if (count == 0)
        return true;
    const size_t *P = &g_array_index(times, size_t, times->len - count);
    g_autofree Row *rows = g_new(Row, count);
    for (guint i = 0; i < count; i++)
        rows[i] = row_blank(P[i]);
    GError *cause = NULL;
    run_rows(course->run, P, count, rows, job, &cause);
    if (!forgive_reach(cause, error))
        return false;
    for (guint i = 0; i < count; i++)
        g_hash_table_insert(course->rows, GSIZE_TO_POINTER(P[i]),
                            g_memdup2(&rows[i], sizeof *rows));
    return true;
}

static bool count_until(Course *course, size_t P, const Job *job, GError **error)
{
    g_autoptr(GArray) times = missing_until(course, P);
    return count_last(course, times, times->len, job, error);
}

static size_t whole_length(const Course *course)
{
    return MIN(run_most(course->run), theory_bound(run_model(course->run)));
}

static bool prefers_alone(const Course *course, const Learner *learner, size_t P, const Job *job)
{
    g_autoptr(GArray) times = missing_until(course, P);
    return much_quicker(learner, times, 1, times->len, job);
}

bool course_prefers_whole(Course *course, size_t P, const Job *job)
{
    size_t last = whole_length(course);
    if (!model_strict(run_model(course->run)) || P >= last || row_at(course, P) != NULL)
        return false;
    const Learner *learner = run_learner(course->run, last, job, NULL);
    if (learner == NULL || prefers_alone(course, learner, P, job))
        return false;
    double whole = cost_until(course, learner, last, job);
    return whole < 0.02 || whole < 20 * cost_until(course, learner, P, job);
}

bool course_count(Course *course, size_t P, const Job *job, GError **error)
{
    if (course_prefers_whole(course, P, job) &&
        !count_until(course, whole_length(course), job, error))
        return false;
    if (row_at(course, P) != NULL)
        return true;
    const Learner *learner = run_learner(course->run, P, job, error);
    g_autoptr(GArray) times = missing_until(course, P);
    return learner != NULL &&
           count_last(course, times, prefers_alone(course, learner, P, job) ? 1 : times->len, job,
                      error);
}

/* Counts some of the missing rows: the latest, if those are much quicker than the rest. */
static bool count_some(Course *course, const GArray *missing, size_t P, const Job *job,
                       GError **error)
{
    const Learner *learner = run_learner(course->run, P, job, error);
    guint count = missing->len;
    while (learner != NULL && much_quicker(learner, missing, (count + 1) / 2, count, job))
        count = (count + 1) / 2;
    return learner != NULL && count_last(course, missing, count, job, error);
}

bool course_fill_in(Course *course, size_t P, bool *done, const Job *job, GError **error)
{
    g_autoptr(GArray) times = times_until(P);
    *done = false;
    for (guint i = 0; i < times->len; i++) {
        Row *row = row_at(course, g_array_index(times, size_t, i));
        if (row != NULL && !row->tested)
            return run_test(course->run, row, job, error);
    }
    g_autoptr(GArray) missing = missing_until(course, P);
    *done = missing->len == 0;
    return *done || count_some(course, missing, P, job, error);
}

bool course_test(Course *course, size_t P, const Job *job, GError **error)
{
    Row *row = row_at(course, P);
    return row->tested || run_test(course->run, row, job, error);
}

Curve *course_curve(const Course *course, size_t P)
{
    g_autoptr(GArray) times = times_until(P);
    Curve *curve = shared_new(Curve);
    *curve = (Curve){times->len, g_new(Row, times->len), COUNT_UNKNOWN};
    for (guint i = 0; i < times->len; i++) {
        size_t time = g_array_index(times, size_t, i);
        curve->rows[i] = row_at(course, time) != NULL ? *row_at(course, time) : row_blank(time);
    }
    return curve;
}

Curve *curve_ref(const Curve *curve)
{
    return shared_ref(curve);
}

static void clear_curve(void *curve)
{
    g_free(((Curve *)curve)->rows);
}

void curve_unref(Curve *curve)
{
    shared_unref(curve, clear_curve);
}
