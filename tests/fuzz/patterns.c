/* libFuzzer target: any text is refused with a printable cause, or is patterns that read back the
 * same once written. */
#include "io/pattern_file.h"
#include "io/text.h"

#include <stdlib.h>

static void check_round_trip(const Patterns *patterns)
{
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    pattern_file_write(patterns, patterns->count, stream);
    fclose(stream);
    g_autoptr(GError) error = NULL;
    g_autoptr(Patterns) again = pattern_file_parse(text, "written", 0, NULL, &error);
    free(text);
    g_assert_no_error(error);
    g_assert_true(again->n == patterns->n && again->count == patterns->count);
    for (size_t w = 0; w < patterns->n * patterns->words; w++)
        g_assert_true(again->data[w] == patterns->data[w]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup(size > 0 ? (const char *)data : "", size);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    g_autoptr(Patterns) patterns = pattern_file_parse(text, "fuzz", size % 5, notes, &error);
    g_assert_true((patterns == NULL) == (error != NULL));
    if (patterns == NULL) {
        g_autofree char *shown = text_printable(error->message);
        g_assert_cmpstr(shown, ==, error->message);
    } else {
        check_round_trip(patterns);
    }
    return 0;
}
