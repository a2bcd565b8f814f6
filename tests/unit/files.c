/* Loading text and writing output, in a folder of the test's own. */
#include "io/output.h"
#include "io/text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static void put(const char *path, const char *bytes, size_t size)
{
    g_assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
}
#define PUT(path, literal) put(path, literal, sizeof(literal) - 1)

static void expect_text(const char *path, const char *wanted)
{
    g_autofree char *text = text_load(path, NULL);
    g_assert_cmpstr(text, ==, wanted);
}

static void expect_unreadable(const char *path, const char *message)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(text_load(path, &error));
    g_assert_error(error, GROK_ERROR, GROK_ERROR_INPUT);
    g_assert_true(g_pattern_match_simple(message, error->message));
}

/* Empties the folder, and returns how many files it held. */
static size_t sweep(void)
{
    g_autoptr(GDir) folder = g_dir_open(".", 0, NULL);
    size_t count = 0;
    for (const char *name; (name = g_dir_read_name(folder)) != NULL; count++)
        g_assert_cmpint(remove(name), ==, 0);
    return count;
}

static void test_encodings(void)
{
    PUT("a", "");
    expect_text("a", "");
    PUT("a", "\xef\xbb\xbfx\r\ny\r\rz\n\r\n\r");
    expect_text("a", "x\ny\n\nz\n\n\n");
    PUT("a", "\xff\xfex\0\xe9\0\r\0\n\0");
    expect_text("a", "xé\n");
    PUT("a", "\xfe\xff\0x\0\xe9");
    expect_text("a", "xé");
    PUT("a", "caf\xe9");
    expect_text("a", "caf\xe9");
    sweep();
}

static void test_long_pipe(void)
{
    g_autofree char *line = g_strnfill(1 << 20, 'x');
    int ends[2];
    g_assert_cmpint(pipe(ends), ==, 0);
    if (fork() == 0)
        _exit(write(ends[1], line, strlen(line)) < 0);
    close(ends[1]);
    dup2(ends[0], STDIN_FILENO);
    close(ends[0]);
    expect_text("-", line);
}

static void test_not_text(void)
{
    expect_unreadable("missing\x1b", "missing\\x1b: *");
    expect_unreadable(".", ".: *directory*");
    expect_unreadable("/dev/zero", "*binary*");
    PUT("a", "01\n\0");
    expect_unreadable("a", "a: *binary*");
    PUT("a", "\xff\xfex\0y");
    expect_unreadable("a", "a: *binary*");
    PUT("a", "\xff\xfex\0\0\0y\0");
    expect_unreadable("a", "a: *binary*");
    g_assert_cmpint(truncate("a", MAX_TEXT_BYTES + 1), ==, 0);
    expect_unreadable("a", "a: longer than the limit*");
    sweep();
}

static void test_printable(void)
{
    const char *const pairs[][2] = {
        {"k̂ → 2⁸ \\n", "k̂ → 2⁸ \\n"},
        {"\x1b]0;x\a\n\x7f", "\\x1b]0;x\\x07\\x0a\\x7f"},
        {"\xc2\x9b \xe2\x80\x8f", "\\u009b \\u200f"},
        {"caf\xe9 \xed\xa0\x80 \xe2\x80", "caf\\xe9 \\xed\\xa0\\x80 \\xe2\\x80"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        g_autofree char *once = text_printable(pairs[i][0]);
        g_autofree char *twice = text_printable(once);
        g_assert_cmpstr(once, ==, pairs[i][1]);
        g_assert_cmpstr(twice, ==, once);
    }
}

static bool replace(const char *path, const char *text, GError **error)
{
    g_autoptr(Output) output = output_open(path, error);
    if (output == NULL)
        return false;
    fputs(text, output_stream(output));
    return output_commit(output, error);
}

static unsigned mode_of(const char *path)
{
    struct stat status;
    g_assert_cmpint(lstat(path, &status), ==, 0);
    return status.st_mode;
}

static void test_replacing(void)
{
    umask(022);
    g_assert_true(replace("a", "one", NULL));
    g_assert_cmpuint(mode_of("a") & 0777, ==, 0644);
    chmod("a", 0660);
    g_assert_cmpint(symlink("a", "link") | symlink("new", "dangling"), ==, 0);
    g_assert_true(replace("link", "two", NULL) && replace("dangling", "three", NULL));
    expect_text("a", "two");
    expect_text("new", "three");
    g_assert_cmpuint(mode_of("a") & 0777, ==, 0660);
    g_assert_true(S_ISLNK(mode_of("link")) && S_ISLNK(mode_of("dangling")));
    g_assert_cmpuint(sweep(), ==, 4);
}

static void test_abandoning(void)
{
    PUT("a", "good");
    Output *output = output_open("a", NULL);
    fputs("half", output_stream(output));
    fflush(output_stream(output));
    expect_text(output_temporary(output), "half");
    output_free(output);
    expect_text("a", "good");
    g_assert_cmpuint(sweep(), ==, 1);
}

/* A limit on file size stands in for a full disk. */
static void test_no_room(void)
{
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    PUT("a", "good");
    for (size_t size = 2000; size < 1000000; size *= 16) {
        g_autofree char *text = g_strnfill(size, 'x');
        g_autoptr(GError) error = NULL;
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max});
        bool replaced = replace("a", text, &error);
        setrlimit(RLIMIT_FSIZE, &usual);
        g_assert_false(replaced);
        g_assert_error(error, GROK_ERROR, GROK_ERROR_SYSTEM);
        g_assert_nonnull(strstr(error->message, g_strerror(EFBIG)));
        expect_text("a", "good");
    }
    g_assert_cmpuint(sweep(), ==, 1);
}

static void test_fifo(void)
{
    g_assert_cmpint(mkfifo("pipe", 0600), ==, 0);
    int end = open("pipe", O_RDONLY | O_NONBLOCK);
    g_assert_true(replace("pipe", "through", NULL));
    char got[16] = {0};
    g_assert_cmpint(read(end, got, sizeof got - 1), ==, 7);
    g_assert_true(S_ISFIFO(mode_of("pipe")));
    close(end);
    g_assert_cmpuint(sweep(), ==, 1);
}

static void test_unwritable(void)
{
    PUT("a", "good");
    g_assert_cmpint(symlink("loop", "loop"), ==, 0);
    const char *const paths[] = {"", ".", "no/such", "no/", "a/b", "loop"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(output_open(paths[i], &error));
        g_assert_error(error, GROK_ERROR, GROK_ERROR_INPUT);
    }
    g_assert_cmpuint(sweep(), ==, 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    if (folder == NULL || chdir(folder) != 0)
        return 1;
    g_test_add_func("/text/encodings", test_encodings);
    g_test_add_func("/text/long-pipe", test_long_pipe);
    g_test_add_func("/text/not-text", test_not_text);
    g_test_add_func("/text/printable", test_printable);
    g_test_add_func("/output/replacing", test_replacing);
    g_test_add_func("/output/abandoning", test_abandoning);
    g_test_add_func("/output/no-room", test_no_room);
    g_test_add_func("/output/fifo", test_fifo);
    g_test_add_func("/output/unwritable", test_unwritable);
    int status = g_test_run();
    return rmdir(folder) == 0 ? status : 1;
}
