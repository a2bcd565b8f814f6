#include "plot/sheet.h"

#ifdef HAVE_CAIRO

#include "plot/device.h"

#include <math.h>

struct Sheet {
    Canvas canvas;
    cairo_t *cairo;
    cairo_scaled_font_t *regular, *bold;
};

static const double FONT_SIZE = 9;

enum { HAT = 0x302, FIRST_SHAPE = 0x25a0 };

typedef struct {
    unsigned colour;
    float line_width; /* in points */
    bool bold;
} Nib;

/* The hues are Okabe and Ito's, which colour-blind readers can tell apart. */
static const Nib nibs[ROLES] = {
    [ROLE_TEXT] = {0x262626, 0.6F, false},   [ROLE_STRONG] = {0x000000, 1.2F, true},
    [ROLE_FAINT] = {0x6e6e6e, 0.6F, false},  [ROLE_FRAME] = {0xd4d4d4, 0.5F, false},
    [ROLE_ACCENT] = {0x33418f, 0.8F, false}, [ROLE_SELECTED] = {0x33418f, 1.5F, true},
    [ROLE_DATA] = {0x0072b2, 1.5F, false},   [ROLE_THEORY] = {0x6e6e6e, 1, false},
    [ROLE_PIN] = {0xa98fb8, 1.1F, false},    [ROLE_TRUE] = {0x009e73, 1.2F, false},
    [ROLE_JUNK] = {0xd55e00, 1.5F, false},   [ROLE_DEAD] = {0xb2182b, 1.2F, false},
    [ROLE_TRAIN] = {0xd99400, 1.5F, false},  [ROLE_TEST] = {0x0072b2, 1.5F, false},
    [ROLE_LATENT] = {0xb85c93, 1.3F, false},
};

static Point in_points(Point at)
{
    return (Point){at.x * CELL_WIDTH, at.y * CELL_HEIGHT};
}

static void add_box(cairo_t *cairo, Point least, Point most)
{
    least = in_points(least);
    most = in_points(most);
    cairo_rectangle(cairo, least.x, least.y, most.x - least.x, most.y - least.y);
}

static void add_rect(cairo_t *cairo, Rect rect)
{
    add_box(cairo, (Point){rect.x, rect.y}, (Point){rect.x + rect.width, rect.y + rect.height});
}

static void use_colour(cairo_t *cairo, Role role, double opacity)
{
    unsigned colour = nibs[role].colour;
    cairo_set_source_rgba(cairo, (colour >> 16) / 255.0, (colour >> 8 & 0xff) / 255.0,
                          (colour & 0xff) / 255.0, opacity);
}

/* Clips and takes up the role's pen, until cairo_restore. */
static cairo_t *begin(Canvas *canvas, Role role)
{
    cairo_t *cairo = ((Sheet *)canvas)->cairo;
    cairo_save(cairo);
    add_rect(cairo, canvas->clip);
    cairo_clip(cairo);
    use_colour(cairo, role, 1);
    cairo_set_line_width(cairo, nibs[role].line_width);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    return cairo;
}

static void fill_white(cairo_t *cairo)
{
    cairo_save(cairo);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_fill_preserve(cairo);
    cairo_restore(cairo);
}

static void draw_path(Canvas *canvas, const Point *points, size_t count, Role role, Stroke stroke)
{
    cairo_t *cairo = begin(canvas, role);
    double width = nibs[role].line_width;
    if (stroke == STROKE_HEAVY)
        cairo_set_line_width(cairo, 1.8 * width);
    if (stroke == STROKE_DASHED) {
        cairo_set_line_width(cairo, fmin(width, 0.9));
        cairo_set_dash(cairo, (double[]){4, 3}, 2, 0);
    }
    if (stroke == STROKE_DOTTED)
        cairo_set_dash(cairo, (double[]){0.4, 2.4 * width}, 2, 0);
    for (size_t i = 0; i < count; i++)
        cairo_line_to(cairo, in_points(points[i]).x, in_points(points[i]).y);
    cairo_stroke(cairo);
    cairo_restore(cairo);
}

