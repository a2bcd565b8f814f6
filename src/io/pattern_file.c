#include "io/pattern_file.h"

#include "io/rows.h"
#include "io/text.h"

/* A single row or a single column may be a stream of patterns. */
static bool cut_stream(const Reader *reader, Rows *rows, size_t n)
{
    size_t length = rows->count * rows->width;
    if (n == 0 && length > MAX_BITS && length > (rows->width == 1 ? MAX_PATTERNS : 0)) {
        return reader_fail(reader,
                           "one stream of %zu bits is beyond the limit: give the length of a "
                           "pattern with -n, or the code",
                           length);
    }
    if (n == 0) {
        reader_note(reader,
                    "read as %zu pattern%s of %zu bit%s; if it is a stream, give the length of a "
                    "pattern with -n",
                    rows->count, plural(rows->count), rows->width, plural(rows->width));
    }
    if (n == 0 || n == rows->width || length < n)
        return true;
    if (length % n != 0) {
        return reader_fail(reader,
                           "truncated, or of another length: a stream of %zu bits is %zu "
                           "pattern%s of %zu, with %zu left over",
                           length, length / n, plural(length / n), n, length % n);
    }
    rows->count = length / n;
    rows->width = n;
    reader_note(reader, "cut one stream into %zu pattern%s of %zu bits", rows->count,
                plural(rows->count), n);
    return true;
}

static bool check_limits(const Reader *reader, const Rows *rows)
{
    if (rows->width > MAX_BITS) {
        return reader_fail(reader, "patterns of %zu bits are beyond the limit of %d", rows->width,
                           MAX_BITS);
    }
    return rows->count <= MAX_PATTERNS ||
           reader_fail(reader, "%zu patterns are beyond the limit of %d", rows->count,
                       MAX_PATTERNS);
}

/* Whether the values are spins, of which +1 is bit 0 (Eq. 8). */
static bool holds_spins(const Reader *reader, const Rows *rows)
{
    bool spins = rows->minus_line != 0 || (rows->plus && rows->zero_line == 0);
    if (spins)
        reader_note(reader, "read as spins: +1 is bit 0, and -1 is bit 1");
    else if (rows->zero_line == 0)
        reader_note(reader, "every value is 1, which was read as bit 1; for the spin, write +1");
    return spins;
}

static Patterns *by_column(const Rows *rows, bool spins, GError **error)
{
    Patterns *patterns = patterns_new(rows->width, rows->count, error);
    for (size_t w = 0; patterns != NULL && w < patterns->words; w++) {
        for (size_t bit = 0; bit < rows->width; bit += 64) {
            uint64_t block[64] = {0};
            for (size_t i = 0; i < MIN(64, rows->count - 64 * w); i++)
                block[i] = rows_word(rows, (64 * w + i) * rows->width + bit) ^ -(uint64_t)spins;
            bits_transpose(block);
            for (size_t i = 0; i < MIN(64, rows->width - bit); i++)
                patterns_column(patterns, bit + i)[w] = block[i];
        }
    }
    return patterns;
}

Patterns *pattern_file_parse(const char *text, const char *name, size_t n, GPtrArray *notes,
                             GError **error)
{
    g_autofree char *shown = text_name(name);
    Reader reader = reader_start(text, shown, notes, error);
    g_auto(Rows) rows = {0};
    if (!rows_read(&reader, &rows))
        return NULL;
    if (reader.skipped > 0)
        reader_note(&reader, "skipped %zu blank or comment line%s", reader.skipped,
                    plural(reader.skipped));
    bool stream = rows.count == 1 || rows.width == 1;
    if ((stream && !cut_stream(&reader, &rows, n)) || !check_limits(&reader, &rows))
        return NULL;
    return by_column(&rows, holds_spins(&reader, &rows), error);
}

Patterns *pattern_file_read(const char *path, size_t n, GPtrArray *notes, GError **error)
{
    g_autofree char *text = text_load(path, error);
    return text == NULL ? NULL : pattern_file_parse(text, path, n, notes, error);
}

void pattern_file_write(const Patterns *patterns, size_t count, FILE *stream)
{
    size_t n = patterns->n;
    g_autofree uint64_t *lanes = g_new(uint64_t, n); /* 64 patterns, gathered from the columns */
    g_autofree char *line = g_malloc(n + 1);
    line[n] = '\n';
    for (size_t pattern = 0; pattern < count && !ferror(stream); pattern++) {
        for (size_t bit = 0; pattern % 64 == 0 && bit < n; bit++)
            lanes[bit] = patterns_column(patterns, bit)[pattern / 64];
        for (size_t bit = 0; bit < n; bit++)
            line[bit] = (char)('0' + (lanes[bit] >> pattern % 64 & 1));
        fwrite(line, 1, n + 1, stream);
    }
}
