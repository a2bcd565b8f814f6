#include "core/base.h"

GQuark grok_error_quark(void)
{
    return g_quark_from_static_string("grok-error");
}

void fail_with(GError **error, GrokError code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(GROK_ERROR, (int)code, format, arguments));
    va_end(arguments);
}

bool forgive_reach(GError *cause, GError **error)
{
    if (cause == NULL || g_error_matches(cause, GROK_ERROR, GROK_ERROR_REACH)) {
        g_clear_error(&cause);
        return true;
    }
    g_propagate_error(error, cause);
    return false;
}

void *alloc_large(size_t count, size_t size, GError **error)
{
    void *memory = g_try_malloc0_n(MAX(count, 1), MAX(size, 1));
    if (memory == NULL) {
        fail_with(error, GROK_ERROR_SYSTEM, "out of memory: the system refused %.0f MB",
                  (double)count * (double)size / 1e6);
    }
    return memory;
}

CountText count_text(Count count)
{
    CountText out = {{0}};
    if (count == COUNT_UNKNOWN)
        return out;
    char *end = out.text;
    do {
        *end++ = (char)('0' + (int)(count % 10));
        count /= 10;
    } while (count > 0);
    g_strreverse(out.text);
    return out;
}
