/* Where the examples come from: a code, a file of patterns, or both, with some bits hidden.
 * Immutable and reference counted, so that many runs and threads can share one. */
#pragma once

#include "app/settings.h"
#include "core/regular.h"
#include "core/truth.h"

typedef struct {
    Settings settings; /* that it was made for */
    char *name;        /* "(3,4) code", "random bits" or a file's name, safe to show */
    size_t length;     /* bits, the hidden ones included */
    Regular shape;     /* all zero unless the code was drawn */
    Code *code;        /* NULL if unknown; without checks for random bits */
    Truth *full;       /* over all `length` bits; NULL if unknown */
    Patterns *file;    /* over all `length` bits; NULL if the examples are drawn */
    bool piped;        /* the file was standard input */
    Sets *visible;     /* for each bit that the learner sees, the set {its index in the code} */
    Bit *hidden;       /* [length - visible->count], ascending */
    Truth *truth;      /* over the visible bits; NULL if unknown */
    GPtrArray *notes;  /* strings: what was assumed, skipped or odd, safe to show */
} Source;

/* `trial` keys the draw of the code and of the hidden bits; a single run is trial 1. Standard
 * input can be read only once, so its patterns are taken from `previous` if that has them. */
Source *source_new(const Settings *settings, uint64_t trial, const Source *previous, const Job *job,
                   GError **error);

/* Trial 1's source for these settings: `previous` again if that serves, and it may be NULL. */
Source *source_for(const Settings *settings, const Source *previous, const Job *job,
                   GError **error);
/* Only the name, length, shape, code, file and notes, which is much quicker for a long code. */
Source *source_new_bare(const Settings *settings, const Job *job, GError **error);

Source *source_ref(const Source *source);
void source_unref(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_unref)

static inline size_t source_hidden_count(const Source *source)
{
    return source->length - source->visible->count;
}

/* Whether the code is drawn or is random bits, and no file fixes the length. */
bool source_resizable(const Source *source);

/* The memory that the settings ask for, with every default worked out. */
Model source_model(const Source *source, const Settings *settings);

/* The largest P there can be: the file's patterns less the holdout, or else MAX_PATTERNS. A holdout
 * that leaves none is for run_new to refuse. */
size_t source_most(const Source *source, const Settings *settings);
