/* The story of the run: the last step, the state of learning, and the reasons for it. */
#include "app/run/noise.h"
#include "app/run/structure.h"
#include "core/theory.h"
#include "io/number.h"
#include "plot/caption.h"

#include <math.h>

static void add_first_step(GString *caption, const Sight *sight, const Row *now)
{
    Number all = number_count(now->learned.couplings);
    if (now->true_count == COUNT_UNKNOWN || !sight_knows(sight))
        caption_add(caption, "One example rules nothing out: all %s checks fit it.", all.text);
    else if (now->true_count == 0)
        caption_add(caption, "One example fits %s checks, and none is true.", all.text);
    else
        caption_add(caption, "One example fits %s checks, and only %s of them %s true.", all.text,
                    number_count(now->true_count).text, now->true_count == 1 ? "is" : "are");
}

/* False if no true check was lost. */
static bool add_true_lost(GString *caption, const Sight *sight, const Row *before, const Row *now)
{
    if (!model_strict(sight->facts->model) || now->P != before->P + 1 ||
        before->true_count == COUNT_UNKNOWN || now->true_count >= before->true_count)
        return false;
    Count lost = before->true_count - now->true_count;
    caption_add(caption, "Example %s broke %s true check%s, so not all the examples are codewords.",
                number_exact(now->P).text, number_count(lost).text, plural(lost));
    return true;
}

static void add_step(GString *caption, const Sight *sight, const Row *before, const Row *now)
{
    bool named = add_true_lost(caption, sight, before, now);
    bool knows = now->junk != COUNT_UNKNOWN && before->junk != COUNT_UNKNOWN;
    Count was = knows ? before->junk : before->learned.couplings;
    Count is = knows ? now->junk : now->learned.couplings;
    if (was == COUNT_UNKNOWN || is == COUNT_UNKNOWN || (was == 0 && is == 0))
        return;
    bool alike = g_str_equal(number_count(was).text, number_count(is).text);
    Number (*told_apart)(Count) = alike ? number_exact : number_count;
    const char *kind = knows ? "junk check" : "check";
    if (named)
        caption_add(caption, "It also");
    else if (now->P == before->P + 1)
        caption_add(caption, "Example %s", number_exact(now->P).text);
    else
        caption_add(caption, "Examples %s to %s", number_exact(before->P + 1).text,
                    number_exact(now->P).text);
    if (is == 0 && was == 1)
        caption_add(caption, "broke the last %s.", kind);
    else if (is == 0)
        caption_add(caption, "broke the last %s %ss.", number_count(was).text, kind);
    else if (is == was)
        caption_add(caption, "left %s %s%s standing.", number_count(is).text, kind, plural(is));
    else if (model_strict(sight->facts->model))
        caption_add(caption, "broke %s of %s %ss.", number_count(was - is).text,
                    number_count(was).text, kind);
    else
        caption_add(caption, "%s the surviving %ss from %s to %s.", is < was ? "cut" : "raised",
                    kind, told_apart(was).text, told_apart(is).text);
}

/* The code's own rows that survive, each counted once; zero if they are not rows of this run. */
static size_t surviving_rows(const Facts *facts, size_t P)
{
    const Source *source = facts->source;
    g_autoptr(Sets) rows = source_hidden_count(source) == 0 && facts->naming.latents == 0
                               ? sets_copy(source->code->checks, NULL)
                               : NULL;
    if (rows == NULL || !sets_sort(rows, NULL))
        return 0;
    size_t count = 0;
    for (size_t i = 0; i < rows->count; i++) {
        Set row = sets_at(rows, i);
        count += model_couples(facts->model, row.weight) &&
                 ABS(patterns_sum(facts->examples, row, P)) >= model_cut(facts->model, P);
    }
    return count;
}

