#include "plot/glyphs.h"

static gunichar nth(const char *characters, unsigned index)
{
    return g_utf8_get_char(g_utf8_offset_to_pointer(characters, index));
}

static gunichar braille_of_dots(unsigned dots)
{
    static const unsigned bits[] = {0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80};
    gunichar glyph = 0x2800;
    for (unsigned i = 0; i < G_N_ELEMENTS(bits); i++)
        glyph |= (dots >> i & 1) * bits[i];
    return glyph;
}

static gunichar ascii_of_dots(unsigned dots)
{
    int first = g_bit_nth_lsf(dots, -1);
    int last = g_bit_nth_msf(dots, -1);
    int top = first / DOTS_ACROSS;
    int bottom = last / DOTS_ACROSS;
    if (bottom - top < 2)
        return nth("''---._", (unsigned)(top + bottom));
    int lean = last % DOTS_ACROSS - first % DOTS_ACROSS;
    return nth("/|\\", (unsigned)(lean + 1));
}

gunichar glyph_of_dots(unsigned dots, Stroke stroke, Glyphs glyphs)
{
    if (glyphs == GLYPHS_BRAILLE)
        return braille_of_dots(dots);
    if (stroke == STROKE_DOTTED)
        return nth("·", 0);
    if (glyphs == GLYPHS_ASCII)
        return stroke == STROKE_HEAVY ? '#' : ascii_of_dots(dots);
    return nth(" ▀▄█", ((dots & 0x0f) != 0) + 2U * ((dots & 0xf0) != 0));
}

gunichar glyph_of_arms(unsigned arms, Stroke stroke)
{
    static const char *const sets[] = {
        [STROKE_SOLID] = " │─└││┌├─┘─┴┐┤┬┼",
        [STROKE_DASHED] = " ╎╌└╎╎┌├╌┘╌┴┐┤┬┼",
        [STROKE_DOTTED] = " ┊┈└┊┊┌├┈┘┈┴┐┤┬┼",
        [STROKE_HEAVY] = " ┃━┗┃┃┏┣━┛━┻┓┫┳╋",
    };
    return nth(sets[stroke], arms);
}

gunichar glyph_of_bands(unsigned bands)
{
    unsigned count = (unsigned)__builtin_popcount(bands);
    if (bands >> (BANDS - 1) != 0)
        return nth(" ▁▂▃▄▅▆▇█", count);
    if (count > 5)
        return nth("█", 0);
    return nth("▄▀", (bands & 0x0f) != 0);
}

gunichar glyph_of_eighths(int eighths)
{
    return nth(" ▏▎▍▌▋▊▉█", (unsigned)eighths);
}

gunichar glyph_of_mark(Mark mark)
{
    return nth("•●○■◆✗", mark);
}

unsigned bubble_size(double share)
{
    return 1U + (share >= 0.12) + (share >= 0.45);
}

gunichar glyph_of_bubble(unsigned size, Glyphs glyphs)
{
    return nth(glyphs == GLYPHS_ASCII ? " .oO" : " ·•●", size);
}
