/* Drawing codes, measuring their girth, and reading and writing files. */
#include "bench/harness.h"
#include "core/regular.h"
#include "io/code_file.h"
#include "io/pattern_file.h"

#include <stdlib.h>

typedef struct {
    Regular shape;
    size_t n;
    Code *code;
} Drawing;

static void draw(void *context)
{
    Drawing *drawing = context;
    Job job = job_default();
    code_free(drawing->code);
    drawing->code = regular_draw(drawing->shape, drawing->n, (RngKey){1, 1}, &job, NULL);
}

static void measure_girth(void *code)
{
    Job job = job_default();
    size_t girth;
    code_girth(code, &job, &girth, NULL);
}

static void bench_draw(const char *what, Regular shape, size_t n, double target)
{
    Drawing drawing = {shape, n, NULL};
    bench_report(what, 1e3 * bench_best(draw, &drawing), "ms", target);
    code_free(drawing.code);
}

static void parse_code(void *text)
{
    g_autoptr(GError) error = NULL;
    code_free(code_file_parse(text, "bench", false, NULL, &error));
    g_assert_no_error(error);
}

static void bench_code(const char *what, const Code *code, CodeFormat format)
{
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    code_file_write(code, format, stream);
    fclose(stream);
    bench_report(what, 1e3 * bench_best(parse_code, text), "ms", 0);
    free(text);
}

static void parse_patterns(void *text)
{
    g_autoptr(GError) error = NULL;
    patterns_unref(pattern_file_parse(text, "bench", 80, NULL, &error));
    g_assert_no_error(error);
}

/* Patterns of 80 bits, each value spelled as `zero` or `one`, less the last's final character. */
static void bench_patterns(const char *what, size_t count, const char *zero, const char *one,
                           double target)
{
    Rng rng = {1};
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < 1000; i++) {
        for (size_t bit = 0; bit < 80; bit++)
            g_string_append(text, rng_next(&rng) & 1 ? one : zero);
        if (!g_ascii_isdigit(text->str[text->len - 1]))
            g_string_truncate(text, text->len - 1);
        g_string_append_c(text, '\n');
    }
    for (size_t i = 1, size = text->len; i < count / 1000; i++)
        g_string_append_len(text, text->str, (gssize)size);
    bench_report(what, 1e3 * bench_best(parse_patterns, text->str), "ms", target);
}

static void write_patterns(void *patterns)
{
    FILE *stream = fopen("/dev/null", "w");
    pattern_file_write(patterns, MAX_PATTERNS, stream);
    fclose(stream);
}

int main(void)
{
    bench_draw("draw (3,4), n=1,000", (Regular){3, 4, 4}, 1000, 1);
    bench_draw("draw (6,8), n=1,000, girth 6", (Regular){6, 8, 6}, 1000, 0);
    bench_draw("draw (3,4), n=100,000, girth 8", (Regular){3, 4, 8}, MAX_BITS, 0);
    bench_draw("refuse (6,8), n=1,000, girth 8, with advice", (Regular){6, 8, 8}, 1000, 0);

    Drawing large = {{3, 6, 8}, MAX_BITS, NULL};
    draw(&large);
    bench_report("girth of (3,6), n=100,000, girth 8", 1e3 * bench_best(measure_girth, large.code),
                 "ms", 0);
    bench_code("parse that code as an alist", large.code, CODE_ALIST);
    bench_code("parse that code as Matrix Market", large.code, CODE_MATRIX_MARKET);
    code_free(large.code);

    bench_patterns("parse 10^6 patterns of 80 bits, run together", 1000000, "0", "1", 500);
    bench_patterns("parse 10^6 patterns of 80 bits, with commas", 1000000, "0,", "1,", 500);
    bench_patterns("parse 10^6 patterns of 80 spins", 1000000, "1 ", "-1 ", 0);
    bench_patterns("parse 10^5 patterns of 80 savetxt floats", 100000, "0.000000000000000000e+00 ",
                   "1.000000000000000000e+00 ", 0);
    g_autoptr(Patterns) patterns = patterns_new(80, MAX_PATTERNS, NULL);
    bench_report("write 10^6 patterns of 80 bits", 1e3 * bench_best(write_patterns, patterns), "ms",
                 0);
    return 0;
}