static void add_learned(GString *caption, const Sight *sight, const Row *now)
{
    Number words = number_power(2, (long)sight_k(sight));
    if (now->true_count == 0) {
        caption_add(caption, "Learned: these bits obey no rule, so all %s words pass.", words.text);
        return;
    }
    size_t rows = surviving_rows(sight->facts, now->P);
    caption_add(caption, "Learned: %s examples explain all %s codewords.",
                number_exact(now->P).text, words.text);
    if (sight->facts->noise > 0 && now->tested && now->train_accuracy < now->test_accuracy)
        caption_add(caption, "Train accuracy is lower because noisy examples now get mended.");
    if (sight->facts->source->shape.bit_degree == 1)
        caption_add(caption, "With one check a bit, damage shows but cannot be located.");
    if (rows > 0 && rows < now->true_count)
        caption_add(caption, "What survives is true: %s checks + %s sum%s of them.",
                    number_exact(rows).text, number_count(now->true_count - rows).text,
                    plural(now->true_count - rows));
    else
        caption_add(caption, "What survives is true: %s check%s.",
                    number_count(now->true_count).text, plural(now->true_count));
}

/* Whether a check of the code has a weight that the model has no coupling for. */
static bool misses_a_weight(const Code *code, Model model)
{
    for (size_t i = 0; i < code->checks->count; i++) {
        size_t weight = sets_at(code->checks, i).weight;
        if (weight > 0 && !model_couples(model, weight))
            return true;
    }
    return false;
}

static void add_noise_warning(GString *caption, const Sight *sight)
{
    const Facts *facts = sight->facts;
    if (facts->chosen_threshold && noise_cuts(facts->model.a, facts->model.m, facts->noise)) {
        caption_add(caption, "At %s noise no threshold tells true checks from junk.",
                    number_percent(facts->noise).text);
        return;
    }
    Number mean = number_compact(theory_noisy_mean(facts->model.m, facts->noise));
    caption_add(caption,
                "The threshold is too high for %s noise, which drags true checks to about T=%s.",
                number_percent(facts->noise).text, mean.text);
    caption_add_hint(caption, sight, "Press [ to lower it.");
}

static void add_incomplete(GString *caption, const Sight *sight, const Row *now)
{
    const Facts *facts = sight->facts;
    const Source *source = facts->source;
    size_t heaviest = code_largest_weight(source->code);
    size_t hidden = source_hidden_count(source);
    caption_add(caption, "No junk is left, but k̂=%zu is above k=%zu.", now->learned.k_hat,
                facts->k);
    if (heaviest > facts->model.m)
        caption_add(caption, "The order is too low: checks have up to %zu bits, and m is %u.",
                    heaviest, facts->model.m);
    else if (hidden > facts->naming.latents)
        caption_add(caption, "Checks through the %zu hidden bit%s are too long to see%s.",
                    hidden - facts->naming.latents, plural(hidden - facts->naming.latents),
                    sight_interactive(sight) ? ": press 5" : "");
    else if (misses_a_weight(source->code, facts->model))
        caption_add(caption, "Order %u skips checks of the other parity%s.", facts->model.m,
                    sight_interactive(sight) ? ": try :set weights all" : "");
    else if (facts->noise > 0)
        add_noise_warning(caption, sight);
    else
        caption_add(caption, "The examples break some of the code's own checks.");
    if (now->tested && now->test_accuracy > 0.5)
        caption_add(caption, "Codewords are stable, but so are words outside the code.");
}

/* Below a→1 it is the accuracies that tell. */
static void add_stability(GString *caption, const Sight *sight, const Row *now)
{
    if (now->tested && isnan(now->test_accuracy) && !isnan(now->train_accuracy) &&
        (double)sight_k(sight) < log2((double)now->P) + 2)
        caption_add(caption, "Every codeword has been seen, so none is left to test on.");
    if (now->tested && !isnan(now->train_accuracy) && !isnan(now->test_accuracy))
        caption_add(caption, "%s of the examples and %s of unseen words are stable.",
                    number_percent(now->train_accuracy).text,
                    number_percent(now->test_accuracy).text);
}

