#include "core/matching/lineup.h"

#include "core/examples.h"

#include <string.h>

struct Lineup {
    const Query *query;
    Sink sink;
    Patterns *signatures;
    uint64_t *target;
    Bit *names;          /* [signatures->n], each column's bit */
    Bit *next_twin;      /* by bit; NULL unless twins were dropped */
    atomic_bool *linked; /* by column: its twins have been emitted */
    atomic_bool all_linked;
};

/* Chains equal columns through `next_twin`, and marks all but the first of each chain. */
static void find_twins(const Patterns *patterns, size_t P, Bit *next_twin, bool *dropped)
{
    g_autofree Bit *leaders = patterns_leaders(patterns, P);
    memset(next_twin, 0xff, patterns->n * sizeof *next_twin);
    for (Bit bit = (Bit)patterns->n; bit-- > 0;) {
        if (leaders[bit] != bit) {
            next_twin[bit] = next_twin[leaders[bit]];
            next_twin[leaders[bit]] = bit;
            dropped[bit] = true;
        }
    }
}

Lineup *lineup_new(const Query *query, bool drop_twins, Sink sink, GError **error)
{
    size_t P = query->times[query->time_count - 1];
    g_autoptr(Patterns) all = examples_differences(query->problem->patterns, P, error);
    Patterns *kept = all == NULL ? NULL : patterns_new(all->n, MAX(1, all->count), error);
    if (kept == NULL)
        return NULL;
    Lineup *lineup = g_new(Lineup, 1);
    *lineup = (Lineup){query, sink, kept, .names = g_new(Bit, all->n)};
    size_t bytes = all->words * sizeof(uint64_t);
    g_autofree bool *dropped = g_new0(bool, all->n);
    if (query->through != NULL) {
        dropped[*query->through] = true;
        lineup->target = g_new0(uint64_t, kept->words);
        memcpy(lineup->target, patterns_column(all, *query->through), bytes);
    }
    if (drop_twins) {
        lineup->next_twin = g_new(Bit, all->n);
        lineup->linked = g_new0(atomic_bool, all->n);
        find_twins(query->problem->patterns, P, lineup->next_twin, dropped);
    }
    kept->count = all->count;
    kept->n = 0;
    for (Bit bit = 0; bit < all->n; bit++) {
        if (!dropped[bit]) {
            memcpy(patterns_column(kept, kept->n), patterns_column(all, bit), bytes);
            lineup->names[kept->n++] = bit;
        }
    }
    return lineup;
}

void lineup_free(Lineup *lineup)
{
    if (lineup == NULL)
        return;
    patterns_unref(lineup->signatures);
    g_free(lineup->target);
    g_free(lineup->names);
    g_free(lineup->next_twin);
    g_free(lineup->linked);
    g_free(lineup);
}

const Patterns *lineup_signatures(const Lineup *lineup)
{
    return lineup->signatures;
}

const uint64_t *lineup_target(const Lineup *lineup)
{
    return lineup->target;
}

static bool emit_sum(const Lineup *lineup, Set a, Set b)
{
    Bit bits[MAX_ORDER + 2];
    return lineup->sink.take(lineup->sink.context, set_sum(a, b, bits));
}

/* A survivor plus two twins is a survivor, if it holds one of them or has room for both. */
static bool link_twins(Lineup *lineup, Set survivor, size_t column)
{
    Bit first = lineup->names[column];
    if (lineup->next_twin[first] == BIT_NONE || atomic_exchange(&lineup->linked[column], true))
        return true;
    for (Bit twin = lineup->next_twin[first]; twin != BIT_NONE; twin = lineup->next_twin[twin]) {
        if (!emit_sum(lineup, survivor, (Set){(Bit[]){first, twin}, 2}))
            return false;
    }
    return true;
}

bool lineup_take(void *context, Set set)
{
    Lineup *lineup = context;
    Bit bits[MAX_ORDER];
    for (size_t i = 0; i < set.weight; i++)
        bits[i] = lineup->names[set.bits[i]];
    Set named = {bits, set.weight};
    const Bit *through = lineup->query->through;
    bool open = through == NULL ? set.weight == 0 || lineup->sink.take(lineup->sink.context, named)
                                : emit_sum(lineup, named, (Set){through, 1});
    if (lineup->next_twin == NULL || lineup->all_linked)
        return open;
    bool has_room = set.weight + 2 <= lineup->query->problem->model.m;
    for (size_t i = 0; open && i < (has_room ? lineup->signatures->n : set.weight); i++)
        open = link_twins(lineup, named, has_room ? i : set.bits[i]);
    if (has_room)
        lineup->all_linked = true;
    return open;
}
