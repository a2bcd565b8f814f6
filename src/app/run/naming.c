#include "app/run/naming.h"

BitName naming_bit(Naming naming, Bit bit)
{
    BitName name;
    const Sets *visible = naming.source->visible;
    if (bit < visible->count)
        g_snprintf(name.text, sizeof name.text, "%u", sets_at(visible, bit).bits[0] + 1);
    else
        g_snprintf(name.text, sizeof name.text, "h%zu", bit - visible->count + 1);
    return name;
}

char *naming_set(Naming naming, Set set)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < set.weight; i++) {
        if (i > 0)
            g_string_append_c(text, ' ');
        g_string_append(text, naming_bit(naming, set.bits[i]).text);
    }
    return g_string_free(text, false);
}

Bit naming_find(Naming naming, const char *name)
{
    for (Bit bit = 0; bit < naming.source->visible->count + naming.latents; bit++) {
        if (g_str_equal(naming_bit(naming, bit).text, name))
            return bit;
    }
    return BIT_NONE;
}
