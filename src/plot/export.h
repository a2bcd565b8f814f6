/* The view on the screen, written to a file. */
#pragma once

#include "app/snapshot.h"

/* ".png" and the rest that this build can write, the usual one first; ends with NULL. */
extern const char *const export_extensions[];

/* A picture of the view, or its numbers as CSV, by the extension. The file is replaced whole or
 * not at all. */
bool export_view(const Scene *scene, const Snapshot *snapshot, const char *path, GError **error);