static void add_progress(GString *caption, const Sight *sight, const Row *now)
{
    if (!model_strict(sight->facts->model) || now->learned.k_hat == SIZE_UNKNOWN) {
        add_stability(caption, sight, now);
        return;
    }
    Number words = number_power(2, (long)now->learned.k_hat);
    if (now->learned.k_hat <= now->learned.k_floor)
        caption_add(caption, "The memory accepts only %s words: its examples and their sums.",
                    words.text);
    else if (sight_knows(sight) && now->learned.k_hat < sight_k(sight))
        caption_add(caption, "%zu examples now explain %s of the %s codewords.", now->P, words.text,
                    number_power(2, (long)sight_k(sight)).text);
    else
        caption_add(caption, "%zu examples now explain %s words.", now->P, words.text);
}

/* All that can be said without the code: how the survivors compare with chance and a holdout. */
static void add_evidence(GString *caption, const Sight *sight, const Row *now)
{
    const Facts *facts = sight->facts;
    Count survivors = now->learned.couplings, refuted = snapshot_curve(sight->snapshot)->refuted;
    g_autofree char *verdict = structure_verdict(facts->model, now->P, survivors);
    caption_add(caption, "%s", verdict);
    if (refuted != COUNT_UNKNOWN && survivors > 0 && refuted <= survivors && !sight->scene->blind)
        caption_add(caption, "Held-out patterns confirm %s and refute %s.",
                    number_count(survivors - refuted).text, number_count(refuted).text);
    if (structure_judge(facts->model, now->P, survivors) != STRUCTURE_FOUND)
        return;
    add_progress(caption, sight, now);
    if (!model_strict(facts->model) && now->train_accuracy < 0.5)
        caption_add(caption, "Noisy patterns count as unstable, since the memory corrects them.");
}

static void add_state(GString *caption, const Sight *sight, const Row *now)
{
    const Facts *facts = sight->facts;
    bool losing = noise_cuts(facts->model.a, facts->model.m, facts->noise);
    if (!sight_knows(sight))
        add_evidence(caption, sight, now);
    else if (now->phase == PHASE_LEARNED)
        add_learned(caption, sight, now);
    else if (now->phase == PHASE_INCOMPLETE)
        add_incomplete(caption, sight, now);
    else if (losing)
        add_noise_warning(caption, sight);
    else
        add_progress(caption, sight, now);
}

static void add_remarks(GString *caption, const Sight *sight)
{
    const Facts *facts = sight->facts;
    if (facts->chosen_threshold)
        caption_add(caption, "a=%s was chosen to suit the noise.",
                    number_compact(fraction_value(facts->model.a)).text);
    if (sight_knows(sight) && model_strict(facts->model) &&
        theory_transition(facts->model, facts->k) == 0)
        caption_add(caption, "This code is too small to grok: k̂ just climbs to k.");
    for (guint i = 0; i < facts->source->notes->len; i++) {
        const char *note = facts->source->notes->pdata[i];
        caption_add(caption, "Note: %s%s", note, g_str_has_suffix(note, ".") ? "" : ".");
    }
}

void caption_add_learning(GString *caption, const Sight *sight)
{
    Row now, before;
    bool counted = sight_now(sight, &now);
    bool stepped = counted && sight_row_at(sight, now.P - 1, &before);
    if (stepped && sight_knows(sight))
        add_step(caption, sight, &before, &now);
    if (stepped)
        add_state(caption, sight, &now);
    add_remarks(caption, sight);
    if (stepped && !sight_knows(sight))
        add_step(caption, sight, &before, &now);
    if (counted && now.P == 1 && now.learned.couplings != COUNT_UNKNOWN)
        add_first_step(caption, sight, &now);
    if (counted && !now.learned.exact)
        caption_add(caption, "A random search found these checks, and may have missed some.");
}
