#include "core/latent/known.h"

/* A shadow is looked for among this many members. A true group has one for each of a bit's
 * checks. */
enum { MAX_MEMBERS = 64 };

Known *known_new(const Patterns *examples, Model model, size_t room, GError **error)
{
    Span *span = span_new(model.n + room, error);
    if (span == NULL)
        return NULL;
    model.clamped = false;
    Known *known = g_new(Known, 1);
    *known = (Known){{model, patterns_ref(examples)},
                     sets_new(),
                     span,
                     g_new0(size_t, model.n + room),
                     g_new(double, model.n + room)};
    return known;
}

void known_free(Known *known)
{
    if (known == NULL)
        return;
    patterns_unref(known->problem.patterns);
    sets_free(known->checks);
    span_free(known->span);
    g_free(known->degrees);
    g_free(known->deficits);
    g_free(known);
}

bool known_learn(Known *known, const Sets *checks, size_t since, const Job *job, GError **error)
{
    size_t before = known->checks->count;
    for (size_t i = 0; i < checks->count; i++) {
        Set check = sets_at(checks, i);
        size_t same = since;
        while (same < before && set_compare(sets_at(known->checks, same), check) != 0)
            same++;
        if (same < before)
            continue;
        if (!sets_add(known->checks, check, error))
            return false;
        for (size_t j = 0; j < check.weight; j++)
            known->degrees[check.bits[j]]++;
        if (before > 0)
            span_add(known->span, check);
    }
    if (before == 0 && !span_add_all(known->span, checks, job, error))
        return false;
    span_settle(known->span);
    return true;
}

const double *known_deficits(Known *known)
{
    size_t largest = 0;
    for (size_t bit = 0; bit < known->problem.model.n; bit++)
        largest = MAX(largest, known->degrees[bit]);
    for (size_t bit = 0; bit < known->problem.model.n; bit++)
        known->deficits[bit] = (double)(largest - known->degrees[bit]);
    return largest > 0 ? known->deficits : NULL;
}

static bool survives(const Known *known, Set set)
{
    return problem_survives(&known->problem, set, known->problem.patterns->count);
}

static bool is_news(const Known *known, Set set)
{
    return survives(known, set) && !span_contains(known->span, set);
}

typedef struct {
    const Known *known;
    const Sets *group;
} Candidates;

static bool cast_one_shadow(const void *context, size_t a, size_t b)
{
    const Candidates *candidates = context;
    Set first = sets_at(candidates->group, a);
    Bit room[MAX_ORDER];
    Set sum = set_sum(first, sets_at(candidates->group, b), room);
    return sum.weight == 2 * first.weight && is_news(candidates->known, sum);
}

bool known_shadow(const Known *known, const Sets *group, unsigned p, size_t picked[MAX_SHADOW])
{
    Candidates candidates = {known, group};
    size_t count = MIN(group->count, MAX_MEMBERS);
    return shadow_pick(count, p, cast_one_shadow, &candidates, picked) == p;
}

Bit known_column(const Known *known, Set set)
{
    Bit room[MAX_ORDER];
    for (Bit bit = 0; bit < known->problem.model.n; bit++) {
        if (survives(known, set_sum(set, (Set){&bit, 1}, room)))
            return bit;
    }
    return BIT_NONE;
}

/* Adds 1 to votes[μ] if the set's parity on pattern μ is odd, else -1; times `weight`. */
static void vote(const Patterns *patterns, Set set, int weight, int *votes)
{
    for (size_t w = 0; w < patterns->words; w++) {
        uint64_t odd = patterns_parities(patterns, set, w);
        for (size_t mu = 64 * w; mu < MIN(64 * (w + 1), patterns->count); mu++)
            votes[mu] += bits_get(&odd, mu % 64) ? weight : -weight;
    }
}

bool known_append(Known *known, const Sets *group, size_t first, GError **error)
{
    Patterns *old = known->problem.patterns;
    Patterns *grown = patterns_slice(old, 0, old->count, old->n + 1, error);
    if (grown == NULL)
        return false;
    g_autofree int *votes = g_new0(int, old->count);
    Set lead = sets_at(group, first);
    vote(old, lead, 1, votes); /* breaks ties */
    for (size_t i = 0; i < group->count; i++) {
        Bit room[MAX_ORDER];
        Set member = sets_at(group, i);
        bool negated = patterns_sum(old, set_sum(lead, member, room), old->count) < 0;
        vote(old, member, negated ? -2 : 2, votes);
    }
    for (size_t mu = 0; mu < old->count; mu++) {
        if (votes[mu] > 0)
            bits_flip(patterns_column(grown, old->n), mu);
    }
    known->problem.patterns = grown;
    known->problem.model.n++;
    patterns_unref(old);
    return true;
}

bool known_tie(Known *known, Bit bit, const Sets *group, const Job *job, GError **error)
{
    g_autoptr(Sets) checks = sets_new();
    for (size_t i = 0; i < group->count; i++) {
        Bit room[MAX_ORDER];
        Set check = set_sum(sets_at(group, i), (Set){&bit, 1}, room);
        if (is_news(known, check) && !sets_add(checks, check, error))
            return false;
    }
    return known_learn(known, checks, known->checks->count, job, error);
}
