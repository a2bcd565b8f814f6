#include "plot/explanation.h"

#include <string.h>

/* The text runs down one long column, of which `area` shows a part. */
typedef struct {
    Canvas *canvas;
    Rect area;
    int y;   /* of the next line */
    int end; /* the row after the last that was written */
} Column;

static GStrv lines_of(const char *text)
{
    return g_strsplit(text != NULL ? text : "", "\n", -1);
}

static void write_line(const Column *column, int indent, Role role, const char *text)
{
    if (rect_holds(column->area, column->area.x, column->y))
        canvas_text_within(column->canvas, column->area.x + indent, column->y,
                           column->area.width - indent, role, text);
}

static void write_paragraph(Column *column, int indent, Role role, const char *text)
{
    g_autoptr(GPtrArray) lines = canvas_wrap(column->canvas, column->area.width - indent, text);
    for (guint i = 0; i < lines->len; i++, column->y++)
        write_line(column, indent, role, lines->pdata[i]);
    column->end = column->y;
}

static void write_block(Column *column, int indent, Role role, const char *text, bool spaced)
{
    g_auto(GStrv) paragraphs = lines_of(text);
    for (char **paragraph = paragraphs; *paragraph != NULL; paragraph++) {
        write_paragraph(column, indent, role, *paragraph);
        column->y += spaced || paragraph[1] == NULL;
    }
}

static void write_symbols(Column *column, const char *symbols)
{
    g_auto(GStrv) lines = lines_of(symbols);
    int widest = 0;
    for (char **line = lines; *line != NULL; line++) {
        g_autofree char *symbol = g_strndup(*line, strcspn(*line, "\t"));
        widest = MAX(widest, canvas_width(column->canvas, symbol));
    }
    for (char **line = lines; *line != NULL; line++) {
        g_auto(GStrv) halves = g_strsplit(*line, "\t", 2);
        write_line(column, 0, ROLE_ACCENT, halves[0]);
        write_paragraph(column, widest + 2, ROLE_TEXT, halves[1]);
    }
}

static void write_all(Column *column, const Explanation *explanation, bool spaced)
{
    write_block(column, 0, ROLE_TEXT, explanation->shows, spaced);
    write_block(column, column->area.width > 60 ? 3 : 0, ROLE_STRONG, explanation->formula, spaced);
    write_symbols(column, explanation->symbols);
}

unsigned explanation_draw(const Explanation *explanation, Canvas *canvas, Rect area, bool spaced,
                          unsigned page)
{
    if (area.width < 1 || area.height < 1)
        return 1;
    Column measure = {canvas, {.width = area.width}, 0, 0};
    write_all(&measure, explanation, spaced);
    unsigned pages = (unsigned)MAX((measure.end + area.height - 1) / area.height, 1);
    write_all(&(Column){canvas, area, area.y - (int)(page % pages) * area.height, 0}, explanation,
              spaced);
    return pages;
}
