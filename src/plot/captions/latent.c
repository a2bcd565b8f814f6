/* Each move of latent discovery, in words. */
#include "app/run/reasons.h"
#include "io/number.h"
#include "plot/caption.h"
#include "plot/story.h"

static void add_owned(GString *caption, char *sentence)
{
    if (sentence != NULL)
        caption_add(caption, "%s", sentence);
    g_free(sentence);
}

/* It may name k. */
static void add_warning(GString *caption, const Sight *sight)
{
    if (!sight->scene->blind)
        add_owned(caption, discovery_warning(story_discovery(sight)));
}

static size_t count_checks(const Discovery *discovery, size_t latent)
{
    g_autoptr(Sets) checks = story_checks(discovery, latent);
    return checks->count;
}

static void add_start(GString *caption, const Sight *sight)
{
    const Discovery *discovery = story_discovery(sight);
    caption_add(caption,
                "The learner sees %s example%s of %s bits, and is told only that checks "
                "have up to %u bits.",
                number_exact(discovery->P).text, plural(discovery->P),
                number_exact(discovery->found->visible).text, discovery->model.m);
    caption_add_hint(caption, sight,
                     "Is any bit missing? Press '.' for each move, or space to play.");
}

static void add_long(GString *caption, const Discovery *discovery, Move move)
{
    size_t count = discovery->found->passes[move.pass].long_checks;
    unsigned m = discovery->model.m;
    if (count == 0) {
        caption_add(caption,
                    "It looks for checks of %u bits that are not sums of short ones, and "
                    "finds none.",
                    2 * m - 2);
        return;
    }
    caption_add(caption, "It finds %s check%s of %u bits that no sum of short checks explains.",
                number_exact(count).text, plural(count), 2 * m - 2);
    caption_add(caption,
                "Two checks of %u bits that share a hidden bit add up to just such a "
                "check.",
                m);
}

static void add_shadow(GString *caption, const Discovery *discovery)
{
    unsigned size = discovery->model.m - 1;
    if (discovery->found->rule.p == MAX_SHADOW) {
        caption_add(caption,
                    "Three long checks are made of the same three sets of %u bits: A+B, "
                    "A+C and B+C.",
                    size);
        caption_add(caption, "So A, B and C always agree in parity. That is a 3-shadow.");
        return;
    }
    caption_add(caption, "One long check, cut into two sets of %u bits, is a 2-shadow.", size);
    caption_add(caption, "Every cut fits the examples equally well, so this one may be wrong.");
}

static void add_verdict(GString *caption, const Sight *sight, size_t latent)
{
    const Discovery *discovery = story_discovery(sight);
    if (!story_revealed(sight))
        return;
    Bit match = discovery->matches[latent];
    if (match == BIT_NONE)
        caption_add(caption, "It is spurious: no hidden bit equals it.");
    else
        caption_add(caption, "In truth it is bit %u.", discovery->source->hidden[match] + 1);
}

static void add_latent(GString *caption, const Sight *sight, Move move)
{
    const Discovery *discovery = story_discovery(sight);
    size_t h = move.latent + 1;
    bool three = discovery->found->rule.p == MAX_SHADOW;
    size_t own = count_checks(discovery, move.latent);
    if (move.kind == MOVE_INTRODUCE) {
        caption_add(caption, "Call that shared parity h%zu, a new bit.", h);
        caption_add(caption, "The long check%s into %s short ones, of %u bits each.",
                    three ? "s fold" : " folds", three ? "three" : "two", discovery->model.m);
    } else if (move.kind == MOVE_APPEND && model_strict(discovery->model)) {
        caption_add(caption, "Adding up the bits of A, mod 2, gives h%zu on each example.", h);
        caption_add(caption, "That column joins the data, as if it had been observed all along.");
    } else if (move.kind == MOVE_APPEND) {
        caption_add(caption,
                    "Noise makes the sets disagree at times, so on each example h%zu is "
                    "their majority. That column joins the data.",
                    h);
    } else {
        caption_add(caption, "Learning again with that column, it finds %zu short checks on h%zu.",
                    own, h);
        caption_add(caption, "Their sums explain the long checks that pointed to it.");
    }
    add_verdict(caption, sight, move.latent);
}

static void add_stop(GString *caption, const Sight *sight)
{
    const Discovery *discovery = story_discovery(sight);
    const Latents *found = discovery->found;
    if (story_revealed(sight) && found->count > 0) {
        Tally tally = discovery_tally(discovery, found->count);
        caption_add(caption, "It found %zu of %zu hidden bits, and invented %zu.", tally.matched,
                    tally.hidden, tally.spurious);
    }
    add_owned(caption, discovery_reason(discovery));
    if (sight_interactive(sight) && found->stop == STOP_FEW &&
        discovery->P < MIN(discovery->bound, sight->facts->most))
        caption_add(caption, "Enter goes there.");
    add_warning(caption, sight);
    if (sight_interactive(sight) && found->count > 0 && sight->scene->completed == discovery->P)
        caption_add(caption, "Views 1 to 4 now run with the %zu latent%s found.", found->count,
                    plural(found->count));
    if (sight_knows(sight) && sight_interactive(sight))
        caption_add(caption, story_revealed(sight) ? "↑ and ↓ explain each hidden bit."
                                                   : "Press v for the truth.");
}

static void add_move(GString *caption, const Sight *sight, Move move)
{
    const Discovery *discovery = story_discovery(sight);
    size_t fresh = story_harvest(discovery, move.pass);
    switch (move.kind) {
    case MOVE_START:
        if (discovery->found->stop == STOP_FEW || discovery->found->stop == STOP_REACH) {
            add_stop(caption, sight);
            break;
        }
        add_warning(caption, sight);
        add_start(caption, sight);
        if (sight->facts->chosen_threshold)
            caption_add(caption, "Noise hits long checks harder, so discovery uses a = %g.",
                        fraction_value(discovery->model.a));
        break;
    case MOVE_SHORT:
        caption_add(caption, "It learns %s short checks, of up to %u bits.",
                    number_exact(count_checks(discovery, SIZE_UNKNOWN)).text, discovery->model.m);
        caption_add(caption, "A check on a hidden bit cannot be seen, so that bit's neighbours lie "
                             "in fewer checks than the rest.");
        break;
    case MOVE_LONG:
        add_long(caption, discovery, move);
        break;
    case MOVE_SHADOW:
        add_shadow(caption, discovery);
        break;
    case MOVE_INTRODUCE:
    case MOVE_APPEND:
    case MOVE_RELEARN:
        add_latent(caption, sight, move);
        break;
    case MOVE_NEXT:
        caption_add(caption, "Round %zu added %zu column%s.", move.pass + 1, fresh, plural(fresh));
        caption_add(caption, "Latents now count as observed bits, so a deeper bit may cast a "
                             "shadow through them.");
        break;
    case MOVE_STOP:
        add_stop(caption, sight);
        break;
    }
}

char *story_caption(const Sight *sight)
{
    GString *caption = g_string_new(NULL);
    const Discovery *discovery = story_discovery(sight);
    if (!settings_may_hide(&sight->scene->settings))
        caption_add(caption, "No bit is hidden in this run.%s",
                    sight_interactive(sight) ? " Press Enter for the ready example." : "");
    else if (discovery == NULL)
        caption_add_wait(caption, sight);
    else if (story_inspected(sight) != SIZE_UNKNOWN)
        add_owned(caption, discovery_fate(discovery, story_inspected(sight)));
    else
        add_move(caption, sight, story_move(sight));
    return g_string_free(caption, false);
}
