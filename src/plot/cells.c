#include "plot/cells.h"

#include "plot/device.h"
#include "plot/glyphs.h"
#include "plot/spelling.h"

#include <math.h>

/* Ink of one kind adds up within a cell; another kind replaces it. */
typedef enum { INK_GLYPH, INK_DOTS, INK_ARMS, INK_BANDS, INK_BUBBLE } Ink;

typedef struct {
    Cell cell;
    Ink ink;
    unsigned amount; /* the dots, arms or bands, or a bubble's size */
} Site;

typedef struct {
    Rect rect;
    const char *command;
} Target;

struct Cells {
    Canvas canvas;
    Glyphs glyphs;
    Site *sites; /* [height][width] */
    GArray *targets;
    GStringChunk *commands;
};

enum { FULL_BLOCK = 0x2588, ALL_BANDS = (1 << BANDS) - 1 };

static const Site blank = {.cell = {' ', 0, ROLE_TEXT, ROLES}};

static Site *site_at(const Cells *cells, int x, int y)
{
    return &cells->sites[y * cells->canvas.bounds.width + x];
}

/* What a cell holds of this ink. */
static unsigned held(const Cells *cells, int x, int y, Ink ink)
{
    if (!rect_holds(cells->canvas.clip, x, y) || site_at(cells, x, y)->ink != ink)
        return 0;
    return site_at(cells, x, y)->amount;
}

/* NULL outside the clip. Half of a wide glyph cannot stay without the other. */
static Site *put(Cells *cells, int x, int y, gunichar glyph, Role role)
{
    if (!rect_holds(cells->canvas.clip, x, y))
        return NULL;
    Site *site = site_at(cells, x, y);
    if (site->cell.glyph == 0)
        site[-1] = blank;
    if (x + 1 < cells->canvas.bounds.width && site[1].cell.glyph == 0)
        site[1] = blank;
    if (cells->canvas.ascii)
        glyph = (gunichar)spell_glyph(glyph);
    *site = (Site){.cell = {glyph, 0, role, ROLES}};
    return site;
}

static void put_ink(Cells *cells, int x, int y, gunichar glyph, Role role, Ink ink, unsigned amount)
{
    Site *site = put(cells, x, y, glyph, role);
    if (site != NULL) {
        site->ink = ink;
        site->amount = amount;
    }
}

static void put_dot(Cells *cells, int column, int row, Role role, Stroke stroke)
{
    if (column < 0 || row < 0)
        return;
    int x = column / DOTS_ACROSS;
    int y = row / DOTS_DOWN;
    unsigned dots = held(cells, x, y, INK_DOTS);
    /* A cell has one colour, and theory must not come to look like data. */
    Role before = dots != 0 ? site_at(cells, x, y)->cell.role : role;
    if (before != role && (before == ROLE_THEORY || before == ROLE_PIN || before == ROLE_FAINT))
        dots = 0;
    dots |= 1U << (row % DOTS_DOWN * DOTS_ACROSS + column % DOTS_ACROSS);
    put_ink(cells, x, y, glyph_of_dots(dots, stroke, cells->glyphs), role, INK_DOTS, dots);
}

/* Draws the dot that is `index` dots along a line. */
static void stroke_dot(Cells *cells, int column, int row, size_t index, Role role, Stroke stroke)
{
    if ((stroke == STROKE_DOTTED && index % 3 != 0) || (stroke == STROKE_DASHED && index % 7 > 3))
        return;
    put_dot(cells, column, row, role, stroke);
    if (stroke == STROKE_HEAVY && cells->glyphs == GLYPHS_BRAILLE) {
        put_dot(cells, column + 1, row, role, stroke);
        put_dot(cells, column, row - 1, role, stroke);
        put_dot(cells, column + 1, row - 1, role, stroke);
    }
}

static void draw_path(Canvas *canvas, const Point *points, size_t count, Role role, Stroke stroke)
{
    Cells *cells = (Cells *)canvas;
    int column = (int)floor(points[0].x * DOTS_ACROSS);
    int row = (int)floor(points[0].y * DOTS_DOWN);
    size_t index = 0;
    stroke_dot(cells, column, row, index++, role, stroke);
    for (size_t i = 1; i < count; i++) {
        int across = (int)floor(points[i].x * DOTS_ACROSS) - column;
        int down = (int)floor(points[i].y * DOTS_DOWN) - row;
        int steps = MAX(ABS(across), ABS(down));
        for (int step = 1; step <= steps; step++) {
            stroke_dot(cells, column + (int)lround((double)across * step / steps),
                       row + (int)lround((double)down * step / steps), index++, role, stroke);
        }
        column += across;
        row += down;
    }
}

