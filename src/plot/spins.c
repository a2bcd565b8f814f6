#include "plot/spins.h"

#include <math.h>

/* Tiles, each of some cells and holding some consecutive bits. */
typedef struct {
    int width, height; /* of a tile */
    size_t bits;       /* in a tile */
    int columns, rows;
} Tiling;

/* For a bit to a tile, the roomiest first. A tile of two rows or more has the bit's name. */
static const Tiling tilings[] = {
    {6, 3, 1, 0, 0}, {4, 2, 1, 0, 0}, {3, 2, 1, 0, 0},
    {3, 1, 1, 0, 0}, {2, 1, 1, 0, 0}, {1, 1, 1, 0, 0},
};

static size_t divide_up(size_t a, size_t b)
{
    return (a + b - 1) / b;
}

/* Evenly filled rows, in about the area's shape; a short word stays on one row. */
static Tiling fill(Tiling tiling, size_t n, Rect area)
{
    size_t tiles = divide_up(n, tiling.bits), most = (size_t)MAX(area.width / tiling.width, 1);
    size_t rows = divide_up(tiles, most), room = (size_t)(area.height / tiling.height);
    if (rows > 1)
        rows = MAX(rows, (size_t)sqrt((double)(tiles * room) / (double)most));
    tiling.columns = (int)divide_up(tiles, rows);
    tiling.rows = (int)divide_up(tiles, (size_t)tiling.columns);
    return tiling;
}

/* Circles would touch in a tile of one cell, and hundreds of them would drown the marks. */
static const char *value_glyph(Rect tile, size_t n, bool one)
{
    return tile.width > 1 && n <= 128 ? (one ? "●" : "○") : (one ? "•" : "·");
}

static Tiling choose_tiling(size_t n, Rect area)
{
    for (size_t i = 0; i < G_N_ELEMENTS(tilings); i++) {
        Tiling tiling = fill(tilings[i], n, area);
        bool named = tiling.height > 1, name_fits = (double)tiling.width > log10((double)n) + 1;
        if (tiling.rows * tiling.height <= area.height && (!named || name_fits))
            return tiling;
    }
    area.height -= area.height > 3; /* for the scale */
    size_t cells = (size_t)area.width * (size_t)area.height;
    return fill((Tiling){1, 1, divide_up(n, cells), 0, 0}, n, area);
}

static bool among(Bit bit, Bit first, size_t count)
{
    return bit != BIT_NONE && bit >= first && bit - first < count;
}

static void draw_tile(const Sight *sight, Rect tile, const uint8_t *word, Bit first, size_t room)
{
    const Descent *descent = sight_descent(sight);
    size_t count = MIN(room, descent->n - first), step = sight_step(sight);
    Bit wrong = BIT_NONE;
    size_t errors = 0;
    bool mended = false;
    for (Bit bit = first; bit < first + count; bit++) {
        wrong = word[bit] != descent->probe[bit] ? bit : wrong;
        errors += word[bit] != descent->probe[bit];
        mended |= descent->start[bit] != descent->probe[bit];
    }
    const char *glyph = room > 1 ? "·" : value_glyph(tile, descent->n, word[first]);
    Role role = sight_is_latent(sight, first) ? ROLE_LATENT : ROLE_FAINT;
    if (wrong != BIT_NONE || mended) {
        glyph = errors == 0 ? "✓" : errors == 1 ? "✗" : 2 * errors > count ? "▒" : "░";
        role = wrong != BIT_NONE ? ROLE_DEAD : ROLE_TRUE;
    }
    bool flipping = step < descent->flips && among(descent->steps[step].bit, first, count);
    if (flipping || among(sight->scene->spin, first, count))
        role = ROLE_SELECTED;
    canvas_text(sight->canvas, tile.x, tile.y, ALIGN_LEFT, role, glyph);

    BitName name = naming_bit(sight->facts->naming, wrong != BIT_NONE ? wrong : first);
    if (tile.height > 1)
        canvas_text(sight->canvas, tile.x, tile.y + 1, ALIGN_LEFT, ROLE_FAINT, name.text);
    canvas_target(sight->canvas, tile, "flip %s", name.text);
}

void spins_draw(const Sight *sight, Rect area)
{
    const Descent *descent = sight_descent(sight);
    if (area.width < 1 || area.height < 1)
        return;
    g_autofree uint8_t *word = g_malloc(descent->n);
    descent_state(descent, sight_step(sight), word);
    Tiling tiling = choose_tiling(descent->n, area);
    int left = area.x + (area.width - tiling.columns * tiling.width + tiling.width - 1) / 2;
    int top = area.y + (area.height - tiling.rows * tiling.height + tiling.height / 2) / 2;
    int index = 0, below = top + tiling.rows * tiling.height;
    if (tiling.bits > 1 && below < area.y + area.height)
        canvas_printf(sight->canvas, area.x + area.width / 2, below, ALIGN_CENTRE, ROLE_FAINT,
                      "%zu bits to a dot", tiling.bits);
    for (size_t first = 0; first < descent->n; first += tiling.bits, index++) {
        Rect tile = {left + index % tiling.columns * tiling.width,
                     top + index / tiling.columns * tiling.height, tiling.width, tiling.height};
        draw_tile(sight, tile, word, (Bit)first, tiling.bits);
    }
}
