#include "plot/pen.h"

Pen pen_at(Canvas *canvas, Rect rect)
{
    return (Pen){canvas, rect.x, rect.y, rect.x + (rect.height > 0 ? rect.width : 0)};
}

bool pen_fits(const Pen *pen, const char *text)
{
    return pen->x + canvas_width(pen->canvas, text) <= pen->end;
}

G_GNUC_PRINTF(4, 0)
static Rect write_aligned(Pen *pen, Align align, Role role, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    if (!pen_fits(pen, text))
        return (Rect){pen->x, pen->y, 0, 1};
    bool last = align == ALIGN_RIGHT;
    int width = canvas_text(pen->canvas, last ? pen->end : pen->x, pen->y, align, role, text);
    if (last)
        pen->end -= width;
    else
        pen->x += width;
    return (Rect){last ? pen->end : pen->x - width, pen->y, width, 1};
}

Rect pen_write(Pen *pen, Role role, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Rect written = write_aligned(pen, ALIGN_LEFT, role, format, arguments);
    va_end(arguments);
    return written;
}

Rect pen_write_last(Pen *pen, Role role, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Rect written = write_aligned(pen, ALIGN_RIGHT, role, format, arguments);
    va_end(arguments);
    return written;
}

void pen_key(Pen *pen, Role role, const char *glyph, const char *meaning)
{
    g_autofree char *whole = g_strdup_printf(" %s %s ", glyph, meaning);
    if (!pen_fits(pen, whole))
        return;
    pen_write(pen, role, " %s", glyph);
    pen_write(pen, ROLE_FAINT, " %s ", meaning);
}