static void draw_rule(Canvas *canvas, Rect rect, Role role, Stroke stroke)
{
    Cells *cells = (Cells *)canvas;
    Rect shown = rect_meet(rect, canvas->clip);
    for (int y = shown.y; y < shown.y + shown.height; y++) {
        for (int x = shown.x; x < shown.x + shown.width; x++) {
            unsigned arms = (rect_holds(rect, x, y - 1) ? ARM_UP : 0U) |
                            (rect_holds(rect, x + 1, y) ? ARM_RIGHT : 0U) |
                            (rect_holds(rect, x, y + 1) ? ARM_DOWN : 0U) |
                            (rect_holds(rect, x - 1, y) ? ARM_LEFT : 0U);
            arms = (arms != 0 ? arms : ARM_RIGHT) | held(cells, x, y, INK_ARMS);
            put_ink(cells, x, y, glyph_of_arms(arms, stroke), role, INK_ARMS, arms);
        }
    }
}

static void draw_frame(Canvas *canvas, Rect rect, Role role)
{
    int right = rect.x + rect.width - 1;
    int bottom = rect.y + rect.height - 1;
    draw_rule(canvas, (Rect){rect.x, rect.y, rect.width, 1}, role, STROKE_SOLID);
    draw_rule(canvas, (Rect){rect.x, bottom, rect.width, 1}, role, STROKE_SOLID);
    draw_rule(canvas, (Rect){rect.x, rect.y, 1, rect.height}, role, STROKE_SOLID);
    draw_rule(canvas, (Rect){right, rect.y, 1, rect.height}, role, STROKE_SOLID);
    canvas_text(canvas, rect.x, rect.y, ALIGN_LEFT, role, "╭");
    canvas_text(canvas, right, rect.y, ALIGN_LEFT, role, "╮");
    canvas_text(canvas, rect.x, bottom, ALIGN_LEFT, role, "╰");
    canvas_text(canvas, right, bottom, ALIGN_LEFT, role, "╯");
}

static void draw_mark(Canvas *canvas, Point at, Mark mark, Role role)
{
    put((Cells *)canvas, (int)floor(at.x), (int)floor(at.y), glyph_of_mark(mark), role);
}

static void draw_bubble(Canvas *canvas, Point at, double share, Role role)
{
    Cells *cells = (Cells *)canvas;
    int x = (int)floor(at.x);
    int y = (int)floor(at.y);
    unsigned size = bubble_size(share);
    if (size >= held(cells, x, y, INK_BUBBLE))
        put_ink(cells, x, y, glyph_of_bubble(size, cells->glyphs), role, INK_BUBBLE, size);
}

static void put_bands(Cells *cells, int x, int y, unsigned bands, Role role)
{
    unsigned before = held(cells, x, y, INK_BANDS);
    Role other = before != 0 ? site_at(cells, x, y)->cell.role : role;
    unsigned all = bands | before;
    bool shared = other != role && all == ALL_BANDS && bands != ALL_BANDS && !cells->canvas.ascii;
    put_ink(cells, x, y, glyph_of_bands(shared ? bands : all), role, INK_BANDS, all);
    if (shared)
        site_at(cells, x, y)->cell.behind = other;
}

/* A box one row high is a gauge, and ends to the nearest eighth of a column. */
static void draw_gauge(Cells *cells, int left, double right, int y, Role role)
{
    for (int x = left; x < right; x++) {
        int eighths = (int)lround(MIN(right - x, 1) * 8);
        if (eighths == 8)
            put_bands(cells, x, y, ALL_BANDS, role);
        else if (eighths > 0)
            put(cells, x, y, glyph_of_eighths(eighths), role);
    }
}

static void draw_fill(Canvas *canvas, Point least, Point most, Role role)
{
    Cells *cells = (Cells *)canvas;
    int left = (int)lround(least.x);
    int right = (int)lround(most.x);
    int bottom = (int)ceil(most.y * BANDS - 0.5);
    int top = (int)lround(least.y * BANDS);
    if (top % BANDS == 0 && bottom == top + BANDS && least.x == left) {
        draw_gauge(cells, left, most.x, top / BANDS, role);
        return;
    }
    /* Whatever has a size shows. */
    if (left == right) {
        left = (int)((least.x + most.x) / 2);
        right = left + 1;
    }
    if (top >= bottom) {
        top = (int)((least.y + most.y) / 2 * BANDS);
        bottom = top + 1;
    }
    for (int y = top / BANDS; y * BANDS < bottom; y++) {
        unsigned above_bottom = (1U << MIN(bottom - y * BANDS, BANDS)) - 1;
        unsigned above_top = (1U << MAX(top - y * BANDS, 0)) - 1;
        for (int x = left; x < right; x++)
            put_bands(cells, x, y, above_bottom & ~above_top, role);
    }
}

