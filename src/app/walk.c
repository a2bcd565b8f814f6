#include "app/walk.h"

static int compare_blindly(const void *left, const void *right)
{
    const Check *a = *(const Check *const *)left, *b = *(const Check *const *)right;
    if (a->died != b->died)
        return a->died - b->died;
    return set_compare(selection_set(&a->bits), selection_set(&b->bits));
}

GPtrArray *walk_checks(const Around *around, const Scene *scene, Bit via)
{
    GPtrArray *checks = g_ptr_array_new();
    for (size_t i = 0; i < around->count; i++) {
        if (around->checks[i].via == via)
            g_ptr_array_add(checks, &around->checks[i]);
    }
    if (scene->blind)
        g_ptr_array_sort(checks, compare_blindly);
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
