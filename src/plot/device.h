/* What a kind of canvas has to provide. Its own struct begins with a Canvas. */
#pragma once

#include "plot/canvas.h"

/* Coordinates arrive finite and near the canvas, and text arrives spelled; each call clips. */
typedef struct {
    void (*path)(Canvas *canvas, const Point *points, size_t count, Role role, Stroke stroke);
    void (*rule)(Canvas *canvas, Rect rect, Role role, Stroke stroke);
    void (*frame)(Canvas *canvas, Rect rect, Role role);
    void (*mark)(Canvas *canvas, Point at, Mark mark, Role role);
    void (*bubble)(Canvas *canvas, Point at, double share, Role role);
    void (*fill)(Canvas *canvas, Point least, Point most, Role role);
    void (*clear)(Canvas *canvas, Rect rect);
    double (*advance)(const Canvas *canvas, gunichar character);
    void (*text)(Canvas *canvas, Point left, Role role, const char *text);
    void (*upright)(Canvas *canvas, Point bottom, Role role, const char *text); /* or NULL */
    void (*target)(Canvas *canvas, Rect rect, const char *command);             /* or NULL */
} Device;

struct Canvas {
    const Device *device;
    Rect bounds, clip;
    bool page, coarse, ascii;
};
