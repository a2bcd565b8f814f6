/* The energy on a straight path from an unseen codeword to an example (Eq. 17). */
#include "plot/panel.h"
#include "plot/timeline.h"

static const Profile *profile_in(const Sight *sight)
{
    return snapshot_part(sight->snapshot, PART_PROFILE);
}

/* How far the energy rises before it first drops below its start. */
static char *value(const Sight *sight)
{
    const Profile *profile = profile_in(sight);
    double barrier = 0;
    for (size_t i = 1; i < profile->count && profile->energies[i] >= profile->energies[0]; i++)
        barrier = MAX(barrier, profile->energies[i] - profile->energies[0]);
    return barrier > 0 ? g_strdup_printf("barrier %s", number_compact(barrier).text)
                       : g_strdup("no barrier");
}

static void draw(const Sight *sight, Rect area)
{
    const Profile *profile = profile_in(sight);
    double last = (double)MAX(profile->count, 2) - 1;
    g_autoptr(Chart) chart =
        timeline_plain(sight, (Axis){0, last, .ticks = TICKS_WHOLE, "bits"}, (Axis){0});
    Series *series = chart_series(chart, SERIES_LINE, ROLE_DATA, NULL);
    for (size_t i = 0; i < profile->count; i++)
        series_add(series, (double)i, profile->energies[i] - profile->energies[0]);
    if (profile->count > 0) {

        series_add(chart_series(chart, SERIES_MARKS, ROLE_TEST, "unseen"), 0, 0);
        Series *end = chart_series(chart, SERIES_MARKS, ROLE_TRAIN, "example 1");
        end->mark = MARK_SQUARE;
        series_add(end, (double)profile->count - 1,
                   profile->energies[profile->count - 1] - profile->energies[0]);
    }
    chart_draw(chart, sight->canvas, area);
}

const Panel panel_profile = {
    .name = "profile",
    .part = PART_PROFILE,
    .title = "energy profile",
    .value = value,
    .draw = draw,
    .explanation.shows =
        "A slice through the landscape. Start at a codeword that the memory has not seen, and "
        "turn it into an example, one bit at a time, whatever that does to the energy.\n"
        "With few examples it is downhill nearly all the way, so descent slides into the example. "
        "As the junk fades, the true checks that are broken on the way raise a barrier, and the "
        "unseen codeword gets a valley of its own (Theorem B.10).",
    .explanation.formula = "ΔE ~ N − n^m/P at a=0  (Eq. 17)",
    .explanation.symbols = "N\tthe number of true checks: the cost of breaking them\n"
                           "n^m/P\tthe pull of one example, which fades as more are shown\n"
                           "barrier\thow far the energy climbs before it is below its start",
};
