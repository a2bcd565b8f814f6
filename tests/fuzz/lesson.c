/* Lessons, as far as reading them: no command is run. */
#include "app/lessons/lesson.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{

    g_autofree char *text = g_strndup((const char *)data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(Lesson) lesson = lesson_parse(text, "fuzz", &error);
    g_assert((lesson != NULL) == (error == NULL));
    for (size_t i = 0; lesson != NULL && i < lesson->steps->len; i++) {
        const Step *step = lesson_step(lesson, i);
        g_assert(g_utf8_validate(step->title, -1, NULL) && (i > 0 || step->answer == NULL));
        for (guint j = 0; j < step->cues->len; j++) {
            const Cue *cue = &g_array_index(step->cues, Cue, j);
            g_assert(cue->line >= 1 && g_utf8_validate(cue->text, -1, NULL));
        }
    }
    return 0;
}
