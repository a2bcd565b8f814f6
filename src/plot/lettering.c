/* Measuring, aligning, cutting and wrapping text, for every device. */
#include "plot/device.h"
#include "plot/spelling.h"

#include <math.h>
#include <string.h>

static double measure(const Canvas *canvas, const char *spelled)
{
    double width = 0;
    for (const char *at = spelled; *at != '\0'; at = g_utf8_next_char(at))
        width += canvas->device->advance(canvas, g_utf8_get_char(at));
    return width;
}

/* The end of the longest beginning that is at most `room` wide. */
static const char *fitting(const Canvas *canvas, const char *spelled, double room)
{
    const char *at = spelled;
    for (; *at != '\0'; at = g_utf8_next_char(at)) {
        room -= canvas->device->advance(canvas, g_utf8_get_char(at));
        if (room < 0)
            break;
    }
    return at;
}

static int write_aligned(Canvas *canvas, Point at, Align align, Role role, const char *text)
{
    g_autofree char *spelled = spell(text, canvas->ascii);
    double width = measure(canvas, spelled);
    at.x -= align == ALIGN_RIGHT ? width : align == ALIGN_CENTRE ? width / 2 : 0;
    if (at.x > -width && at.x < canvas->bounds.width && at.y >= 0 && at.y < canvas->bounds.height)
        canvas->device->text(canvas, at, role, spelled);
    return (int)ceil(width);
}

int canvas_text(Canvas *canvas, int x, int y, Align align, Role role, const char *text)
{
    Point at = {align == ALIGN_CENTRE ? x + 0.5 : x, y + 0.5};
    return write_aligned(canvas, at, align, role, text);
}

void canvas_label(Canvas *canvas, Point at, Align align, Role role, const char *text)
{
    write_aligned(canvas, at, align, role, text);
}

int canvas_printf(Canvas *canvas, int x, int y, Align align, Role role, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return canvas_text(canvas, x, y, align, role, text);
}

int canvas_width(const Canvas *canvas, const char *text)
{
    g_autofree char *spelled = spell(text, canvas->ascii);
    return (int)ceil(measure(canvas, spelled));
}

void canvas_upright(Canvas *canvas, Point at, Role role, const char *text)
{
    if (canvas->device->upright == NULL)
        return;
    g_autofree char *spelled = spell(text, canvas->ascii);
    at.y += measure(canvas, spelled) / 4; /* half its length, in rows of two columns each */
    canvas->device->upright(canvas, at, role, spelled);
}

/* As much of the text as leaves room for an ellipsis, and the ellipsis. */
static int write_cut(Canvas *canvas, int x, int y, int width, Role role, const char *text)
{
    g_autofree char *spelled = spell(text, canvas->ascii);
    int room = width - canvas_width(canvas, "…");
    int length = (int)(fitting(canvas, spelled, room < 0 ? width : room) - spelled);
    return canvas_printf(canvas, x, y, ALIGN_LEFT, role, "%.*s%s", length, spelled,
                         room < 0 ? "" : "…");
}

int canvas_text_within(Canvas *canvas, int x, int y, int width, Role role, const char *text)
{
    if (canvas_width(canvas, text) > width)
        return write_cut(canvas, x, y, width, role, text);
    return canvas_text(canvas, x, y, ALIGN_LEFT, role, text);
}

static void wrap_line(const Canvas *canvas, int width, const char *spelled, GPtrArray *lines)
{
    do {
        const char *end = fitting(canvas, spelled, width);
        const char *space = end;
        while (*end != '\0' && space > spelled && *space != ' ')
            space--;
        if (space > spelled)
            end = space;
        else if (end == spelled && *end != '\0')
            end = g_utf8_next_char(end);
        g_ptr_array_add(lines, g_strchomp(g_strndup(spelled, (size_t)(end - spelled))));
        spelled = end + strspn(end, " ");
    } while (*spelled != '\0');
}

GPtrArray *canvas_wrap(const Canvas *canvas, int width, const char *text)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) parts = g_strsplit(text, "\n", -1);
    for (char **part = parts; *part != NULL; part++) {
        g_autofree char *spelled = spell(*part, canvas->ascii);
        wrap_line(canvas, width, spelled, lines);
    }
    return lines;
}

int canvas_paragraph(Canvas *canvas, Rect rect, Role role, const char *text)
{
    g_autoptr(GPtrArray) lines = canvas_wrap(canvas, rect.width, text);
    int count = (int)lines->len;
    for (int i = 0; i < MIN(count, rect.height) && rect.width > 0; i++) {
        if (i == rect.height - 1 && count > rect.height)
            write_cut(canvas, rect.x, rect.y + i, rect.width, role, lines->pdata[i]);
        else
            canvas_text(canvas, rect.x, rect.y + i, ALIGN_LEFT, role, lines->pdata[i]);
    }
    return count;
}
