/* What the captions share. Each story is a file in plot/captions. */
#include "plot/caption.h"

#include <math.h>

void caption_add(GString *caption, const char *format, ...)
{
    if (caption->len > 0)
        g_string_append_c(caption, ' ');
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(caption, format, arguments);
    va_end(arguments);
}

void caption_add_hint(GString *caption, const Sight *sight, const char *hint)
{
    if (sight_interactive(sight))
        caption_add(caption, "%s", hint);
}

void caption_add_wait(GString *caption, const Sight *sight)
{
    const Facts *facts = sight->facts;
    if (facts->live_n == 0 || !sight_interactive(sight))
        return;
    if (isfinite(facts->seconds))
        caption_add(caption, "A step takes about %s at this size;",
                    number_seconds(facts->seconds).text);
    else
        caption_add(caption, "This size is out of reach;");
    caption_add(caption, "press L for n=%zu, which runs live.", facts->live_n);
}