static void draw_rule(Canvas *canvas, Rect rect, Role role, Stroke stroke)
{
    Point ends[] = {{rect.x + 0.5, rect.y + 0.5},
                    {rect.x + rect.width - 0.5, rect.y + rect.height - 0.5}};
    draw_path(canvas, ends, 2, role, stroke);
}

static void draw_frame(Canvas *canvas, Rect rect, Role role)
{
    cairo_t *cairo = begin(canvas, role);
    add_box(cairo, (Point){rect.x + 0.5, rect.y + 0.5},
            (Point){rect.x + rect.width - 0.5, rect.y + rect.height - 0.5});
    cairo_stroke(cairo);
    cairo_restore(cairo);
}

static void draw_mark(Canvas *canvas, Point at, Mark mark, Role role)
{
    static const double size = 2.4;
    cairo_t *cairo = begin(canvas, role);
    cairo_translate(cairo, in_points(at).x, in_points(at).y);
    cairo_set_line_width(cairo, mark == MARK_CROSS ? 1.2 : 0.8);
    if (mark == MARK_DIAMOND)
        cairo_rotate(cairo, G_PI / 4);
    if (mark == MARK_SQUARE || mark == MARK_DIAMOND) {
        cairo_rectangle(cairo, -size, -size, 2 * size, 2 * size);
    } else if (mark == MARK_CROSS) {
        for (int side = -1; side <= 1; side += 2) {
            cairo_move_to(cairo, -size, side * size);
            cairo_line_to(cairo, size, -side * size);
        }
    } else {
        cairo_arc(cairo, 0, 0, mark == MARK_DOT ? size / 2 : size, 0, 2 * G_PI);
    }
    if (mark == MARK_CIRCLE)
        fill_white(cairo);
    (mark == MARK_CIRCLE || mark == MARK_CROSS ? cairo_stroke : cairo_fill)(cairo);
    cairo_restore(cairo);
}

static void draw_bubble(Canvas *canvas, Point at, double share, Role role)
{
    cairo_t *cairo = begin(canvas, role);
    cairo_arc(cairo, in_points(at).x, in_points(at).y, fmax(0.8 * CELL_WIDTH * sqrt(share), 0.35),
              0, 2 * G_PI);
    use_colour(cairo, role, 0.7);
    cairo_fill(cairo);
    cairo_restore(cairo);
}

static void draw_fill(Canvas *canvas, Point least, Point most, Role role)
{
    cairo_t *cairo = begin(canvas, role);
    add_box(cairo, least, most);
    cairo_fill(cairo);
    cairo_restore(cairo);
}

static void draw_clear(Canvas *canvas, Rect rect)
{
    cairo_t *cairo = ((Sheet *)canvas)->cairo;
    add_rect(cairo, rect);
    fill_white(cairo);
    cairo_new_path(cairo);
}

static double points_across(cairo_scaled_font_t *font, const char *text)
{
    cairo_text_extents_t extents;
    cairo_scaled_font_text_extents(font, text, &extents);
    return extents.x_advance;
}

/* Rules, blocks, shapes and ticks are laid out on the grid, so each gets exactly one column. */
static bool is_symbol(gunichar character)
{
    return character >= 0x2500 && character <= 0x27bf;
}

static double advance(const Canvas *canvas, gunichar character)
{
    char text[8] = {0};
    g_unichar_to_utf8(character, text);
    return is_symbol(character)
               ? 1
               : points_across(((const Sheet *)canvas)->regular, text) / CELL_WIDTH;
}

/* The end of the piece that starts here: a symbol, a hat, or a run of other characters. */
static const char *piece_end(const char *text)
{
    const char *end = text;
    while (*end != '\0' && !is_symbol(g_utf8_get_char(end)) && g_utf8_get_char(end) != HAT)
        end = g_utf8_next_char(end);
    return end > text ? end : g_utf8_next_char(text);
}

static double piece_width(const Sheet *sheet, const char *piece)
{
    return is_symbol(g_utf8_get_char(piece)) ? CELL_WIDTH : points_across(sheet->regular, piece);
}

/* Writes from the origin, which is at the left and half-way up the figures. Bold type is condensed
 * to the width of the regular, so that one measure serves both. */
