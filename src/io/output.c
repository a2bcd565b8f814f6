#include "io/output.h"

#include "io/text.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

struct Output {
    char *name;               /* for messages */
    char *target, *temporary; /* both NULL when writing directly */
    FILE *stream;
    bool placed;
};

/* Follows symbolic links, the last of which may name a file that does not exist yet. */
static char *final_target(const char *path)
{
    char *target = g_strdup(path);
    for (int i = 0; i < MOST_LINKS; i++) {
        g_autofree char *link = g_file_read_link(target, NULL);
        if (link == NULL)
            break;
        g_autofree char *folder = g_path_get_dirname(target);
        g_free(target);
        target = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
    }
    return target;
}

/* The openers return NULL and leave the cause in errno. */

static FILE *open_temporary(Output *output, const char *path, const struct stat *old)
{
    if (old != NULL && access(path, W_OK) != 0)
        return NULL;
    output->target = final_target(path);
    g_autofree char *folder = g_path_get_dirname(output->target);
    g_autofree char *temporary = g_build_filename(folder, ".grokscope-XXXXXX", NULL);
    int file = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, old != NULL ? 0600 : 0666);
    if (file < 0)
        return NULL;
    output->temporary = g_steal_pointer(&temporary);
    if (old != NULL)
        fchmod(file, old->st_mode & 0777); /* some file systems have no modes */
    return fdopen(file, "w");
}

static bool same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_open_as(FILE *stream, const struct stat *file)
{
    struct stat status;
    return fstat(fileno(stream), &status) == 0 && same_file(&status, file);
}

bool output_would_replace(const char *path, const char *other)
{
    struct stat a, b;
    return stat(path, &a) == 0 && S_ISREG(a.st_mode) && stat(other, &b) == 0 && same_file(&a, &b);
}

static FILE *open_path(Output *output, const char *path)
{
    struct stat old;
    if (stat(path, &old) != 0)
        return errno == ENOENT && *path != '\0' ? open_temporary(output, path, NULL) : NULL;
    /* /dev/stdout may lead to a file that the shell is appending to. */
    if (is_open_as(stdout, &old))
        return stdout;
    if (is_open_as(stderr, &old))
        return stderr;
    return S_ISREG(old.st_mode) ? open_temporary(output, path, &old) : fopen(path, "w");
}

/* Reports errno. */
static bool fail_to_write(const Output *output, GrokError code, GError **error)
{
    return fail(error, code, "cannot write %s: %s", output->name, g_strerror(errno));
}

Output *output_open(const char *path, GError **error)
{
    bool standard = path == NULL || strcmp(path, "-") == 0;
    g_autoptr(Output) output = g_new0(Output, 1);
    output->name = text_printable(standard ? "to standard output" : path);
    output->stream = standard ? stdout : open_path(output, path);
    if (output->stream != NULL)
        return g_steal_pointer(&output);
    bool exhausted = errno == ENOSPC || errno == EDQUOT || errno == EMFILE || errno == ENOMEM;
    fail_to_write(output, exhausted ? GROK_ERROR_SYSTEM : GROK_ERROR_INPUT, error);
    return NULL;
}

FILE *output_stream(Output *output)
{
    return output->stream;
}

/* stdio drops what it could not write, and the cause with it: a second try recovers that. */
static bool flush(FILE *stream)
{
    if (!ferror(stream))
        return fflush(stream) == 0;
    if (fputc('\n', stream) != EOF && fflush(stream) == 0)
        errno = EIO;
    return false;
}

static bool close_stream(Output *output)
{
    FILE *stream = g_steal_pointer(&output->stream);
    return stream == NULL || stream == stdout || stream == stderr || fclose(stream) == 0;
}

bool output_commit(Output *output, GError **error)
{
    bool replacing = output->temporary != NULL;
    output->placed = flush(output->stream) && (!replacing || fsync(fileno(output->stream)) == 0) &&
                     close_stream(output) &&
                     (!replacing || rename(output->temporary, output->target) == 0);
    return output->placed || fail_to_write(output, GROK_ERROR_SYSTEM, error);
}

void output_free(Output *output)
{
    if (output == NULL)
        return;
    close_stream(output);
    if (output->temporary != NULL && !output->placed)
        unlink(output->temporary);
    g_free(output->name);
    g_free(output->target);
    g_free(output->temporary);
    g_free(output);
}

const char *output_temporary(const Output *output)
{
    return output->temporary;
}
