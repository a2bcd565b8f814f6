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

/* Counts the rows at times_until(P) that are still missing. Those out of reach are blank. */
bool course_count(Course *course, size_t P, const Job *job, GError **error);

/* Adds the accuracies to the row at P, which has been counted. */
bool course_test(Course *course, size_t P, const Job *job, GError **error);

/* A copy of the rows at times_until(P), which have been counted. */
Curve *course_curve(const Course *course, size_t P);

Curve *curve_ref(const Curve *curve);
void curve_unref(Curve *curve);
