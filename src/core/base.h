/* Types, limits and the error domain that every layer shares.
 *
 * Conventions for the whole tree: bits count from 0 in code and from 1 wherever a user sees
 * them; a function that can fail returns false or NULL and sets a GError whose message is fit to
 * show; equation numbers are those of Lucas and Krotov, arXiv:2610.27384. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The index of a bit. */
typedef uint32_t Bit;
#define BIT_NONE UINT32_MAX

/* A size_t that is not known. */
#define SIZE_UNKNOWN SIZE_MAX

/* Counts and energies are exact below 2^127. */
__extension__ typedef unsigned __int128 Count;
__extension__ typedef __int128 Wide;
#define COUNT_UNKNOWN (~(Count)0)

enum { MAX_BITS = 100000, MAX_PATTERNS = 1000000, MAX_ORDER = 32 };

#define GROK_ERROR grok_error_quark()
GQuark grok_error_quark(void);

typedef enum {
    GROK_ERROR_INPUT,     /* the request or a file is at fault */
    GROK_ERROR_REACH,     /* refused up front: past the memory budget, 2^127 or any sane time */
    GROK_ERROR_CANCELLED, /* the job was cancelled */
    GROK_ERROR_SYSTEM,    /* out of memory, disk full and the like */
} GrokError;

/* Sets `error`. `return fail(...)` does so and yields false. */
void fail_with(GError **error, GrokError code, const char *format, ...) G_GNUC_PRINTF(3, 4);
#define fail(...) (fail_with(__VA_ARGS__), false)

/* For work that may be done without: true if `cause` is NULL or GROK_ERROR_REACH, which is dropped.
 * Any other error is passed on. */
bool forgive_reach(GError *cause, GError **error);

/* Zeroed memory for an array whose size follows from the input, or NULL and an error.
 * Release it with g_free. */
void *alloc_large(size_t count, size_t size, GError **error);

/* A count in decimal; empty for COUNT_UNKNOWN. */
typedef struct {
    char text[40];
} CountText;
CountText count_text(Count count);
