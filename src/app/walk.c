#include "app/walk.h"

GPtrArray *walk_checks(const Around *around, Bit via)
{
    GPtrArray *checks = g_ptr_array_new();
    for (size_t i = 0; i < around->count; i++) {
        if (around->checks[i].via == via)
            g_ptr_array_add(checks, &around->checks[i]);
    }
    return checks;
}

const Check *walk_find(const Around *around, Set set)
{
    for (size_t i = 0; around != NULL && i < around->count; i++) {
        if (set_compare(selection_set(&around->checks[i].bits), set) == 0)
            return &around->checks[i];
    }
    return NULL;
}

const Check *walk_killed(const Around *around)
{
    for (size_t i = 0; i < around->count; i++) {
        if (around->checks[i].died && around->checks[i].via == around->centre)
            return &around->checks[i];
    }
    return NULL;
}
