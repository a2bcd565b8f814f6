#include "io/code_file.h"

#include "reference/reference.h"

#include <stdlib.h>
#include <string.h>

static char *written(const Code *code, CodeFormat format)
{
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    code_file_write(code, format, stream);
    fclose(stream);
    return text;
}

/* As in "4: 1 2|3 4|". */
static GString *described(const Code *code)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%zu: ", code->n);
    for (size_t row = 0; row < code->checks->count; row++) {
        Set check = sets_at(code->checks, row);
        for (size_t i = 0; i < check.weight; i++)
            g_string_append_printf(text, i == 0 ? "%u" : " %u", check.bits[i] + 1);
        g_string_append_c(text, '|');
    }
    return text;
}

/* `wanted` matches the description and then the notes, or else the error. */
static void expect_with(const char *text, bool transpose, const char *wanted)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    g_autoptr(Code) code = code_file_parse(text, "f", transpose, notes, &error);
    g_assert_true(code != NULL || error->code == GROK_ERROR_INPUT);
    g_autoptr(GString) got = code != NULL ? described(code) : g_string_new(error->message);
    for (size_t i = 0; code != NULL && i < notes->len; i++)
        g_string_append(got, notes->pdata[i]);
    if (!g_pattern_match_simple(wanted, got->str))
        g_assert_cmpstr(got->str, ==, wanted);
}

static void expect(const char *text, const char *wanted)
{
    expect_with(text, false, wanted);
}

#define CODE "4: 1 2 3|3 4|"
#define TURNED "2: 1|1|1 2|2|"
#define TOP "4 2\n2 3\n1 1 2 1\n3 2\n"
#define BY_BIT "1\n1\n1 2\n2\n"
#define BY_CHECK "1 2 3\n3 4\n"

static void test_alist(void)
{
    expect(TOP BY_BIT BY_CHECK, CODE "f: read as an alist with bits first: 4 bits, 2 checks*");
    expect(TOP "1 0\n1 0\n2 1\n2 0\n3 1 2\n3 4 0", CODE "*bits first*");
    expect("My code\n# c\n4\t2 2 # sizes\n\n2 3\n1 1\n2 1\n3 2\n" BY_BIT BY_CHECK,
           CODE "f: skipped line 1*");
    expect("2 4\n3 2\n3 2\n1 1 2 1\n" BY_CHECK BY_BIT, CODE "*checks first*--transpose swaps*");
    expect_with(TOP BY_BIT BY_CHECK, true, TURNED "*checks first: 2 bits*as --transpose asks*");
    expect("3 2\n1 2\n1 0 1\n0 2\n2\n\n2\n0\n1 3\n", "3: |1 3|*");
    expect("11 10\n0 0\n0 0 0 0 0 0 0 0 0 0 0\n0 0 0 0 0 0 0 0 0 0\n", "11: ||||||||||f*");
}

static void test_bad_alist(void)
{
    expect("4 2\n", "f:1: truncated*");
    expect("4 2 64\n2 3\n", "f:1: not binary*GF(64)");
    expect("4 2\n2 3 1\n", "f:2: *two largest degrees*");
    expect("4 2\n2 3\n1 1\n", "f:3: truncated*2 of the 4 bit degrees");
    expect("4 2\n2 3\n1 1 2 1 1\n", "f:3: the bit degrees do not number 4*");
    expect("4 2\n1 3\n1 1 2 1\n", "f:3: bit 3 has degree 2*allows 1*");
    expect("4 2\n2 3\n1 1 2 1\n3 3\n", "f:4: the bit degrees add up to 5, but*6");
    expect(TOP BY_BIT, "f:8: truncated*0 of the 2 check lists");
    expect(TOP "1\n3\n", "f:6: there is no check 3*");
    expect(TOP "1\n1 2\n", "f:6: bit 2 has degree 1, but lists 2*");
    expect(TOP "1\n1\n2 2\n", "f:7: bit 3 lists the same check twice");
    expect(TOP "1\n-1\n", "f:6: expected an index, not \"-1\"");
    expect(TOP BY_BIT "1 2 4\n3 4\n", "f:9: the list of check 1 contradicts*");
    expect(TOP BY_BIT BY_CHECK "1\n", "f:11: \"1\" follows the last list");
    expect("100001 5\n", "f:1: 100001 bits are beyond the limit of 100000");
    expect("2000000 5000000\n", "f:1: 5000000 bits are beyond*");
    expect("99999999999999999999 5\n", "f:1: *far beyond the limit*");
}