static void draw_clear(Canvas *canvas, Rect rect)
{
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++)
            put((Cells *)canvas, x, y, ' ', ROLE_TEXT);
    }
}

static double advance(G_GNUC_UNUSED const Canvas *canvas, gunichar character)
{
    return g_unichar_iszerowidth(character) ? 0 : g_unichar_iswide(character) ? 2 : 1;
}

static void draw_text(Canvas *canvas, Point left, Role role, const char *text)
{
    Cells *cells = (Cells *)canvas;
    int x = (int)floor(left.x + 0.5);
    int y = (int)floor(left.y);
    Site *last = NULL;
    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        int width = (int)advance(canvas, character);
        if (width == 0 && last != NULL)
            last->cell.accent = character;
        if (width == 1)
            last = put(cells, x, y, character, role);
        if (width == 2) {
            Site *second = put(cells, x + 1, y, ' ', role);
            last = put(cells, x, y, second != NULL ? character : ' ', role);
            if (last != NULL && second != NULL)
                second->cell.glyph = 0;
        }
        x += width;
    }
}

static void add_target(Canvas *canvas, Rect rect, const char *command)
{
    Cells *cells = (Cells *)canvas;
    Target target = {rect, g_string_chunk_insert(cells->commands, command)};
    g_array_append_val(cells->targets, target);
}

static const Device device = {
    .path = draw_path,
    .rule = draw_rule,
    .frame = draw_frame,
    .mark = draw_mark,
    .bubble = draw_bubble,
    .fill = draw_fill,
    .clear = draw_clear,
    .advance = advance,
    .text = draw_text,
    .target = add_target,
};

Cells *cells_new(int width, int height, Glyphs glyphs)
{
    if (glyphs == GLYPHS_AUTO)
        glyphs = g_get_charset(NULL) ? GLYPHS_BRAILLE : GLYPHS_ASCII;
    Rect bounds = {0, 0, MAX(width, 0), MAX(height, 0)};
    size_t count = (size_t)bounds.width * (size_t)bounds.height;
    Cells *cells = g_new(Cells, 1);
    *cells = (Cells){
        .canvas = {&device, bounds, bounds, .coarse = glyphs != GLYPHS_BRAILLE,
                   .ascii = glyphs == GLYPHS_ASCII},
        .glyphs = glyphs,
        .sites = g_new(Site, count),
        .targets = g_array_new(FALSE, FALSE, sizeof(Target)),
        .commands = g_string_chunk_new(4096),
    };
    for (size_t i = 0; i < count; i++)
        cells->sites[i] = blank;
    return cells;
}

void cells_free(Cells *cells)
{
    g_free(cells->sites);
    g_array_unref(cells->targets);
    g_string_chunk_free(cells->commands);
    g_free(cells);
}

Canvas *cells_canvas(Cells *cells)
{
    return &cells->canvas;
}

Cell cells_at(const Cells *cells, int x, int y)
{
    return rect_holds(cells->canvas.bounds, x, y) ? site_at(cells, x, y)->cell : blank.cell;
}

gunichar cell_plain(Cell cell)
{
    return cell.behind == ROLES ? cell.glyph : FULL_BLOCK;
}

const char *cells_target(const Cells *cells, int x, int y)
{
    for (guint i = cells->targets->len; i-- > 0;) {
        const Target *target = &g_array_index(cells->targets, Target, i);
        if (rect_holds(target->rect, x, y))
            return target->command;
    }
    return NULL;
}

char *cells_text(const Cells *cells)
{
    GString *text = g_string_new(NULL);
    for (int y = 0; y < cells->canvas.bounds.height; y++) {
        for (int x = 0; x < cells->canvas.bounds.width; x++) {
            Cell cell = cells_at(cells, x, y);
            if (cell.glyph != 0)
                g_string_append_unichar(text, cell_plain(cell));
            if (cell.accent != 0)
                g_string_append_unichar(text, cell.accent);
        }
        while (text->len > 0 && text->str[text->len - 1] == ' ')
            g_string_truncate(text, text->len - 1);
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}

void cells_print(const Cells *cells, FILE *out)
{
    g_autofree char *text = cells_text(cells);
    fputs(text, out);
}
