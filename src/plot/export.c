#include "plot/export.h"

#include "app/table.h"
#include "io/output.h"
#include "io/path.h"
#include "io/text.h"
#include "plot/picture.h"
#include "plot/screen.h"

#ifdef HAVE_CAIRO
const char *const export_extensions[] = {".png", ".svg", ".pdf", ".csv", NULL};
#else
const char *const export_extensions[] = {".csv", NULL};
#endif

/* In cells: about 16:9 with the margins, for a slide. A single panel gets larger type. */
enum { VIEW_WIDTH = 144, VIEW_HEIGHT = 39, PANEL_WIDTH = 100, PANEL_HEIGHT = 27 };

typedef struct {
    const Scene *scene;
    const Snapshot *snapshot;
} Subject;

static void paint(Canvas *canvas, Rect area, const void *context)
{
    const Subject *subject = context;
    screen_draw(canvas, area, subject->scene, subject->snapshot);
}

static bool write_picture(Subject subject, const char *path, FILE *out, GError **error)
{
    g_autofree char *command = scene_command_line(subject.scene);
    bool zoomed = subject.scene->zoomed;
    Picture picture = {zoomed ? PANEL_WIDTH : VIEW_WIDTH, zoomed ? PANEL_HEIGHT : VIEW_HEIGHT,
                       command, paint, &subject};
    return picture_write(&picture, path, out, error);
}

bool export_view(const Scene *scene, const Snapshot *snapshot, const char *path, GError **error)
{
    bool table = path_extension_is(path, ".csv");
    if (!table && !picture_named(path)) {
        g_autofree char *name = text_name(path);
        return fail(error, GROK_ERROR_INPUT, "%s: the name must end in .png, .svg, .pdf or .csv",
                    name);
    }
    g_autoptr(Output) output = output_open(path, error);
    if (output == NULL)
        return false;
    FILE *out = output_stream(output);
    bool written = table ? table_write(scene, snapshot, out, error)
                         : write_picture((Subject){scene, snapshot}, path, out, error);
    return written && output_commit(output, error);
}
