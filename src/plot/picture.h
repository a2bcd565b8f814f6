/* A canvas that is a white page, written as PNG, SVG or PDF. */
#pragma once

#include "plot/canvas.h"

#include <stdio.h>

typedef void (*Painter)(Canvas *canvas, Rect area, const void *context);

typedef struct {
    int width, height;   /* in cells; 100 by 30 fills the width of a paper's page */
    const char *command; /* that made it, for the small print; or NULL */
    Painter paint;
    const void *context;
} Picture;

/* Whether the name ends in .png, .svg or .pdf. */
bool picture_named(const char *path);

/* Writes to `out` in the format that `path` names. An error in a build without cairo. */
bool picture_write(const Picture *picture, const char *path, FILE *out, GError **error);
