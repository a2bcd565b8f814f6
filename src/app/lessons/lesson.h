/* Lessons as they are written: Markdown, as grokscope-formats(5) describes it, cut into steps.
 * Nothing is run here; see rehearsal.h. */
#pragma once

#include "core/base.h"

typedef enum {
    CUE_PROSE,   /* a line of Markdown, with its {values} still to be filled in */
    CUE_COMMAND, /* as at the prompt */
    CUE_CLAIM,   /* what follows the word `expect` */
    CUE_RESET,   /* back to the scene that a lesson starts from */
} CueKind;

/* One line of a step. The strings belong to the lesson. */
typedef struct {
    CueKind kind;
    const char *text;
    const char *file; /* as messages name it */
    int line;
} Cue;

/* What one press of PageDown shows. */
typedef struct {
    const char *title;
    const char *answer; /* if this answers the step before it, its own heading; else NULL */
    unsigned seconds;   /* planned for it and its answers; 0 in an answer, or if it is untimed */
    Cue heading;        /* where it begins */
    GArray *cues;       /* of Cue */
} Step;

typedef struct {
    const char *name; /* of a bundled lesson or of a file, safe to show */
    const char *title;
    const char *summary; /* the first paragraph, on one line */
    const char *folder;  /* where its file lies; NULL if it is bundled */
    GArray *steps;       /* of Step; at least one */
    GStringChunk *strings;
} Lesson;

/* The bundled lessons, in the order in which to take them; ends with NULL. */
extern const char *const lesson_names[];

/* A bundled name, or else a file. Errors begin with the file and the line. */
Lesson *lesson_open(const char *name, GError **error);

/* The same for text as text_load gives it. */
Lesson *lesson_parse(const char *text, const char *name, GError **error);
void lesson_free(Lesson *lesson);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lesson, lesson_free)

static inline const Step *lesson_step(const Lesson *lesson, size_t index)
{
    return &g_array_index(lesson->steps, Step, index);
}

/* The seconds planned for the steps before `index`, which may be their number. */
unsigned lesson_seconds_before(const Lesson *lesson, size_t index);

/* Puts the cue's file and line in front of an error. Returns false. */
bool cue_blame(const Cue *cue, GError **error);
