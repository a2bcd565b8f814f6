/* The settings of a run. One table feeds the options, `:set`, the form, saved scenes and help. */
#pragma once

#include "app/decimal.h"
#include "core/job.h"

/* A value left to be worked out from the others. */
#define SETTING_AUTO UINT64_MAX

typedef enum { WEIGHTS_AUTO, WEIGHTS_PARITY, WEIGHTS_ALL } Weights;
typedef enum { VISIT_RANDOM, VISIT_SEQUENTIAL } Visit;
typedef enum { GLYPHS_AUTO, GLYPHS_BRAILLE, GLYPHS_BLOCK, GLYPHS_ASCII } Glyphs;

/* A plain value: texts are interned, and NULL when not given. Decimals are in millionths. */
typedef struct {
    const char *code, *samples, *hide, *typed;
    uint64_t transpose, n, girth, holdout, noise, seed;
    uint64_t m, a, weights, probes, shadow;
    const char *start, *flip;
    uint64_t visit;
    uint64_t threads, memory, simd, glyphs;
} Settings;

/* What has to be redone when a setting changes. */
typedef enum {
    SCOPE_SOURCE = 1,  /* the code, the files and the hidden bits */
    SCOPE_RUN = 2,     /* the examples and the learner */
    SCOPE_PROBE = 4,   /* a descent */
    SCOPE_MACHINE = 8, /* no result; not saved with a scene */
} SettingScope;

typedef enum {
    SETTING_TEXT,
    SETTING_WHOLE,
    SETTING_DECIMAL,
    SETTING_SIZE,
    SETTING_CHOICE,
    SETTING_FLAG,
} SettingKind;

typedef struct {
    const char *name; /* the long option */

    const char *argument; /* as help shows it; NULL for a flag */
    const char *help;
    SettingScope scope;
    SettingKind kind;
    size_t offset;
    const char *initial;        /* "auto" if it follows from other settings */
    uint64_t least, most;       /* for numbers */
    const char *const *choices; /* NULL-terminated: the values of a choice, else suggestions */
    bool (*check)(const char *text, GError **error); /* further syntax, or NULL */
    char letter;                                     /* the short option, or 0 */
    bool names_file;                                 /* its value may be a path */
} Setting;

/* Ends with a NULL name. */
extern const Setting settings_table[];

Settings settings_default(void);

/* By long name or letter; NULL if there is none. */
const Setting *setting_find(const char *name);

/* Parses `text` into `settings`. The error names the option and what is allowed. */
bool setting_parse(const Setting *setting, Settings *settings, const char *text, GError **error);
bool settings_set(Settings *settings, const char *name, const char *text, GError **error);

/* The value as setting_parse reads it, for g_free. */
char *setting_text(const Setting *setting, const Settings *settings);

/* Whether the two agree on one setting, or on every setting in `scopes`. */
bool setting_same(const Setting *setting, const Settings *a, const Settings *b);
bool settings_same(const Settings *a, const Settings *b, unsigned scopes);

/* `base`, with the values in `scopes` taken from `other`. */
Settings settings_with(const Settings *base, const Settings *other, unsigned scopes);

/* The shell-quoted options, each after a space, for the values in `scopes` that are not the
 * default; for g_free. */
char *settings_options(const Settings *settings, unsigned scopes);

/* Appends a space and `word`, quoted if a shell would need that. */
void shell_append(GString *line, const char *word);

/* Whether some bits may be out of sight: they are hidden on purpose, or no code is given. */
bool settings_may_hide(const Settings *settings);

Job settings_job(const Settings *settings);

/* The settings with n, m, a and the code spelled out, as they came out for a run whose code has
 * `length` bits. */
Settings settings_spelled_out(Settings settings, Model model, size_t length);
