/* Where results go: standard output, a device or pipe, or a file that is replaced whole or not at
 * all. A replaced file keeps its mode, and a symbolic link keeps pointing to it. */
#pragma once

#include "core/base.h"

#include <stdio.h>

typedef struct Output Output;

/* `path` is NULL or "-" for standard output. A place that cannot be written fails here, before
 * any work is spent on it. */
Output *output_open(const char *path, GError **error);

/* Write freely until the commit, which reports any failure. Do not close it. */
FILE *output_stream(Output *output);

/* Flushes, and puts a file in its place. Call it at most once. */
bool output_commit(Output *output, GError **error);

/* Without a successful commit, a file stays as it was before output_open. */
void output_free(Output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Output, output_free)

/* The unfinished file, for a signal handler to unlink, or NULL where there never is one. Valid
 * until output_free. */
const char *output_temporary(const Output *output);

/* Whether writing to `path` would replace the file `other`, under whatever name. */
bool output_would_replace(const char *path, const char *other);
