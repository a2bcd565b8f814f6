#include "app/run/times.h"

#include "core/theory.h"

#include <math.h>

enum { EVERY_STEP_UNTIL = 100 };

/* Steps of 2% to 5% that land on round numbers: 105, 110, ... 200, 210, ... 500, 520, ... 1000. */
static size_t step_from(size_t P)
{
    if (P < EVERY_STEP_UNTIL)
        return 1;
    size_t scale = 1;
    while (P / scale >= 1000)
        scale *= 10;
    return scale * (P / scale < 200 ? 5 : P / scale < 500 ? 10 : 20);
}

size_t times_next(size_t P)
{
    size_t step = step_from(P);
    return (P / step + 1) * step;
}

size_t times_previous(size_t P)
{
    if (P <= 1)
        return 1;
    size_t step = step_from(P - 1);
    return (P - 1) / step * step;
}

GArray *times_until(size_t last)
{
    GArray *times = g_array_new(false, false, sizeof(size_t));
    for (size_t P = 1; P < last; P = times_next(P))
        g_array_append_val(times, P);
    return g_array_append_val(times, last);
}

size_t times_expected(Model model)
{
    size_t bound = theory_bound(model);
    size_t P = 1;
    while (P < bound && theory_junk(model, P) > 0.2)
        P = times_next(P);
    return MIN(times_next(times_next(P)), bound);
}

GArray *times_spread(size_t last, size_t most)
{
    GArray *times = g_array_new(false, false, sizeof(size_t));
    size_t stride = (last + most - 1) / most;
    for (size_t i = 1, previous = 0; previous < last; i++) {
        size_t P = last < TIMES_LONG_RUN
                       ? MIN(i * stride, last)
                       : (size_t)round(pow((double)last, (double)i / (double)most));
        if (P > previous)
            g_array_append_val(times, P);
        previous = P;
    }
    return times;
}
