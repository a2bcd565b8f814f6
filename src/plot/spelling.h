/* Text as a device may be given it. */
#pragma once

#include "core/base.h"

/* Valid UTF-8 in which whatever could steer a terminal is written out, as "\x1b"; with `ascii`,
 * plain ASCII. Spelling it again changes nothing. For g_free. */
char *spell(const char *text, bool ascii);

/* One ASCII character to stand for a glyph. */
char spell_glyph(gunichar glyph);

/* The character that a superscript raises, such as '7' for "⁷"; else 0. */
char spell_superscript(gunichar character);
