/* The commands. One table feeds the keys, the `:` prompt, mouse targets, lessons and help. */
#pragma once

#include "app/snapshot.h"

/* What a command asks of the interface, beyond editing the scene. */
typedef enum {
    REQUEST_NONE,
    REQUEST_QUIT,
    REQUEST_HELP,
    REQUEST_FORM,
    REQUEST_PROMPT,  /* open the prompt, holding `text` */
    REQUEST_NOTICE,  /* show `text` until the next key */
    REQUEST_EXPORT,  /* write the view to the file `text`; NULL asks for a name */
    REQUEST_SAVE,    /* write the scene to the file `text`; NULL asks for a name */
    REQUEST_LESSONS, /* open the lesson `text`; NULL lists them */
    REQUEST_TURN,    /* move through the lesson: `text` is "next", "back", "resume" or "close" */
} Request;

typedef struct {
    Scene *scene;             /* to edit; the edits are dropped if the command fails */
    const Snapshot *snapshot; /* the latest; any part may be missing */
    const char *argument;     /* the rest of the line, trimmed; "" if there is none */
    bool retimed;             /* it chose a P, even if that is the P it found */
    Request request;
    char *text; /* for the request; the caller frees it */
} Call;

#define IN_VIEW(view) (1U << (view))
#define IN_ANY_VIEW (IN_VIEW(VIEWS) - 1)

typedef struct {
    /* A character, or Space, Enter, Esc, Tab, BackTab, Left, Right, Up, Down, Home, End, PageUp,
     * PageDown, Backspace, WheelUp or WheelDown. */
    const char *key;
    const char *argument; /* or NULL */
    unsigned views;       /* where it applies */
    const char *hint;     /* a word or two for the bottom line, or NULL to leave it out */
} Binding;

enum { MAX_BINDINGS = 8 };

typedef struct {
    const char *name;
    const char *usage; /* of the argument: "[N]", "on|off"; NULL if it takes none */
    const char *help;  /* one short line */
    bool (*run)(Call *call, GError **error);
    Binding keys[MAX_BINDINGS];
    /* Adds (with g_strdup) the words that may follow `before`, the argument's earlier words. If
     * NULL, the lower-case words of `usage` are offered. */
    void (*complete)(const char *before, GPtrArray *words);
    PartId consults; /* a part that it looks at beyond the facts, for a script to wait for */
} Command;

typedef struct {
    const char *title;       /* a heading in the help */
    const Command *commands; /* ends with a NULL name */
} CommandGroup;

extern const CommandGroup commands_time, commands_run, commands_screen, commands_charts,
    commands_graph, commands_descent, commands_latent, commands_ensemble, commands_program;

/* All of the above, in the order of the help; ends with NULL. */
extern const CommandGroup *const command_groups[];

/* The command that a line begins with, or NULL. */
const Command *command_of(const char *line);
/* Runs one line, such as "set n 256". Fills in call->argument. */
bool command_run(Call *call, const char *line, GError **error);

/* The line that a key stands for in a view, for g_free; or NULL. */
char *command_for_key(const char *key, View view);

/* Every whole line that completes the last word of `line`, as strings. */
GPtrArray *command_complete(const char *line);
