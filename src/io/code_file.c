#include "io/code_file.h"

#include "io/bundle.h"
#include "io/matrix.h"
#include "io/path.h"
#include "io/text.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    CodeFormat written_as;
    const char *extensions[4];         /* ends with NULL */
    bool (*recognises)(Reader reader); /* NULL takes anything */
    bool (*parse)(Reader *reader, Matrix *matrix);
    void (*write)(const Code *code, FILE *stream);
} Format;

/* In the order in which they are tried. */
static const Format formats[] = {
    {CODE_MATRIX_MARKET, {".mtx", ".mmx", ".mm"}, market_recognises, market_parse, market_write},
    {.recognises = qc_recognises, .parse = qc_parse},
    {CODE_ALIST, {".alist"}, alist_recognises, alist_parse, alist_write},
    {CODE_DENSE, {".txt", ".dense"}, NULL, dense_parse, dense_write},
};

Code *code_file_parse(const char *text, const char *name, bool transpose, GPtrArray *notes,
                      GError **error)
{
    g_autofree char *shown = text_name(name);
    const Format *format = formats;
    while (format->recognises != NULL && !format->recognises(reader_start(text, shown, NULL, NULL)))
        format++;
    Reader reader = reader_start(text, shown, notes, error);
    g_autoptr(Sets) rows = sets_new();
    Matrix matrix = {transpose, 0, rows};
    if (!format->parse(&reader, &matrix))
        return NULL;
    size_t n = matrix.transposed ? rows->count : matrix.columns;
    Sets *checks =
        matrix.transposed ? sets_transpose(rows, matrix.columns, error) : g_steal_pointer(&rows);
    if (checks == NULL)
        return NULL;
    if (checks->count > n && !transpose) {
        reader_note(&reader, "has more checks (%zu) than bits (%zu); --transpose swaps them",
                    checks->count, n);
    }
    return code_new(n, checks);
}

/* The name of a bundled code, or NULL for any other bundled file. */
static char *bundled_name(const BundledFile *file)
{
    static const char folder[] = "data/codes/";
    if (!g_str_has_prefix(file->path, folder))
        return NULL;
    const char *name = file->path + sizeof folder - 1;
    return g_strndup(name, strcspn(name, "."));
}

char *code_file_bundled_names(void)
{
    GString *names = g_string_new(NULL);
    for (const BundledFile *file = bundled_files; file->path != NULL; file++) {
        g_autofree char *name = bundled_name(file);
        if (name != NULL)
            g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", name);
    }
    return g_string_free(names, FALSE);
}

static const char *bundled_text(const char *wanted)
{
    for (const BundledFile *file = bundled_files; file->path != NULL; file++) {
        g_autofree char *name = bundled_name(file);
        if (g_strcmp0(name, wanted) == 0)
            return file->text;
    }
    return NULL;
}

Code *code_file_read(const char *name, bool transpose, GPtrArray *notes, GError **error)
{
    struct stat status;
    bool found = stat(name, &status) == 0;
    bool missing = !found && errno == ENOENT && strcmp(name, "-") != 0;
    const char *bundled = bundled_text(name);
    if (bundled != NULL && (!found || S_ISDIR(status.st_mode)))
        return code_file_parse(bundled, name, transpose, NULL, error);
    if (missing) {
        g_autofree char *shown = text_name(name);
        g_autofree char *names = code_file_bundled_names();
        fail_with(error, GROK_ERROR_INPUT,
                  "%s: no such file or bundled code; the bundled codes are %s", shown, names);
        return NULL;
    }
    g_autofree char *text = text_load(name, error);
    return text == NULL ? NULL : code_file_parse(text, name, transpose, notes, error);
}

/* NULL if the extension names none. */
static const Format *format_named(const char *path)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (path_extension_among(path, formats[i].extensions))
            return &formats[i];
    }
    return NULL;
}

CodeFormat code_format_for(const char *path)
{
    const Format *format = format_named(path);
    return format != NULL ? format->written_as : CODE_ALIST;
}

bool code_file_named(const char *path)
{
    return format_named(path) != NULL && code_format_for(path) != CODE_DENSE;
}

void code_file_write(const Code *code, CodeFormat format, FILE *stream)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (formats[i].write != NULL && formats[i].written_as == format)
            formats[i].write(code, stream);
    }
}
