#include "core/shared.h"

#include <stdatomic.h>

/* Sits before the memory, and keeps it aligned. */
typedef union {
    atomic_size_t references;
    max_align_t alignment;
} Header;

void *shared_alloc(size_t size)
{
    Header *header = g_malloc0(sizeof *header + size);
    atomic_init(&header->references, 1);
    return header + 1;
}

void *shared_ref(const void *memory)
{
    Header *header = (Header *)memory - 1;
    header->references++;
    return header + 1;
}

void shared_unref(void *memory, GDestroyNotify clear)
{
    if (memory != NULL && --((Header *)memory - 1)->references == 0) {
        clear(memory);
        g_free((Header *)memory - 1);
    }
}