#define BANNER "%%MatrixMarket matrix "
#define GENERAL BANNER "coordinate integer general\n"

static void test_market(void)
{
    expect(GENERAL "% Field: GF(2)\n\n2 4 6\n2 4 1\n1 1 1\n1 4 0\n1 3 1\n2 3 1\n1 2 1\n", CODE);
    expect("%%matrixmarket MATRIX Coordinate Pattern General\n2 4 5\n1 1\n1 2\n1 3\n2 3\n2 4",
           CODE);
    expect(BANNER "array real general\n2 4\n1.0\n0\n1\n0\n1e0\n1\n0\n1\n", CODE);
    expect(BANNER "coordinate pattern symmetric\n3 3 2\n2 1\n3 3\n", "3: 2|1|3|");
    expect(BANNER "array integer symmetric\n3 3\n0\n1\n0\n0\n0\n1\n", "3: 2|1|3|");
    expect_with(GENERAL "2 4 5\n1 1 1\n1 2 1\n1 3 1\n2 3 1\n2 4 1\n", true, TURNED);

    expect(BANNER "coordinate complex general\n", "f:1: not binary*");
    expect(BANNER "coordinate\n", "f:1: the banner*");
    expect(GENERAL "% Field: GF(7)\n1 2 1\n1 1 1\n", "f:2: not binary*GF(7)*");
    expect(GENERAL "1 2 1\n1 1 -1\n", "f:3: not binary*-1*");
    expect(GENERAL "1 2 1\n0 1 1\n", "f:3: there is no row 0*");
    expect(GENERAL "1 2 1\n1 3 1\n", "f:3: there is no column 3*");
    expect(GENERAL "1 2 2\n1 1 1\n", "f:3: truncated*1 of its 2 entries");
    expect(GENERAL "1 2 1\n1 1 1\n1 2 1\n", "f:4: more entries*");
    expect(GENERAL "1 2 1\n1 1 1 1\n", "f:3: *too many*");
    expect(GENERAL "1 2 3\n1 1 1\n1 2 1\n1 1 0\n", "f:5: row 1, column 1 was already*line 3");
    expect(GENERAL "1000001 2 0\n", "f:2: 1000001 checks are beyond*");
    expect(GENERAL "9 9 4000000000\n", "f:2: *more entries than the limit*");
    expect(BANNER "array real general\n1000000 100000\n1\n", "f:3: truncated*");
    expect(BANNER "coordinate pattern symmetric\n2 3 0\n", "f:2: *not square");
}

static void test_qc(void)
{
    expect("3 1 3\n0 -1 1\n", "9: 1 8|2 9|3 7|");
    expect("2 1 2\n\n0 3\n1 0\n", "4: 1 4|2 3|f: skipped line 4*punctures 2*1 shift modulo*");
    expect("3 2 3\n0 -1 1\n", "f:2: truncated*1 of the 2 rows*");
    expect("3 2 3\n0 -1 1\n0 1\n", "f:3: ragged*");
    expect("3 1 3\n0 -2 1\n", "f:2: the shift in column 2*");
    expect("3 1 3\n0 -1 1\n2 2 2\n", "f:3: more rows*");
    expect("3 1 0\n0 0 0\n", "f:1: *size 0");
    expect("4 1 4000000000\n0 0 0 0\n", "f:1: 16000000000 bits are beyond*");

    g_autoptr(GString) vast = g_string_new("100 1000 1000");
    for (size_t i = 0; i < 100000; i++)
        g_string_append(vast, i % 100 == 0 ? "\n0" : " 0");
    expect(vast->str, "f:202: *more entries than the limit*");
}

static void test_dense(void)
{
    expect("1110\n0011\n", CODE);
    expect("H = [1 1 1 0; 0 0 1 1]", CODE);
    expect(",0,1,2,3\n0,1,1,1,0\n1,0,0,1,1\n", CODE "f: skipped line 1*first column*");
    expect("1 1 0\n0 1 1\n", "3: 1 2|2 3|");
    expect("1 0\n1 0\n1 1\n0 1\n", TURNED "f: has more checks (4) than bits (2)*");
    expect_with("1 0\n1 0\n1 1\n0 1\n", true, CODE);
    expect("1 1 1 1\n1 -1 1 1\n", "f:2: not binary*");
    expect("1 1 1 0\n0 0 1\n", "f:2: ragged*");
}

