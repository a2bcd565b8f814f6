/* The list of lessons, and the pane that shows one beside the live view. */
#pragma once

#include "app/lessons/lesson.h"
#include "tui/desk.h"

/* REQUEST_LESSONS: opens that lesson in place of any other, or with NULL the list. */
bool lessons_open(Desk *desk, const char *name, GError **error);

/* REQUEST_TURN. */
bool lessons_turn(Desk *desk, const char *way, GError **error);

/* The open lesson and the step that it is at; or NULL. */
const Lesson *lessons_current(const Desk *desk, size_t *step);

/* Moves the open lesson to a step. */
void lessons_go(Desk *desk, size_t step);

bool lesson_list_open(Desk *desk, GError **error);