static void show_piece(const Sheet *sheet, cairo_scaled_font_t *font, const char *piece)
{
    gunichar first = g_utf8_get_char(piece);
    double natural = points_across(font, piece);
    double squeeze = natural > 0 ? piece_width(sheet, piece) / natural : 1;
    cairo_save(sheet->cairo);
    cairo_scale(sheet->cairo, squeeze, is_symbol(first) && first >= FIRST_SHAPE ? squeeze : 1);
    cairo_set_scaled_font(sheet->cairo, font);
    /* The font puts a hat at the height for an x, and k̂ needs it higher. */
    cairo_move_to(sheet->cairo, 0, (first == HAT ? 0.19 : 0.36) * FONT_SIZE);
    cairo_show_text(sheet->cairo, piece);
    cairo_new_path(sheet->cairo);
    cairo_restore(sheet->cairo);
}

static void show(const Sheet *sheet, Role role, const char *text)
{
    double columns = 0;
    for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at))
        columns += advance(&sheet->canvas, g_utf8_get_char(at));
    /* Padding reaches the next column, where whatever follows will start. */
    add_box(sheet->cairo, (Point){0, -0.42},
            (Point){g_str_has_suffix(text, " ") ? ceil(columns) : columns, 0.42});
    fill_white(sheet->cairo);
    cairo_new_path(sheet->cairo);
    for (const char *end; *text != '\0'; text = end) {
        end = piece_end(text);
        g_autofree char *piece = g_strndup(text, (size_t)(end - text));
        show_piece(sheet, nibs[role].bold ? sheet->bold : sheet->regular, piece);
        cairo_translate(sheet->cairo, piece_width(sheet, piece), 0);
    }
}

static void draw_turned_text(Canvas *canvas, Point start, double angle, Role role, const char *text)
{
    cairo_t *cairo = begin(canvas, role);
    cairo_translate(cairo, in_points(start).x, in_points(start).y);
    cairo_rotate(cairo, angle);
    show((const Sheet *)canvas, role, text);
    cairo_restore(cairo);
}

static void draw_text(Canvas *canvas, Point left, Role role, const char *text)
{
    draw_turned_text(canvas, left, 0, role, text);
}

static void draw_upright(Canvas *canvas, Point bottom, Role role, const char *text)
{
    draw_turned_text(canvas, bottom, -G_PI / 2, role, text);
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
    .upright = draw_upright,
};

/* Fontconfig keeps its settings behind offsets, which LeakSanitizer cannot follow. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
const char *__lsan_default_suppressions(void)
{
    return "leak:libfontconfig";
}

const char *__lsan_default_options(void)
{
    return "print_suppressions=0";
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* Unhinted, so that all three formats lay text out alike. */
static cairo_scaled_font_t *load_font(cairo_font_weight_t weight)
{
    cairo_font_face_t *face =
        cairo_toy_font_face_create("DejaVu Sans", CAIRO_FONT_SLANT_NORMAL, weight);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_matrix_t size;
    cairo_matrix_t identity;
    cairo_matrix_init_scale(&size, FONT_SIZE, FONT_SIZE);
    cairo_matrix_init_identity(&identity);
    cairo_scaled_font_t *font = cairo_scaled_font_create(face, &size, &identity, options);
    cairo_font_options_destroy(options);
    cairo_font_face_destroy(face);
    return font;
}

Sheet *sheet_new(cairo_t *cairo, int width, int height)
{
    Rect bounds = {0, 0, width, height};
    Sheet *sheet = g_new(Sheet, 1);
    *sheet = (Sheet){{&device, bounds, bounds, .page = true},
                     cairo,
                     load_font(CAIRO_FONT_WEIGHT_NORMAL),
                     load_font(CAIRO_FONT_WEIGHT_BOLD)};
    return sheet;
}

void sheet_free(Sheet *sheet)
{
    cairo_scaled_font_destroy(sheet->regular);
    cairo_scaled_font_destroy(sheet->bold);
    g_free(sheet);
}

Canvas *sheet_canvas(Sheet *sheet)
{
    return &sheet->canvas;
}

#endif