/* Any shape: more checks than bits, no checks, empty checks, unused bits, a single bit. */
static void test_round_trips(void)
{
    for (uint64_t seed = 0; seed < 1000; seed++) {
        Rng rng = reference_rng(seed);
        size_t scale = seed % 10 == 0 ? 130 : seed % 2 == 0 ? 12 : 4;
        g_autoptr(Code) code = code_new(1 + rng_below(&rng, scale), sets_new());
        for (size_t rows = rng_below(&rng, scale); rows > 0; rows--) {
            Bit bits[6];
            size_t count = rng_below(&rng, 7);
            for (size_t i = 0; i < count; i++)
                bits[i] = (Bit)rng_below(&rng, code->n);
            sets_add(code->checks, set_of(bits, count), NULL);
        }
        g_autoptr(GString) wanted = g_string_append_c(described(code), '*');
        for (CodeFormat format = CODE_ALIST; format <= CODE_DENSE; format++) {
            g_autofree char *text = written(code, format);
            expect(text, wanted->str);
            g_autoptr(Code) read = code_file_parse(text, "f", false, NULL, NULL);
            g_assert_cmpuint(read->checks->count, ==, code->checks->count);
        }
    }
}

/* Other programs read these, so the layout is fixed. */
static void test_layouts(void)
{
    g_autoptr(Code) code = code_file_parse("1110\n0011\n", "f", false, NULL, NULL);
    g_autofree char *alist = written(code, CODE_ALIST);
    g_assert_cmpstr(alist, ==, TOP "1 0\n1 0\n1 2\n2 0\n1 2 3\n3 4 0\n");
    g_autofree char *market = written(code, CODE_MATRIX_MARKET);
    g_assert_cmpstr(market, ==, GENERAL "2 4 5\n1 1 1\n1 2 1\n1 3 1\n2 3 1\n2 4 1\n");
    g_autofree char *dense = written(code, CODE_DENSE);
    g_assert_cmpstr(dense, ==, "1 1 1 0\n0 0 1 1\n");

    g_assert_true(code_file_named("a.b/h.ALIST") && code_format_for("a.b/h.ALIST") == CODE_ALIST);
    g_assert_true(code_file_named("h.mtx") && code_format_for("h.mtx") == CODE_MATRIX_MARKET);
    g_assert_true(!code_file_named("h.txt") && code_format_for("h.txt") == CODE_DENSE);
    g_assert_false(code_file_named("h.qc") || code_file_named("a.alist/h") ||
                   code_file_named(NULL));
}

/* A name ends in the code's n, or in n and k. */
static void test_bundled(void)
{
    g_autofree char *list = code_file_bundled_names();
    g_auto(GStrv) names = g_strsplit(list, ", ", -1);
    g_assert_true(g_strv_contains((const char *const *)names, "hamming-7-4"));
    for (char **name = names; *name != NULL; name++) {
        g_autoptr(Code) code = code_file_read(*name, false, NULL, NULL);
        char *rest;
        g_assert_cmpuint(code->n, ==, strtoul(strchr(*name, '-') + 1, &rest, 10));
        size_t k = *rest == '-' ? strtoul(rest + 1, NULL, 10) : 1;
        g_assert_cmpuint(code->n - reference_rank(code->checks, code->n), ==, k);
    }
    g_autoptr(GError) error = NULL;
    g_assert_null(code_file_read("hamming", false, NULL, &error));
    g_assert_nonnull(strstr(error->message, list));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/code-file/alist", test_alist);
    g_test_add_func("/code-file/bad-alist", test_bad_alist);
    g_test_add_func("/code-file/matrix-market", test_market);
    g_test_add_func("/code-file/quasi-cyclic", test_qc);
    g_test_add_func("/code-file/dense", test_dense);
    g_test_add_func("/code-file/round-trips", test_round_trips);
    g_test_add_func("/code-file/layouts", test_layouts);
    g_test_add_func("/code-file/bundled", test_bundled);
    return g_test_run();
}
