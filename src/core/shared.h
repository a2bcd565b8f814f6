/* Reference-counted memory that threads may share. GLib's rc boxes count inside the library, where
 * ThreadSanitizer cannot see it. */
#pragma once

#include "core/base.h"

/* Zeroed, with one reference. */
void *shared_alloc(size_t size);
#define shared_new(Type) ((Type *)shared_alloc(sizeof(Type)))

void *shared_ref(const void *memory);

/* Dropping the last reference calls `clear` and frees the memory. NULL is ignored. */
void shared_unref(void *memory, GDestroyNotify clear);
