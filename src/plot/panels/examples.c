/* The examples so far as a matrix of bits: a row each, the newest last. */
#include "io/number.h"
#include "plot/digits.h"
#include "plot/panel.h"

#include <string.h>

/* A block of the matrix. When few examples leave room, further bits follow in further blocks. */
typedef struct {
    size_t first, rows; /* examples */
    Bit from, to;
    int stride;  /* columns to a bit */
    bool digits; /* a digit in a row of its own; otherwise half a cell, filled for a one */
} Window;

/* The example that is pointed out, from 1. */
static size_t marked_example(const Sight *sight)
{
    size_t cursor = sight->scene->cursor;
    return cursor != 0 ? MIN(cursor, sight->facts->P) : sight->facts->P;
}

static Window choose_window(const Sight *sight, Rect area)
{
    size_t n = sight->facts->model.n, width = (size_t)area.width, height = (size_t)area.height;
    Window window = {.digits = 2 * n <= width || (n <= width && sight->facts->horizon <= height)};
    window.stride = (int)CLAMP(width / n, 1, 3);
    window.to = (Bit)MIN(n, width);
    window.rows = MIN(sight->facts->P, window.digits ? height : 2 * height);
    window.first = MIN(sight->facts->P - window.rows, marked_example(sight) - 1);
    return window;
}

static Role digit_role(const Sight *sight, size_t example, Bit bit)
{
    if (example + 1 == marked_example(sight))
        return ROLE_DATA;
    if (!patterns_get(sight->facts->examples, example, bit))
        return ROLE_FAINT;
    return sight_is_latent(sight, bit) ? ROLE_LATENT : ROLE_TEXT;
}

static void draw_bit(const Sight *sight, Point at, Window window, size_t example, Bit bit)
{
    bool one = patterns_get(sight->facts->examples, example, bit);
    Role role = digit_role(sight, example, bit);
    if (window.digits)
        canvas_text(sight->canvas, (int)at.x, (int)at.y, ALIGN_LEFT, role, one ? "1" : "0");
    else if (one)
        canvas_fill(sight->canvas, at, (Point){at.x + window.stride, at.y + 0.5},
                    role == ROLE_TEXT ? ROLE_FAINT : role);
}

/* The example's number, ending just before column x. */
static void draw_number(const Sight *sight, int x, int y, size_t example)
{
    bool marked = example + 1 == marked_example(sight);
    canvas_printf(sight->canvas, x, y, ALIGN_RIGHT, marked ? ROLE_STRONG : ROLE_FAINT, "%s%s",
                  number_exact(example + 1).text, marked ? "▸" : " ");
}

/* Names the bits at round intervals. */
static void draw_ruler(const Sight *sight, Rect row, Window window)
{
    size_t every = window.stride == 3 ? 1 : window.stride == 2 ? 5 : 10;
    for (Bit bit = window.from; bit < window.to; bit++) {
        Pen pen = pen_at(sight->canvas, row);
        pen.x += (int)(bit - window.from) * window.stride;
        if (bit == 0 || (bit + 1) % every == 0)
            pen_write(&pen, ROLE_FAINT, "%s", naming_bit(sight->facts->naming, bit).text);
    }
}

/* The examples' numbers go to the left of `area`. */
static void draw_block(const Sight *sight, Rect area, int margin, Window window)
{
    for (size_t row = 0; row < window.rows; row++) {
        size_t example = window.first + row;
        double y = area.y + (double)row / (window.digits ? 1 : 2);
        for (Bit bit = window.from; bit < window.to; bit++)
            draw_bit(sight, (Point){area.x + (int)(bit - window.from) * window.stride, y}, window,
                     example, bit);
        bool marked = example + 1 == marked_example(sight);
        if (!marked && !window.digits && example > 0 && (example + 1) % 5 != 0)
            continue;
        canvas_clear(sight->canvas, (Rect){area.x - margin, (int)y, margin, 1});
        draw_number(sight, area.x - 1, (int)y, example);
    }
}

/* A few short words fill a large panel, for a class to work on. False if they do not fit. */
static bool draw_large(const Sight *sight, Rect area)
{
    enum { MARGIN = 5, LEAST_PITCH = 6, MOST_PITCH = 10 };
    const Facts *facts = sight->facts;
    if (facts->P > (size_t)(area.height - 1) / DIGITS_HEIGHT || area.height < 16)
        return false;
    int pitch = MIN((area.width - MARGIN) / (int)facts->model.n, MOST_PITCH);
    if (pitch < LEAST_PITCH)
        return false;
    int left = area.x + MARGIN + (area.width - MARGIN - pitch * (int)facts->model.n) / 2;
    for (Bit bit = 0; bit < facts->model.n; bit++) {
        int x = left + (int)bit * pitch + pitch / 2;
        canvas_text(sight->canvas, x, area.y, ALIGN_CENTRE, ROLE_FAINT,
                    naming_bit(facts->naming, bit).text);
        for (size_t example = 0; example < facts->P; example++) {
            bool one = patterns_get(facts->examples, example, bit);
            digits_draw(sight->canvas, x, area.y + 1 + (int)example * DIGITS_HEIGHT, ALIGN_CENTRE,
                        digit_role(sight, example, bit), 1, one ? "1" : "0");
        }
    }
    for (size_t example = 0; example < facts->P; example++)
        draw_number(sight, left - 1, area.y + 2 + (int)example * DIGITS_HEIGHT, example);
    return true;
}

static void draw(const Sight *sight, Rect area)
{
    if (!canvas_is_page(sight->canvas) && draw_large(sight, area))
        return;
    int margin = (int)strlen(number_exact(MAX(sight->facts->P, 10)).text) + 3;
    int ruler = area.height > 3;
    rect_cut_left(&area, margin);
    if (area.width < 1)
        return;
    Window window = choose_window(sight, (Rect){0, 0, area.width, area.height - ruler});
    int height = (int)(window.digits ? window.rows : (window.rows + 1) / 2);
    rect_cut_left(&area, (area.width - (int)window.to * window.stride) / 2);
    for (Bit step = window.to; window.from < window.to && area.height >= ruler + height;) {
        draw_ruler(sight, rect_cut_top(&area, ruler), window);
        draw_block(sight, rect_cut_top(&area, height + !ruler), margin, window);
        window.from = window.to;
        window.to = (Bit)MIN(window.to + step, sight->facts->model.n);
    }
}

static char *value(const Sight *sight)
{
    return g_strdup_printf("%s × %s bits", number_exact(sight->facts->P).text,
                           number_exact(sight->facts->model.n).text);
}

const Panel panel_examples = {
    .name = "examples",
    .part = PART_FACTS,
    .title = "examples",
    .value = value,
    .draw = draw,
    .explanation.shows =
        "All that the memory is ever given: one row for each example, with the newest last, and "
        "one column for each bit. A filled square is a 1. Of long words only the start fits.\n"
        "It looks like noise, and every single column is. The structure is that certain small "
        "groups of columns, the checks, have an even number of ones in every row. Nobody tells "
        "the memory which groups.",
    .explanation.formula = "H·b = 0 (mod 2) for every codeword b  (Eq. 9)",
    .explanation.symbols = "b\tan example: n bits, drawn at random from the codewords\n"
                           "H\tthe hidden rules, a row for each check, with ones at its bits\n"
                           "P\thow many examples have been shown",
};
