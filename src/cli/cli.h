/* The subcommands: one file each, and one row in options.c. */
#pragma once

#include "app/run/run.h"

#include <stdio.h>

/* An option that is not a setting. */
typedef struct {
    const char *name;
    const char *argument; /* NULL for a flag */
    const char *help;
    char letter; /* or 0 */
} Option;

/* A parsed command line. */
typedef struct {
    Settings settings;
    GHashTable *given;   /* long name to text, for every option given; "" for a flag */
    const char *operand; /* or NULL */
    const char *output;  /* -o, or NULL */
    char *line;          /* the whole command, shell-quoted */
    Job job;             /* its progress shows on standard error, if that is a terminal */
} Invocation;

typedef struct {
    const char *name;
    const char *operand; /* as in "[NAME]", if it may have one; else NULL */
    const char *summary;
    const char *example;
    const char *const *extensions; /* that -o may have, such as ".csv", NULL-terminated */
    const char *const *lists;      /* settings that take a list: in `given`, left unparsed */
    const Option *options;         /* its own, ending with a NULL name; or NULL */
    bool streams; /* its output is of use when cut short, so an interruption keeps it */
    /* Writes to `out`, which main commits on success. */
    bool (*run)(const Invocation *call, FILE *out, GError **error);
} Subcommand;

extern const Subcommand subcommand_train, subcommand_checks, subcommand_descend, subcommand_latent,
    subcommand_sweep, subcommand_info, subcommand_code, subcommand_sample, subcommand_figure,
    subcommand_lesson;

/* The text of an option, or NULL if it was not given. -P is "patterns". */
const char *cli_option(const Invocation *call, const char *name);

/* Tells the user something on standard error. */
void cli_note(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Shows the notes of `source`, which may be NULL, and returns it. */
Source *cli_noted(Source *source);

/* Trial 1's source or run, after showing the source's notes. */
Source *cli_source(const Invocation *call, GError **error);
Run *cli_run(const Invocation *call, GError **error);

/* Sets `times` to -P, as a GArray of size_t, if that was given. */
bool cli_given_times(const Invocation *call, GArray **times, GError **error);

/* The same where -P is a single number. */
bool cli_given_time(const Invocation *call, size_t *P, GError **error);
/* That number. By default the whole file, or `otherwise`, or if that is 0 the end of
 * learning. */
bool cli_time(const Invocation *call, Run *run, size_t otherwise, size_t *P, GError **error);

/* Without the truth, tells the user whether that many survivors show structure. */
void cli_verdict(const Run *run, size_t P, Count couplings);
