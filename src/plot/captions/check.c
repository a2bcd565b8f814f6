/* The story of one set of bits. */
#include "app/walk.h"
#include "io/number.h"
#include "plot/caption.h"

Set caption_inspected(const Sight *sight)
{
    Set selected = selection_set(&sight->scene->check);
    if (selected.weight > 0 && selected.bits[selected.weight - 1] < sight->facts->model.n)
        return selected;
    const Around *around = snapshot_part(sight->snapshot, PART_AROUND);
    if (around == NULL)
        return (Set){NULL, 0};
    g_autoptr(GPtrArray) checks = walk_checks(around, around->centre);
    const Check *check = walk_killed(around);
    if (check == NULL && checks->len > 0)
        check = checks->pdata[0];
    return check != NULL ? selection_set(&check->bits) : (Set){NULL, 0};
}

size_t caption_killer(const Sight *sight, Set set)
{
    const Facts *facts = sight->facts;
    size_t P = facts->P;
    if (model_strict(facts->model)) {
        size_t lifetime = patterns_lifetime(facts->examples, set);
        return lifetime < P ? lifetime + 1 : 0;
    }
    for (int64_t sum = patterns_sum(facts->examples, set, P); ABS(sum) < model_cut(facts->model, P);
         P--)
        sum += patterns_parities(facts->examples, set, (P - 1) / 64) >> (P - 1) % 64 & 1 ? 1 : -1;
    return P < facts->P ? P + 1 : 0;
}

static Kind kind_of(const Sight *sight, Set set)
{
    const Check *check = walk_find(snapshot_part(sight->snapshot, PART_AROUND), set);
    if (check != NULL)
        return sight_kind(sight, check->kind);
    if (!sight_knows(sight) || sight_is_latent(sight, set.bits[set.weight - 1]))
        return KIND_UNKNOWN;
    return truth_holds(sight->facts->source->truth, set) ? KIND_TRUE : KIND_JUNK;
}

static void add_record(GString *caption, const Sight *sight, Set set, size_t killer)
{
    static const char *const parities[] = {"even", "odd"};
    const Facts *facts = sight->facts;
    size_t first = patterns_parities(facts->examples, set, 0) & 1;
    int64_t P = (int64_t)facts->P, sum = patterns_sum(facts->examples, set, facts->P);
    if (ABS(sum) == P) {
        caption_add(caption, "%s in every example so far.", parities[first]);
    } else if (model_strict(facts->model)) {
        caption_add(caption, "%s until example %zu, which was %s.", parities[first], killer,
                    parities[!first]);
    } else {
        caption_add(caption, "even in %s example%s and odd in %s, so T=%s.",
                    number_exact((Count)(P + sum) / 2).text, plural((Count)(P + sum) / 2),
                    number_exact((Count)(P - sum) / 2).text,
                    number_compact((double)sum / (double)P).text);
    }
}

void caption_add_fate(GString *caption, const Sight *sight, Set set)
{
    static const char *const reasons[] = {
        [KIND_UNKNOWN] = "",
        [KIND_TRUE] = " It is true: every codeword obeys it.",
        [KIND_JUNK] = " It is junk: half of all codewords break it.",
        [KIND_CONFIRMED] = " The held-out patterns confirm it.",
        [KIND_REFUTED] = " The held-out patterns refute it.",
    };
    Model model = sight->facts->model;
    g_autofree char *names = naming_set(sight->facts->naming, set);
    size_t killer = caption_killer(sight, set);
    caption_add(caption, "The sum of bit%s %s was", plural(set.weight), names);
    add_record(caption, sight, set, killer);
    if (!model_couples(model, set.weight))
        caption_add(caption, "A memory of order %u has no coupling for %zu bit%s.", model.m,
                    set.weight, plural(set.weight));
    else if (killer == 0)
        caption_add(caption, "The check survives.");
    else if (model_strict(model))
        caption_add(caption, "That killed the check.");
    else
        caption_add(caption, "Example %s took it below the threshold.", number_exact(killer).text);
    g_string_append(caption, reasons[kind_of(sight, set)]);
}
