#include "plot/picture.h"

#include "io/path.h"
#include "io/text.h"

#include <string.h>

bool picture_named(const char *path)
{
    return path_extension_among(path, (const char *[]){".png", ".svg", ".pdf", NULL});
}

#ifdef HAVE_CAIRO

#include "plot/sheet.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>

/* In cells, around the picture; and pixels to a point. */
enum { MARGIN_COLUMNS = 2, MARGIN_ROWS = 1, PNG_SCALE = 3 };
static const double SMALL_PRINT = 0.7;

/* A failure shows in the stream's error flag, where whoever closes it will look. */
static cairo_status_t write_bytes(void *out, const unsigned char *bytes, unsigned count)
{
    fwrite(bytes, 1, count, out);
    return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *new_surface(const char *path, FILE *out, double width, double height)
{
    if (path_extension_is(path, ".svg")) {
        cairo_surface_t *surface =
            cairo_svg_surface_create_for_stream(write_bytes, out, width, height);
        cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PT);
        return surface;
    }
    if (path_extension_is(path, ".pdf")) {
        cairo_surface_t *surface =
            cairo_pdf_surface_create_for_stream(write_bytes, out, width, height);
        /* Otherwise the time of writing goes in, and no two files are alike. */
        cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
        return surface;
    }
    cairo_surface_t *surface = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, (int)(width * PNG_SCALE), (int)(height * PNG_SCALE));
    cairo_surface_set_device_scale(surface, PNG_SCALE, PNG_SCALE);
    return surface;
}

/* Returns the rows that it takes, at its own size. */
static int write_small_print(cairo_t *cairo, const Picture *picture)
{
    Rect area = {0, 0, (int)(picture->width / SMALL_PRINT), 4};
    cairo_scale(cairo, SMALL_PRINT, SMALL_PRINT);
    g_autoptr(Sheet) sheet = sheet_new(cairo, area.width, area.height);
    const char *command = picture->command != NULL ? picture->command : "";
    int rows = canvas_paragraph(sheet_canvas(sheet), area, ROLE_FAINT, command);
    return MIN(rows, area.height);
}

static int measure_small_print(const Picture *picture)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 1, 1);
    cairo_t *cairo = cairo_create(surface);
    int rows = write_small_print(cairo, picture);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    return rows;
}

static cairo_status_t paint(cairo_surface_t *surface, const Picture *picture)
{
    cairo_t *cairo = cairo_create(surface);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_paint(cairo);
    cairo_translate(cairo, MARGIN_COLUMNS * CELL_WIDTH, MARGIN_ROWS * CELL_HEIGHT);
    g_autoptr(Sheet) sheet = sheet_new(cairo, picture->width, picture->height);
    picture->paint(sheet_canvas(sheet), canvas_bounds(sheet_canvas(sheet)), picture->context);
    cairo_translate(cairo, 0, (picture->height + 0.4) * CELL_HEIGHT);
    write_small_print(cairo, picture);
    cairo_status_t status = cairo_status(cairo);
    cairo_destroy(cairo);
    return status;
}

bool picture_write(const Picture *picture, const char *path, FILE *out, GError **error)
{
    double rows = picture->height + 2 * MARGIN_ROWS + SMALL_PRINT * measure_small_print(picture);
    cairo_surface_t *surface = new_surface(
        path, out, (picture->width + 2 * MARGIN_COLUMNS) * CELL_WIDTH, (int)(rows * CELL_HEIGHT));
    cairo_status_t status = paint(surface, picture);
    if (status == CAIRO_STATUS_SUCCESS && path_extension_is(path, ".png"))
        status = cairo_surface_write_to_png_stream(surface, write_bytes, out);
    cairo_surface_finish(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        return true;
    g_autofree char *name = text_name(path);
    return fail(error, GROK_ERROR_SYSTEM, "%s: %s", name, cairo_status_to_string(status));
}

#else

bool picture_write(G_GNUC_UNUSED const Picture *picture, const char *path, G_GNUC_UNUSED FILE *out,
                   GError **error)
{
    g_autofree char *name = text_name(path);
    return fail(error, GROK_ERROR_INPUT,
                "%s: this build has no cairo, so it cannot draw pictures; write a .csv file, or "
                "install cairo and build again",
                name);
}

#endif
