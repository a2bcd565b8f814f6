#include "app/stages/course.h"

#include "core/shared.h"
#include "core/theory.h"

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

static double cost_until(const Course *course, const Learner *learner, size_t P, const Job *job)
{
    g_autoptr(GArray) times = missing_until(course, P);
    return times->len == 0
               ? 0
               : learner_cost(learner, &g_array_index(times, size_t, 0), times->len, job);
}

static size_t whole_length(const Course *course)
{
    return MIN(run_most(course->run), theory_bound(run_model(course->run)));
}

bool course_prefers_whole(Course *course, size_t P, const Job *job)
{
    size_t last = whole_length(course);
    if (!model_strict(run_model(course->run)) || P >= last || row_at(course, P) != NULL)
        return false;
    const Learner *learner = run_learner(course->run, last, job, NULL);
    if (learner == NULL)
        return false;
    double whole = cost_until(course, learner, last, job);
    return whole < 0.02 || whole < 20 * cost_until(course, learner, P, job);
}

bool course_count(Course *course, size_t P, const Job *job, GError **error)
{
    size_t last = course_prefers_whole(course, P, job) ? whole_length(course) : P;
    g_autoptr(GArray) times = missing_until(course, last);
    if (times->len == 0)
        return true;
    g_autofree Row *rows = g_new(Row, times->len);
    for (guint i = 0; i < times->len; i++)
        rows[i] = row_blank(g_array_index(times, size_t, i));
    GError *cause = NULL;
    run_rows(course->run, &g_array_index(times, size_t, 0), times->len, rows, job, &cause);
    if (!forgive_reach(cause, error))
        return false;
    for (guint i = 0; i < times->len; i++) {
        g_hash_table_insert(course->rows, GSIZE_TO_POINTER(rows[i].P),
                            g_memdup2(&rows[i], sizeof *rows));
    }
    return row_at(course, P) != NULL || course_count(course, P, job, error);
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
    for (guint i = 0; i < times->len; i++)
        curve->rows[i] = *row_at(course, g_array_index(times, size_t, i));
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
