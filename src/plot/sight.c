#include "plot/sight.h"

bool sight_interactive(const Sight *sight)
{
    return sight->canvas == NULL || !canvas_is_page(sight->canvas);
}

bool sight_knows(const Sight *sight)
{
    return sight->facts->k != SIZE_UNKNOWN && !sight->scene->blind;
}

bool sight_tests(const Sight *sight)
{
    return sight->facts->k != SIZE_UNKNOWN || sight->facts->holdout > 0;
}

size_t sight_k(const Sight *sight)
{
    return sight_knows(sight) ? sight->facts->k : SIZE_UNKNOWN;
}

Kind sight_kind(const Sight *sight, Kind kind)
{
    return sight->scene->blind ? KIND_UNKNOWN : kind;
}

Row sight_row(const Sight *sight, const Row *row)
{
    Row shown = *row;
    if (sight->scene->blind) {
        shown.true_count = shown.junk = COUNT_UNKNOWN;
        shown.phase = score_phase(&row->learned, COUNT_UNKNOWN, SIZE_UNKNOWN, row->test_accuracy);
    }
    return shown;
}

bool sight_row_at(const Sight *sight, size_t P, Row *row)
{
    const Curve *curve = snapshot_curve(sight->snapshot);
    for (size_t i = curve != NULL ? curve->count : 0; i-- > 0;) {
        if (curve->rows[i].P <= MIN(P, sight->facts->P)) {
            *row = sight_row(sight, &curve->rows[i]);
            return true;
        }
    }
    return false;
}

bool sight_now(const Sight *sight, Row *row)
{
    return sight_row_at(sight, sight->facts->P, row);
}

bool sight_reading(const Sight *sight, Row *row)
{
    size_t cursor = sight->scene->cursor;
    return sight_row_at(sight, cursor != 0 ? cursor : sight->facts->P, row);
}

const Descent *sight_descent(const Sight *sight)
{
    const Fall *fall = snapshot_part(sight->snapshot, PART_DESCENT);
    return fall->descent;
}

size_t sight_step(const Sight *sight)
{
    return MIN(sight->scene->step, sight_descent(sight)->flips);
}

bool sight_is_latent(const Sight *sight, Bit bit)
{
    return bit + sight->facts->naming.latents >= sight->facts->model.n;
}
