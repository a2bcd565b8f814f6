#include "io/pattern_file.h"

#include "reference/reference.h"

#include <stdlib.h>
#include <string.h>

static char *written(const Patterns *patterns, size_t count)
{
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    pattern_file_write(patterns, count, stream);
    fclose(stream);
    return text;
}

/* The patterns, a space after each, then every note; or "error " and the message. */
static char *outcome(const char *text, size_t n)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    g_autoptr(Patterns) patterns = pattern_file_parse(text, "f", n, notes, &error);
    if (patterns == NULL) {
        g_assert_error(error, GROK_ERROR, GROK_ERROR_INPUT);
        return g_strconcat("error ", error->message, NULL);
    }
    g_autofree char *rows = written(patterns, patterns->count);
    g_ptr_array_add(notes, NULL);
    g_autofree char *remarks = g_strjoinv("; ", (char **)notes->pdata);
    return g_strconcat(g_strdelimit(rows, "\n", ' '), remarks, NULL);
}

static void expect(const char *text, size_t n, const char *wanted)
{
    g_autofree char *got = outcome(text, n);
    if (!g_pattern_match_simple(wanted, got))
        g_assert_cmpstr(got, ==, wanted);
}

#define THREE "0110 1010 0001 "

static void test_spellings(void)
{
    const char *const texts[] = {
        "0110\n1010\n0001",
        "0 1 1 0\n 1  0 1\t0 \n0\t0\t0\t1\t\n",
        "0,1,1,0,\n1, 0, 1, 0\n0;0;0;1;\n",
        "| 0 | 1 | 1 | 0 |\n| 1 | 0 | 1 | 0 |\n| 0 | 0 | 0 | 1 |\n",
        "\"0\",\"1\",\"1\",\"0\"\n'1010'\n\"0,0,0,1\"\n",
        "0.000000000000000000e+00 1.000000000000000000e+00 1. -0.0\n1e0 0 +1 0\n0 0 0 1.0\n",
        "0,0;1,0;1,0;0,0\n1,0\t0,0\t1,0\t0,0\n0;0;0;1\n",
        "False,True,True,False\nTRUE,FALSE,true,false\n0,0,0,1\n",
        "(0, 1, 1, 0),\n{1, 0, 1, 0},\n0001 # the last\n",
        "011 0\n101 0\n000 1\n",
        ",,0,1,1,0\n,,1,0,1,0\n,,0,0,0,1\n",
        "[[0 1 1 0]\n [1 0 1 0]\n [0 0 0 1]]\n",
        "[[0,1,1,0],[1,0,1,0],[0,0,0,1]]",
        "array([[0., 1., 1., 0.],\n  [1., 0., 1., 0.],\n  [0., 0., 0., 1.]], dtype=float32)\n",
        "[0 1 1 0]\n[1 0 1 0] [0 0 0 1]\n",
        "{\"a\": [0,1,1,0], \"b\": [1,0,1,0], \"c\": [0,0,0,1]}",
        "X = [0 1 1 0; 1 0 1 0;\n 0 0 0 1];\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        expect(texts[i], 0, THREE);
    expect("[[0 1\n  1 0]\n [1 0\n  1 0]\n [0 0\n  0 1]]", 0, THREE "f: joined the lines*");
}

static void test_spins(void)
{
    expect("1 -1 -1 1\n-1 +1 -1 +1\n1.0 1.0 1.0 −1.0\n", 0, THREE "f: read as spins*");
    expect("+1-1-1+1\n-11-11\n111-1\n", 0, THREE "f: read as spins*");
    expect("1 1\n1 1\n", 0, "11 11 f: every value is 1*");
    expect("+1 +1\n+1 +1\n", 0, "00 00 f: read as spins*");
    expect("-1 -1\n-1 -1\n", 0, "11 11 f: read as spins*");
    expect("1 0\n1 1\n1 -1\n", 0, "error f:3: not binary: line 1 holds 0 and line 3 holds -1*");
}

#define HEADER "f: skipped line 1, a title or header: *"
#define INDEX "f: skipped the first column*"

static void test_headings(void)
{
    expect(",0,1,2,3\n0,0,1,1,0\n1,1,0,1,0\n2,0,0,0,1\n", 0, THREE HEADER INDEX);
    expect(",a b,c,d,e\n7,0,1,1,0\n0,1,0,1,0\n3,0,0,0,1\n", 0, THREE HEADER INDEX);
    expect("   0  1  2  3\n0  0  1  1  0\n1  1  0  1  0\n", 0, "0110 1010 " HEADER INDEX);
    expect("\"\",\"V1\",\"V2\"\n\"1\",0,1\n\"2\",1,1\n", 0, "01 11 " HEADER INDEX);
    expect("\t0\t1\n0\t1\t0\n1\t1\t1\n", 0, "10 11 " HEADER INDEX);
    expect("id,a,b\n0,1,0\n1,1,1\n", 0, "10 11 " HEADER INDEX);
    expect(",0\n0,0110\n1,1010\n2,0001\n", 0, THREE HEADER INDEX);
    expect("1 0110\n2 1010\n3 0001\n", 0, THREE INDEX);
    expect("x: 0 1 1 0\ny: 1 0 1 0\nz: 0 0 0 1\n", 0, THREE INDEX);
    expect("0,1,2,3\n0,1,1,0\n1,0,1,0\n0,0,0,1\n", 0, THREE HEADER "\"0,1,2,3\"");
    expect("10,11,14,15\n0,1,1,0\n1,0,1,0\n0,0,0,1\n", 0, THREE HEADER "15\"");
    expect("Run 1\na,b,c,d\n0110\n1010\n0001\n", 0, THREE HEADER "line 2*d\"");
    expect("a,b\n0,1\na,b\n1,1\n", 0, "01 11 " HEADER "1 repeat of the header");
    expect("# x\n\n0110\n% y\n,,\n1010\n// z\n0001\n```\n", 0, THREE "f: skipped 6 blank or*");
    expect("\x1b[2J title\n01\n10\n", 0, "01 10 " HEADER "\"\\x1b[2J title\"");
}

/* Bits that look like a header or an index are bits. */
static void test_lookalikes(void)
{
    expect("0,1,1\n1,0,1\n", 0, "011 101 ");
    expect("my three words\n0 1 1 0\n1 0 1 0\n", 0, "0110 1010 " HEADER "words\"");
    expect("100 101 110\n101 101 110\n110 101 110\n", 0, "100101110 101101110 110101110 ");
    expect("sorted\n100 1\n101 0\n110 1\n", 0, "1001 1010 1101 " HEADER "\"sorted\"");
}

static void test_streams(void)
{
    expect("011010100001", 4, THREE "f: cut one stream into 3 patterns of 4 bits");
    expect("0,1,1,0,1,0,1,0,0,0,0,1,\n", 4, THREE "f: cut*");
    expect("0\n1\n1\n0\n1\n0\n1\n0\n", 4, "0110 1010 f: cut*");
    expect("011010100001", 0, "011010100001 f: read as 1 pattern of 12 bits; *-n");
    expect("0110", 4, "0110 ");
    expect("011", 4, "011 ");
    expect("0110\n1010\n0001\n", 2, THREE);
    expect("01101010000", 4, "error f:1: truncated*2 patterns of 4, with 3 left over");
}

static void test_refusals(void)
{
    expect("", 0, "error f:1: the file is empty*");
    expect("a,b,c\n", 0, "error f:1: expected a row of 0 and 1*\"a\"");
    expect("0110\n101\n", 0, "error f:2: ragged*has 3 values, but line 1 has 4");
    expect("0 1 2 0\n1 0 1 0\n", 0, "error f:1: not binary: column 3 holds \"2\"*");
    expect("0 1 x 0\n1 0 1 0\n", 0, "error f:1: not binary: column 3 holds \"x\"*");
    expect("01x01010\n10101010\n", 0, "error f:1: not binary: column 3*");
    expect("0110101021\n", 0, "error f:1: not binary: column 9*");
    expect("1 0 1 0\n0 1 10\n", 0, "error f:2: not binary: column 3 holds \"10\"*");
    expect("1 0 1\n2 1 0\n", 0, "error f:2: not binary: column 1*");
    expect("1 0\n0 0.5\n", 0, "error f:2: not binary*0.5*");
    expect("nan,1,0\n1,1,0\n", 0, "error f:1: not binary*nan*");
    expect("1,1,0\n#DIV/0!,1,0\n1,1,0\n", 0, "error f:2: not binary*#DIV/0!*");
    expect("1,,0\n1,0,\n", 0, "error f:1: column 2 is empty");
    expect("1\t\t0\t1\t1\n", 0, "error f:1: column 2 is empty");
    expect("1,0,\n,1,0\n", 0, "error f:2: a value is missing*");
    expect("1,0 0,0\n", 0, "error f:1: not binary*");
    expect("[[0 1 ... 1 0]]", 0, "error f:1: *left out*");
    expect("[[0 1]\n [1 0]\n [1", 0, "error f:3: truncated*");
    expect("01\n10\nTotal\n", 0, "error f:3: not binary*");
}

static void test_limits(void)
{
    g_autofree char *stream = g_strnfill(MAX_PATTERNS + 2, '0');
    expect(stream, 0, "error f:1: one stream of 1000002 bits*-n*");
    expect(stream, 1, "error f:1: 1000002 patterns are beyond the limit*");
    stream[MAX_BITS + 1] = '\0';
    g_autofree char *wide = g_strconcat(stream, "\n", stream, NULL);
    expect(wide, 0, "error f:2: patterns of 100001 bits are beyond the limit*");

    g_autoptr(GString) rows = g_string_new(NULL);
    for (size_t i = 0; i < MAX_PATTERNS; i++)
        g_string_append(rows, "01\n");
    g_autoptr(Patterns) most = pattern_file_parse(rows->str, "f", 0, NULL, NULL);
    g_assert_cmpuint(most->count, ==, MAX_PATTERNS);
    expect(g_string_append(rows, "01\n")->str, 0, "error f:1000001: more rows than the limit*");
}

/* Shapes on both sides of every word boundary, through the fast paths and the general one. */
static void test_random_tables(void)
{
    const char *const styles[][3] = {
        {"0", "1", ""},    {"0", "1", " "},   {"0", "1", ","},       {"0", "1", ", "},
        {"0", "1", "\t"},  {"1", "-1", " "},  {"+1", "-1", ";"},     {"+1", "-1", ""},
        {" 1", "-1", " "}, {"0", "1", "   "}, {"1.0", "-1.0", "\t"}, {"0", "1.00", ","},
    };
    for (uint64_t seed = 0; seed < 240; seed++) {
        Rng rng = reference_rng(seed);
        size_t n = 4 + rng_below(&rng, 200);
        size_t count = 4 + rng_below(&rng, 140);
        g_autoptr(Patterns) patterns = reference_patterns(&rng, DATA_RANDOM, n, count);
        const char *const *style = styles[seed % G_N_ELEMENTS(styles)];
        bool stream = rng_below(&rng, 3) == 0;
        g_autoptr(GString) text = g_string_new(NULL);
        g_autoptr(GString) plain = g_string_new(NULL);
        for (size_t i = 0; i < n * count; i++) {
            bool bit = patterns_get(patterns, i / n, i % n);
            bool last = i % n == n - 1;
            g_string_append(g_string_append(text, style[bit]), last && !stream ? "\n" : style[2]);
            g_string_append(g_string_append(plain, bit ? "1" : "0"), last ? "\n" : "");
        }
        g_autoptr(Patterns) read = pattern_file_parse(text->str, "f", n, NULL, NULL);
        g_assert_true(read->n == n && read->count == count &&
                      memcmp(read->data, patterns->data, n * patterns->words * 8) == 0);
        g_autofree char *fewer = written(read, count - 1);
        g_assert_cmpstr(fewer, ==, g_string_truncate(plain, (count - 1) * (n + 1))->str);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/pattern-file/spellings", test_spellings);
    g_test_add_func("/pattern-file/spins", test_spins);
    g_test_add_func("/pattern-file/headings", test_headings);
    g_test_add_func("/pattern-file/lookalikes", test_lookalikes);
    g_test_add_func("/pattern-file/streams", test_streams);
    g_test_add_func("/pattern-file/refusals", test_refusals);
    g_test_add_func("/pattern-file/limits", test_limits);
    g_test_add_func("/pattern-file/random-tables", test_random_tables);
    return g_test_run();
}
