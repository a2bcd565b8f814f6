#include "plot/listing.h"

#include "io/number.h"
#include "plot/patch.h"

#include <math.h>

/* A column of the examples under its name. */
static void draw_values(const Sight *sight, Rect area, Bit bit, int x, bool named)
{
    const Discovery *discovery = story_discovery(sight);
    bool latent = bit >= discovery->found->visible;
    if (named)
        canvas_text(sight->canvas, x, area.y, ALIGN_LEFT, latent ? ROLE_LATENT : ROLE_FAINT,
                    naming_bit(discovery_naming(discovery), bit).text);
    for (int row = 1; row < area.height && (size_t)row <= discovery->P; row++) {
        bool one = patterns_get(discovery->found->columns, (size_t)row - 1, bit);
        canvas_text(sight->canvas, x, area.y + row, ALIGN_LEFT,
                    latent ? ROLE_LATENT
                    : one  ? ROLE_TEXT
                           : ROLE_FAINT,
                    one ? "1" : "0");
    }
}

void listing_examples(const Sight *sight, Rect area, size_t latents)
{
    const Discovery *discovery = story_discovery(sight);
    Bit visible = (Bit)discovery->found->visible;
    Rect margin = rect_cut_left(&area, 7);
    canvas_text(sight->canvas, area.x - 1, area.y, ALIGN_RIGHT, ROLE_FAINT, "bit");
    for (int row = 1; row < area.height && (size_t)row <= discovery->P; row++)
        canvas_printf(sight->canvas, area.x - 1, margin.y + row, ALIGN_RIGHT, ROLE_FAINT, "ex.%2d",
                      row);
    int pitch = latents > 99 ? 5 : latents > 9 ? 4 : 3;
    size_t shown = MIN(latents, (size_t)(area.width / 2 / pitch));
    Rect right = rect_cut_right(&area, (int)shown * pitch);
    for (size_t i = 0; i < shown; i++)
        draw_values(sight, area, visible + (Bit)(latents - shown + i), right.x + (int)i * pitch,
                    true);
    Bit columns = MIN(visible, (Bit)MAX(area.width - 3, 0) / 2);
    for (Bit bit = 0; bit < columns; bit++)
        draw_values(sight, area, bit, area.x + 2 * (int)bit, bit % 5 == 0 && bit + 1 < columns);
    for (int row = 0; columns < visible && row < area.height && (size_t)row <= discovery->P; row++)
        canvas_text(sight->canvas, area.x + 2 * (int)columns, area.y + row, ALIGN_LEFT, ROLE_FAINT,
                    "…");
}

/* The set of the shadow that holds the bit, as its colour. */
static Role role_in_shadow(const Latents *found, size_t latent, Bit bit)
{
    for (size_t i = 0; latent < found->count && i < found->rule.p; i++) {
        if (set_has(latents_shadow(found, latent, i), bit))
            return patch_set_role(i);
    }
    return bit >= found->visible ? ROLE_LATENT : ROLE_TEXT;
}

static int name_width(const Discovery *discovery)
{
    return (int)log10((double)discovery->source->length) + 1;
}

/* One check as an equation, or as a bare list if that is too wide. */
static void draw_check(const Sight *sight, Rect row, Set check, size_t latent)
{
    const Discovery *discovery = story_discovery(sight);
    int digits = name_width(discovery);
    int spare = (row.width - 6) / (int)check.weight - digits;
    const char *plus = spare >= 3 ? " + " : spare == 2 ? " +" : " ";
    size_t picked = 0;
    for (size_t i = 0; i < check.weight; i++)
        picked += role_in_shadow(discovery->found, latent, check.bits[i]) != ROLE_TEXT;
    if (picked < check.weight)
        latent = SIZE_UNKNOWN; /* it only happens to touch the shadow */
    Pen pen = pen_at(sight->canvas, row);
    pen_write(&pen, ROLE_STRONG, "■ ");
    for (size_t i = 0; i < check.weight; i++) {
        Bit bit = check.bits[i];
        pen_write(&pen, ROLE_FAINT, "%s", i > 0 ? plus : "");
        if (pen_write(&pen, role_in_shadow(discovery->found, latent, bit), "%*s", digits,
                      naming_bit(discovery_naming(discovery), bit).text)
                .width == 0) {
            canvas_text(sight->canvas, row.x + row.width, row.y, ALIGN_RIGHT, ROLE_FAINT, "…");
            return;
        }
    }
    if (spare >= 2)
        pen_write(&pen, ROLE_FAINT, " = %d",
                  patterns_sum(discovery->found->columns, check, discovery->P) < 0);
}

void listing_checks(const Sight *sight, Rect area, const Sets *checks, size_t total, size_t latent)
{
    if (checks->count == 0 || area.height < 1)
        return;
    size_t heaviest = sets_at(checks, checks->count - 1).weight;
    int width = MIN(area.width, 8 + (int)heaviest * (name_width(story_discovery(sight)) + 3));
    size_t height = (size_t)area.height;
    size_t most_columns = (size_t)MAX(area.width / MAX(width, 1), 1);
    bool cut = checks->count < total || total > most_columns * height;
    size_t shown = MIN(checks->count, most_columns * height - cut);
    size_t columns = (shown + cut + height - 1) / height;
    size_t rows = (shown + cut + columns - 1) / columns;
    int pitch = height >= 3 * rows ? 2 : 1;
    area = rect_inset(area, (area.width - (int)columns * width) / 2,
                      (area.height - pitch * (int)(rows - 1) - 1) / 2);
    for (size_t i = 0; i < shown + cut; i++) {
        Rect row = {area.x + (int)(i / rows) * width, area.y + (int)(i % rows) * pitch, width, 1};
        if (i < shown)
            draw_check(sight, row, sets_at(checks, i), latent);
        else
            canvas_printf(sight->canvas, row.x, row.y, ALIGN_LEFT, ROLE_FAINT, "and %s more",
                          number_exact(total - shown).text);
    }
}

void listing_degrees(const Sight *sight, Rect *area, const Sets *checks)
{
    size_t n = story_discovery(sight)->found->visible;
    g_autofree size_t *degrees = g_new0(size_t, n);
    size_t largest = 0;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < checks->starts[checks->count]; i++)
        degrees[checks->bits[i]]++;
    for (size_t bit = 0; bit < n; bit++) {
        largest = MAX(largest, degrees[bit]);
        least = MIN(least, degrees[bit]);
    }
    size_t rows = MIN(largest - least + 1, (size_t)MAX(area->height - 1, 0) / 2);
    Rect bars = rect_cut_bottom(area, (int)rows);
    rect_cut_bottom(area, 1);
    for (size_t degree = largest; bars.height > 0; degree--) {
        bool rest = bars.height == 1 && degree > least;
        size_t count = 0;
        for (size_t bit = 0; bit < n; bit++)
            count += degrees[bit] == degree || (rest && degrees[bit] < degree);
        Pen pen = pen_at(sight->canvas, rect_cut_top(&bars, 1));
        pen_write(&pen, ROLE_TEXT, "%5zu bits in %s%zu", count, rest ? "≤" : "", degree);
        pen_write(&pen, ROLE_TEXT, degree == 1 ? " check  " : " checks ");
        int length = (int)ceil((double)count / (double)n * (pen.end - pen.x));
        for (int x = 0; x < length; x++)
            pen_write(&pen, degree == largest ? ROLE_DATA : ROLE_LATENT, "▪");
    }
}
