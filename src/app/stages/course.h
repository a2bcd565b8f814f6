/* The rows of one run, worked out as they are first needed and then kept. */
#pragma once

#include "app/snapshot.h"

typedef struct Course Course;

/* `run` must outlive the course. */
Course *course_new(Run *run);
void course_free(Course *course);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Course, course_free)

/* Whether reaching P is best done by counting the whole run at once, as it often is at a→1. */
bool course_prefers_whole(Course *course, size_t P, const Job *job);

/* Counts the row at P, and the earlier ones too unless that would be much slower. Those out of
 * reach are blank. */
bool course_count(Course *course, size_t P, const Job *job, GError **error);

/* Adds the accuracies to the row at P, which has been counted. */
bool course_test(Course *course, size_t P, const Job *job, GError **error);

/* Does the next piece of what the rows at times_until(P) still lack, counts or accuracies; or else
 * sets `done`. */
bool course_fill_in(Course *course, size_t P, bool *done, const Job *job, GError **error);

/* A copy of the rows at times_until(P); blank where they have not been counted. */
Curve *course_curve(const Course *course, size_t P);

Curve *curve_ref(const Curve *curve);
void curve_unref(Curve *curve);
