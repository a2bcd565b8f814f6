/* The story of a descent. */
#include "io/number.h"
#include "plot/caption.h"

static const Fall *fall_in(const Sight *sight)
{
    return snapshot_part(sight->snapshot, PART_DESCENT);
}

const char *caption_start(const Sight *sight)
{
    static const char *const starts[] = {
        [START_UNSEEN] = "an unseen codeword",
        [START_SEEN] = "a seen example",
        [START_RANDOM] = "a random word",
        [START_FILE] = "your word",
    };
    Start start = fall_in(sight)->start;
    if (start == START_UNSEEN && sight->facts->k == SIZE_UNKNOWN)
        return "a held-out pattern";
    return start == START_UNSEEN && sight_k(sight) == sight->facts->model.n ? "an unseen word"
                                                                            : starts[start];
}

/* Only the true code tells another codeword from a trap. */
static bool is_unnamed(const Sight *sight)
{
    Verdict verdict = sight_descent(sight)->verdict;
    return !sight_knows(sight) && (verdict == VERDICT_CODEWORD || verdict == VERDICT_STUCK);
}

char *caption_verdict(const Sight *sight)
{
    const Descent *descent = sight_descent(sight);
    const size_t *examples = descent->examples;
    Start start = fall_in(sight)->start;
    if (is_unnamed(sight))
        return g_strdup("at another minimum");
    switch (descent->verdict) {
    case VERDICT_RETURNED:
        return g_strdup(start == START_UNSEEN ? "back at the codeword"
                        : start == START_SEEN ? "back at the example"
                                              : "back at the start");
    case VERDICT_EXAMPLE:
        return g_strdup_printf("fell into example %zu%s", examples[0] + 1,
                               descent->negated ? ", inverted" : "");
    case VERDICT_SUM:
        return g_strdup("fell into a sum of examples");
    case VERDICT_MIXTURE:
        return g_strdup_printf("a mixture of examples %zu, %zu, %zu", examples[0] + 1,
                               examples[1] + 1, examples[2] + 1);
    case VERDICT_CODEWORD:
        return g_strdup("at another codeword");
    default:
        return g_strdup("stuck");
    }
}

static void add_stuck(GString *caption, const Sight *sight)
{
    size_t violated = sight_descent(sight)->violated;
    Row now;
    if (sight_k(sight) == sight->facts->model.n) {
        caption_add(caption, "Random bits have no rules by which to mend them.");
        return;
    }
    if (violated == SIZE_UNKNOWN || violated == 0)
        caption_add(caption, "No single flip lowers the energy.");
    else
        caption_add(caption, "No single flip helps, yet %s true check%s broken.",
                    number_exact(violated).text, violated == 1 ? " is" : "s are");
    if (sight_now(sight, &now) && now.phase == PHASE_LEARNED)
        caption_add(caption, "Even the true code has such traps%s.",
                    sight_interactive(sight) ? "; n draws a new probe" : "");
}

/* A user's own patterns may be noisy, and then the nearby minimum is the better word. */
static void add_doubt(GString *caption, const Sight *sight)
{
    const Descent *descent = sight_descent(sight);
    size_t moved = descent->steps[descent->flips].from_probe;
    if (sight->facts->source->file != NULL && !model_strict(sight->facts->model) &&
        fall_in(sight)->start != START_RANDOM && 10 * moved <= descent->n)
        caption_add(caption, "If the pattern was noisy, changing %zu bit%s may have corrected it.",
                    moved, plural(moved));
}

static void add_moral(GString *caption, const Sight *sight)
{
    static const char *const morals[] = {
        [VERDICT_EXAMPLE] = "The memory recalls what it was shown: that is memorization.",
        [VERDICT_SUM] = "Such a sum obeys every check that they do, so it is a minimum too.",
        [VERDICT_MIXTURE] = "Each bit is the majority vote of the three: a false memory.",
        [VERDICT_CODEWORD] = "It obeys every true check, but is not the word that it came from.",
    };
    Verdict verdict = sight_descent(sight)->verdict;
    if (is_unnamed(sight))
        add_doubt(caption, sight);
    else if (verdict == VERDICT_STUCK)
        add_stuck(caption, sight);
    else if (verdict != VERDICT_RETURNED)
        caption_add(caption, "%s", morals[verdict]);
    else if (fall_in(sight)->start == START_UNSEEN)
        caption_add(caption, "The memory never saw this word: that is generalization.");
}

/* Latents start blank, which is no damage. */
static void add_start(GString *caption, const Sight *sight)
{
    const Descent *descent = sight_descent(sight);
    size_t latents = sight->facts->naming.latents, damage = 0;
    for (size_t bit = 0; bit + latents < descent->n; bit++)
        damage += descent->start[bit] != descent->probe[bit];
    caption_add(caption, "From %s with %s bit%s flipped", caption_start(sight),
                number_exact(damage).text, plural(damage));
    if (latents > 0)
        caption_add(caption, "and %zu latent%s blank", latents, plural(latents));
}

void caption_add_descent(GString *caption, const Sight *sight)
{
    const Descent *descent = sight_descent(sight);
    size_t step = sight_step(sight);
    if (fall_in(sight)->substituted)
        caption_add(caption, "There is no unseen word to be had, so a seen one stands in.");
    if (step > 0 && step < descent->flips) {
        const DescentStep *now = &descent->steps[step];
        caption_add(caption, "Flip %s: turning bit %s over lowered the energy by %s.",
                    number_exact(step).text, naming_bit(sight->facts->naming, now->bit).text,
                    number_compact((double)(now[-1].energy - now->energy)).text);
        caption_add(caption, "The word is %s bit%s from the probe and %s from the nearest example.",
                    number_exact(now->from_probe).text, plural(now->from_probe),
                    number_exact(now->from_example).text);
        return;
    }
    add_start(caption, sight);
    if (step < descent->flips) {
        g_string_append(caption, sight_interactive(sight) && !sight->scene->descending
                                     ? ": press d to descend. Click a bit, or move with ↑↓ and "
                                       "press f, to damage it by hand."
                                     : ", the descent begins.");
        return;
    }
    g_autofree char *verdict = caption_verdict(sight);
    g_string_append_printf(caption, ": %s.", verdict);
    add_moral(caption, sight);
}
