#include "io/text.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK = 1 << 18 };

typedef struct {
    char *bytes; /* with room for a final NUL */
    size_t size, room;
} Buffer;

static bool is_utf16(const Buffer *buffer)
{
    return buffer->size >= 2 &&
           (memcmp(buffer->bytes, "\xff\xfe", 2) == 0 || memcmp(buffer->bytes, "\xfe\xff", 2) == 0);
}

static bool fail_binary(GError **error)
{
    return fail(error, GROK_ERROR_INPUT,
                "this is binary data, not text: unpack it, or save it as plain text in UTF-8");
}

static bool fail_unreadable(GError **error)
{
    return fail(error, GROK_ERROR_INPUT, "%s", g_strerror(errno));
}

/* Makes room for `size` bytes and one more read. */
static bool reserve(Buffer *buffer, uint64_t size, GError **error)
{
    if (size > MAX_TEXT_BYTES)
        return fail(error, GROK_ERROR_INPUT, "longer than the limit of %d MB",
                    MAX_TEXT_BYTES >> 20);
    if (size < buffer->room)
        return true;
    size_t room = MIN(MAX(size, 2 * buffer->room), MAX_TEXT_BYTES) + CHUNK;
    char *bytes = g_try_realloc(buffer->bytes, room + 1);
    if (bytes == NULL)
        return fail(error, GROK_ERROR_SYSTEM, "out of memory: the system refused %zu MB",
                    room >> 20);
    *buffer = (Buffer){bytes, buffer->size, room};
    return true;
}

static bool read_all(int file, Buffer *buffer, GError **error)
{
    struct stat status;
    if (file < 0 || fstat(file, &status) != 0)
        return fail_unreadable(error);
    if (S_ISDIR(status.st_mode))
        return fail(error, GROK_ERROR_INPUT, "this is a directory, not a file");
    if (!reserve(buffer, S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0, error))
        return false;
    while (reserve(buffer, buffer->size, error)) {
        char *fresh = buffer->bytes + buffer->size;
        ssize_t got = read(file, fresh, MIN(CHUNK, buffer->room - buffer->size));
        if (got < 0 && errno == EINTR)
            continue;
        if (got <= 0)
            return got == 0 || fail_unreadable(error);
        buffer->size += (size_t)got;
        if (!is_utf16(buffer) && memchr(fresh, 0, (size_t)got) != NULL)
            return fail_binary(error);
    }
    return false;
}

static bool decode(Buffer *buffer, GError **error)
{
    buffer->bytes[buffer->size] = '\0';
    if (is_utf16(buffer)) {
        size_t size = 0;
        char *utf8 =
            g_convert(buffer->bytes, (gssize)buffer->size, "UTF-8", "UTF-16", NULL, &size, NULL);
        g_free(buffer->bytes);
        *buffer = (Buffer){utf8, size, size};
        return (utf8 != NULL && strlen(utf8) == size) || fail_binary(error);
    }
    if (g_str_has_prefix(buffer->bytes, "\xef\xbb\xbf"))
        memmove(buffer->bytes, buffer->bytes + 3, buffer->size - 2);
    return true;
}

static void unify_line_ends(char *text)
{
    char *to = strchr(text, '\r');
    for (const char *from = to; from != NULL && *from != '\0';) {
        from += from[1] == '\n' ? 2 : 1;
        size_t length = strcspn(from, "\r");
        *to++ = '\n';
        memmove(to, from, length);
        from += length;
        to += length;
    }
    if (to != NULL)
        *to = '\0';
}

char *text_load(const char *path, GError **error)
{
    bool piped = strcmp(path, "-") == 0;
    int file = piped ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    Buffer buffer = {0};
    bool loaded = read_all(file, &buffer, error) && decode(&buffer, error);
    if (!piped && file >= 0)
        close(file);
    if (!loaded) {
        g_autofree char *name = text_name(path);
        g_prefix_error(error, "%s: ", name);
        g_free(buffer.bytes);
        return NULL;
    }
    unify_line_ends(buffer.bytes);
    return buffer.bytes;
}

char *text_printable(const char *text)
{
    GString *shown = g_string_new(NULL);
    while (*text != '\0') {
        gunichar c = g_utf8_get_char_validated(text, -1);
        if (!g_unichar_validate(c) || (c < 0x80 && g_ascii_iscntrl((char)c))) {
            g_string_append_printf(shown, "\\x%02x", (unsigned char)*text++);
            continue;
        }
        GUnicodeType type = g_unichar_type(c);
        if (type == G_UNICODE_CONTROL || type == G_UNICODE_FORMAT ||
            type == G_UNICODE_LINE_SEPARATOR || type == G_UNICODE_PARAGRAPH_SEPARATOR)
            g_string_append_printf(shown, "\\u%04x", c);
        else
            g_string_append_unichar(shown, c);
        text = g_utf8_next_char(text);
    }
    return g_string_free(shown, FALSE);
}

char *text_name(const char *path)
{
    return text_printable(strcmp(path, "-") == 0 ? "standard input" : path);
}
