/* File names. An extension has its dot, and is compared in any letter case. */
#pragma once

#include "core/base.h"

/* "" if the path has none, or is NULL. */
const char *path_extension(const char *path);
bool path_extension_is(const char *path, const char *extension);
/* The list ends with NULL. */
bool path_extension_among(const char *path, const char *const *extensions);

/* A relative `name` as seen from `folder`, if a file is there; otherwise as it is. `folder` may be
 * NULL. The result is interned. */
const char *path_beside(const char *folder, const char *name);
