#include "plot/digits.h"

#include "plot/spelling.h"

/* A numeral is five rows of square pixels, an octal digit a row. */
enum { PIXEL_ROWS = 5 };

typedef struct {
    gunichar character;
    int width;
    unsigned rows;
} Numeral;

static const Numeral numerals[] = {
    {'0', 3, 075557}, {'1', 3, 026227}, {'2', 3, 071747},  {'3', 3, 071317}, {'4', 3, 055711},
    {'5', 3, 074717}, {'6', 3, 074757}, {'7', 3, 071111},  {'8', 3, 075757}, {'9', 3, 075717},
    {'.', 1, 000001}, {',', 1, 000011}, {'%', 3, 051245},  {'-', 3, 000700}, {'+', 3, 002720},
    {'=', 3, 007070}, {'/', 3, 011244}, {0xd7, 3, 005250}, {'?', 3, 071302}, {'k', 3, 045655},
    {'M', 3, 057755}, {'P', 3, 075744}, {' ', 1, 0},
};

static const Numeral *numeral_of(gunichar character)
{
    for (size_t i = 0; i < G_N_ELEMENTS(numerals); i++) {
        if (numerals[i].character == character)
            return &numerals[i];
    }
    return NULL;
}

static void draw_numeral(Canvas *canvas, const Numeral *numeral, Point corner, int scale, Role role)
{
    for (int row = 0; row < PIXEL_ROWS; row++) {
        unsigned pixels = numeral->rows >> 3 * (PIXEL_ROWS - 1 - row);
        for (int column = 0; column < numeral->width; column++) {
            Point from = {corner.x + column * scale, corner.y + row * scale / 2.0};
            if (pixels >> (numeral->width - 1 - column) & 1)
                canvas_fill(canvas, from, (Point){from.x + scale, from.y + scale / 2.0}, role);
        }
    }
}

/* How the next piece of a text is set: a numeral, or a run of ordinary characters. */
typedef struct {
    const Numeral *numeral;
    int scale;
    bool raised;
    char text[64];
} Piece;

static Piece next_piece(const char **text, int scale)
{
    gunichar character = g_utf8_get_char(*text);
    char lowered = spell_superscript(character);
    Piece piece = {.scale = scale, .raised = lowered != 0};
    const char *end = g_utf8_next_char(*text);
    if (piece.raised) {
        piece.scale = scale / 2;
        piece.numeral = piece.scale > 0 ? numeral_of((gunichar)lowered) : NULL;
        piece.text[0] = lowered;
    } else {
        /* A word stays whole, even if it has a k in it. */
        while (g_unichar_isalpha(character) && end - *text < 48 &&
               (g_unichar_isalpha(g_utf8_get_char(end)) || g_unichar_ismark(g_utf8_get_char(end))))
            end = g_utf8_next_char(end);
        piece.numeral = end == g_utf8_next_char(*text) ? numeral_of(character) : NULL;
        g_strlcpy(piece.text, *text, (size_t)(end - *text) + 1);
    }
    *text = end;
    return piece;
}

static int piece_width(const Canvas *canvas, const Piece *piece)
{
    return piece->numeral != NULL ? (piece->numeral->width + 1) * piece->scale
                                  : canvas_width(canvas, piece->text);
}

static int digits_width(const Canvas *canvas, int scale, const char *text)
{
    int width = 0;
    int trailing = 0;
    while (*text != '\0') {
        Piece piece = next_piece(&text, scale);
        width += piece_width(canvas, &piece);
        trailing = piece.numeral != NULL ? piece.scale : 0;
    }
    return width - trailing;
}

int digits_draw(Canvas *canvas, int x, int y, Align align, Role role, int scale, const char *text)
{
    int width = digits_width(canvas, scale, text);
    x -= align == ALIGN_RIGHT ? width : align == ALIGN_CENTRE ? width / 2 : 0;
    int baseline = y + (PIXEL_ROWS * scale - 1) / 2;
    while (*text != '\0') {
        Piece piece = next_piece(&text, scale);
        if (piece.numeral != NULL)
            draw_numeral(canvas, piece.numeral, (Point){x, y}, piece.scale, role);
        else
            canvas_text(canvas, x, piece.raised ? y : baseline, ALIGN_LEFT, role, piece.text);
        x += piece_width(canvas, &piece);
    }
    return width;
}
