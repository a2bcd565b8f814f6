/* libFuzzer target: any text is refused with a printable cause, or is a code that reads back the
 * same from every format. */
#include "io/code_file.h"
#include "io/text.h"

#include <stdlib.h>

static void check_round_trip(const Code *code, CodeFormat format)
{
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    code_file_write(code, format, stream);
    fclose(stream);
    g_autoptr(GError) error = NULL;
    g_autoptr(Code) again = code_file_parse(text, "written", false, NULL, &error);
    free(text);
    g_assert_no_error(error);
    g_assert_true(again->n == code->n && again->checks->count == code->checks->count);
    for (size_t i = 0; i < code->checks->count; i++)
        g_assert_true(set_compare(sets_at(code->checks, i), sets_at(again->checks, i)) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup(size > 0 ? (const char *)data : "", size);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    g_autoptr(Code) code = code_file_parse(text, "fuzz", size % 4 == 0, notes, &error);
    g_assert_true((code == NULL) == (error != NULL));
    if (code == NULL) {
        g_autofree char *shown = text_printable(error->message);
        g_assert_cmpstr(shown, ==, error->message);
    } else if (code->n < 300 && code->checks->count < 300) {
        check_round_trip(code, CODE_ALIST);
        check_round_trip(code, CODE_MATRIX_MARKET);
        check_round_trip(code, CODE_DENSE);
    }
    return 0;
}
