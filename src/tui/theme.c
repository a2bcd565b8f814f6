#include "tui/theme.h"

/* The terminal's own foreground or background. */
enum { OWN = -1 };

typedef struct {
    short of_256, of_8;
    attr_t emphasis;      /* always */
    attr_t if_uncoloured; /* where the role gets no colour of its own */
} Colouring;

/* The background stays the user's. Each of the 256-colour choices has a contrast of at least 3:1
 * against both black and white, and roles that meet in a chart are told apart by blue against
 * orange, never by red against green. Of the eight, blue vanishes on black, and yellow, green
 * and cyan on white. */
/* clang-format off */
static const Colouring colourings[ROLES] = {
    [ROLE_TEXT]     = {OWN, OWN,           A_NORMAL,           A_NORMAL},
    [ROLE_STRONG]   = {OWN, OWN,           A_BOLD,             A_NORMAL},
    [ROLE_FAINT]    = {245, OWN,           A_NORMAL,           A_DIM},
    [ROLE_FRAME]    = {242, OWN,           A_NORMAL,           A_DIM},
    [ROLE_ACCENT]   = { 99, OWN,           A_BOLD,             A_NORMAL},
    [ROLE_SELECTED] = { 99, OWN,           A_BOLD | A_REVERSE, A_NORMAL},
    [ROLE_DATA]     = { 33, OWN,           A_NORMAL,           A_BOLD},
    [ROLE_THEORY]   = {245, OWN,           A_NORMAL,           A_DIM},
    [ROLE_PIN]      = {139, OWN,           A_NORMAL,           A_NORMAL},
    [ROLE_TRUE]     = { 29, OWN,           A_NORMAL,           A_BOLD},
    [ROLE_JUNK]     = {166, COLOR_MAGENTA, A_NORMAL,           A_NORMAL},
    [ROLE_DEAD]     = {197, COLOR_RED,     A_BOLD,             A_NORMAL},
    [ROLE_TRAIN]    = {136, COLOR_MAGENTA, A_NORMAL,           A_NORMAL},
    [ROLE_TEST]     = { 32, OWN,           A_NORMAL,           A_BOLD},
    [ROLE_LATENT]   = {170, COLOR_MAGENTA, A_BOLD,             A_NORMAL},
};
/* clang-format on */

Theme *theme_new(void)
{
    Theme *theme = g_new0(Theme, 1);
    const char *refusal = g_getenv("NO_COLOR");
    if ((refusal == NULL || *refusal == '\0') && has_colors() && start_color() == OK &&
        use_default_colors() == OK)
        theme->colours = COLORS == 256 ? 256 : 8;
    return theme;
}

static bool recedes(Role role)
{
    return colourings[role].if_uncoloured == A_DIM;
}

static short colour_of(const Theme *theme, Role role, bool presenting)
{
    if (theme->colours == 0 || (presenting && recedes(role) && role != ROLE_FRAME))
        return OWN;
    return (short)(theme->colours == 256 ? colourings[role].of_256 : colourings[role].of_8);
}

static short pair_of(Theme *theme, short foreground, short background)
{
    short *pair = &theme->pairs[foreground + 1][background + 1];
    if (*pair == 0 && (foreground != OWN || background != OWN)) {
        *pair = ++theme->pair_count;
        init_pair(*pair, foreground, background);
    }
    return *pair;
}

cchar_t theme_paint(Theme *theme, Cell cell, bool presenting)
{
    short front = colour_of(theme, cell.role, presenting);
    short back = OWN;
    attr_t attributes = colourings[cell.role].emphasis;
    if (presenting)
        attributes |= recedes(cell.role) || cell.glyph == ' ' ? A_NORMAL : A_BOLD;
    else if (front == OWN)
        attributes |= colourings[cell.role].if_uncoloured;

    if (cell.behind != ROLES) {
        back = colour_of(theme, cell.behind, presenting);
        if (back == front) {
            cell.glyph = cell_plain(cell);
            back = OWN;
        } else if (back == OWN) { /* the text's own colour can only go behind by reversal */
            back = front;
            front = OWN;
            attributes = A_REVERSE;
        }
    }
    cchar_t painted;
    setcchar(&painted, (wchar_t[]){(wchar_t)cell.glyph, (wchar_t)cell.accent, 0}, attributes,
             pair_of(theme, front, back), NULL);
    return painted;
}
