/* The numbers behind a view, as CSV. */
#pragma once

#include "app/snapshot.h"

#include <stdio.h>

/* Fails if they are not ready, and in blind mode. */
bool table_write(const Scene *scene, const Snapshot *snapshot, FILE *out, GError **error);
