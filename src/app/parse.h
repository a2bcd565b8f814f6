/* The small notations of option values. Errors say what is allowed; callers name the option. */
#pragma once

#include "app/decimal.h"
#include "core/regular.h"

bool parse_whole(const char *text, uint64_t least, uint64_t most, uint64_t *value, GError **error);

/* "on" or "off". */
bool parse_switch(const char *text, bool *value, GError **error);

/* A decimal of at most six places, exactly, in millionths. */
bool parse_decimal(const char *text, uint64_t most, uint64_t *value, GError **error);

/* Bytes, such as "500M" or "1.5G". */
bool parse_size(const char *text, uint64_t least, uint64_t *value, GError **error);

/* "5" or "1%", as a number of bits out of n. A percentage above zero gives at least one. */
bool parse_amount(const char *text, size_t n, size_t *amount, GError **error);

/* "40", "1..40", "50..500:50" or a comma-separated list of those, as an ascending GArray of
 * distinct size_t. */
GArray *parse_numbers(const char *text, size_t least, size_t most, GError **error);

/* Whether `text` has the form "3,4", which then gives the degrees, sensible or not. */
bool parse_degrees(const char *text, Regular *shape);

/* --hide: exactly one of the three is set. */
typedef struct {
    size_t depth, count;
    GArray *list; /* of size_t, from 1; the caller frees it */
} HideSpec;

bool parse_hide(const char *text, size_t n, HideSpec *spec, GError **error);
