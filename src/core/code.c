#include "core/code.h"

Code *code_new(size_t n, Sets *checks)
{
    Code *code = g_new(Code, 1);
    *code = (Code){n, checks};
    return code;
}

void code_free(Code *code)
{
    if (code == NULL)
        return;
    sets_free(code->checks);
    g_free(code);
}

size_t code_largest_weight(const Code *code)
{
    size_t largest = 0;
    for (size_t i = 0; i < code->checks->count; i++)
        largest = MAX(largest, sets_at(code->checks, i).weight);
    return largest;
}
