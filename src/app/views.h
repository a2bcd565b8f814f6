/* The six views: their names, their panels, and the parts of a snapshot that they draw. */
#pragma once

#include "app/snapshot.h"

typedef struct {
    const char *name;          /* "overview", as commands spell it */
    const char *title;         /* "Overview" */
    const char *const *panels; /* NULL-terminated names, in focus order */
} ViewInfo;

extern const ViewInfo views[VIEWS];

/* Whether the scene's screen draws this part, so that the worker should build it. */
bool view_wants(const Scene *scene, PartId part);

bool view_find(const char *name, View *view, GError **error);
