#include "plot/spelling.h"

#include "io/text.h"

#include <string.h>

/* Each of the characters is spelled the same way. */
static const struct {
    const char *characters, *ascii;
} spellings[] = {
    /* clang-format off */
    {"─━╌┄┈╴╶–—−‑", "-"}, {"│┃╵╷▏▕", "|"}, {"╎┆┊⋮", ":"}, {"═≡", "="}, {"╱", "/"}, {"╲", "\\"},
    {"┌┐└┘╭╮╰╯├┤┬┴┼┏┓┗┛┣┫┳┻╋⊕", "+"}, {"█▇▉▊▋▌▐▓■▪◼", "#"}, {"▆▒", "="}, {"▄▅○◦◯°", "o"},
    {"▁▂␣", "_"}, {"▃·∙░▎▍", "."}, {"▀▔“”", "\""}, {"‘’′", "'"}, {"●•★∗", "*"}, {"◆◉", "@"},
    {"◇", "?"}, {"◌", "O"}, {"□▫◻", "%"}, {"×✗✘✕╳", "x"}, {"✓✔▼▾↓", "v"}, {"▲▴↑\u0302", "^"},
    {"▶▸►›⟩", ">"}, {"◀◂◄‹⟨", "<"}, {"→⇒", "->"}, {"←", "<-"}, {"↔", "<->"}, {"‖⏸", "||"},
    {"…⋯", "..."}, {"≈∼≃", "~"}, {"≤", "<="}, {"≥", ">="}, {"≠", "!="}, {"≪«", "<<"},
    {"≫»", ">>"}, {"±", "+/-"}, {"½", "1/2"}, {"√", "sqrt"}, {"∞", "inf"}, {"∈", " in "},
    {"∑Σ", "sum"}, {"∏Π", "prod"}, {"⌊⌈", "["}, {"⌋⌉", "]"}, {"⏎↵", "Enter"}, {"Δ", "D"},
    {"α", "alpha"}, {"β", "beta"}, {"δ", "delta"}, {"ε", "eps"}, {"θ", "theta"}, {"Θ", "Theta"},
    {"λ", "lambda"}, {"μµ", "mu"}, {"ξ", "xi"}, {"π", "pi"}, {"σ", "s"}, {"τ", "tau"},
    {"φ", "phi"},
    /* clang-format on */
};

static const char *listed_spelling(gunichar character)
{
    char text[8] = {0};
    g_unichar_to_utf8(character, text);
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        if (strstr(spellings[i].characters, text) != NULL)
            return spellings[i].ascii;
    }
    return NULL;
}

char spell_superscript(gunichar character)
{
    static const char raised[] = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿᵐᵏᴾᵘ";
    const char *found = character < 0x80 ? NULL : g_utf8_strchr(raised, -1, character);
    return (char)(found == NULL ? 0
                                : "0123456789+-()nmkPu"[g_utf8_pointer_to_offset(raised, found)]);
}

char spell_glyph(gunichar glyph)
{
    if (glyph < 0x80)
        return (char)glyph;
    const char *listed = listed_spelling(glyph);
    if (listed != NULL)
        return listed[0];
    /* An accented letter, a subscript or a wide space has a plain character at its root. */
    gunichar root;
    g_unichar_fully_decompose(glyph, TRUE, &root, 1);
    return (char)(root < 0x80 ? root : '?');
}

static void append_ascii(GString *out, gunichar character, gunichar previous)
{
    const char *listed = listed_spelling(character);
    if (listed != NULL) {
        g_string_append(out, listed);
    } else if (spell_superscript(character) != 0) {
        if (spell_superscript(previous) == 0)
            g_string_append_c(out, '^');
        g_string_append_c(out, spell_superscript(character));
    } else if (!g_unichar_iszerowidth(character)) {
        g_string_append_c(out, spell_glyph(character));
    }
}

char *spell(const char *text, bool ascii)
{
    char *printable = text_printable(text);
    if (!ascii)
        return printable;
    GString *out = g_string_new(NULL);
    gunichar previous = 0;
    for (const char *at = printable; *at != '\0'; at = g_utf8_next_char(at)) {
        if ((guchar)*at < 0x80)
            g_string_append_c(out, *at);
        else
            append_ascii(out, g_utf8_get_char(at), previous);
        previous = g_utf8_get_char(at);
    }
    g_free(printable);
    return g_string_free(out, FALSE);
}
