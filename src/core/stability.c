#include "core/stability.h"

#include "core/energy/classes.h"
#include "core/energy/neighbours.h"
#include "core/landscape.h"
#include "core/selection.h"
#include "core/sums.h"
#include "core/theory.h"

#include <math.h>

/* Each bit refutes about half the words, so one batch of bits is usually enough. With less junk
 * through a bit than DENSE_JUNK, the true checks outvote it too often. */
enum { BATCHES = 4, MOST_BITS = BATCHES * NEIGHBOURS_BATCH, DENSE_JUNK = 6 };

/* What is known of 64 of the words last asked about. */
typedef struct {
    uint64_t *words; /* [n] */
    Neighbours batches[BATCHES];
} Kept;

struct Stability {
    Learner *learner;
    GArray *kept;
};

/* One call of stability_test. */
typedef struct {
    Stability *stability;
    size_t P;
    const Patterns *words;
    bool *is_minimum;
    uint64_t *open; /* [words->words], the words not yet settled */
    const Job *job;
} Test;

static void kept_clear(void *kept)
{
    g_free(((Kept *)kept)->words);
}

Stability *stability_new(Learner *learner)
{
    Stability *stability = g_new(Stability, 1);
    *stability = (Stability){learner, g_array_new(false, true, sizeof(Kept))};
    g_array_set_clear_func(stability->kept, kept_clear);
    return stability;
}

void stability_free(Stability *stability)
{
    if (stability == NULL)
        return;
    g_array_unref(stability->kept);
    g_free(stability);
}

static size_t count_open(const Test *test)
{
    size_t count = 0;
    for (size_t w = 0; w < test->words->words; w++)
        count += bits_count(test->open[w]);
    return count;
}

static bool settle_sums(Test *test, const Examples *examples, size_t depth, GError **error)
{
    if (!sums_of_examples(examples, depth, test->words, test->is_minimum, test->job, error))
        return false;
    for (size_t mu = 0; mu < test->words->count; mu++) {
        if (test->is_minimum[mu])
            bits_flip(test->open, mu);
    }
    return true;
}

/* What is known of words 64w to 64w+63: nothing, if one that is still open has changed. */
static Kept *kept_for(const Test *test, size_t w)
{
    GArray *all = test->stability->kept;
    g_array_set_size(all, (guint)MAX(all->len, w + 1));
    Kept *kept = &g_array_index(all, Kept, w);
    const Patterns *words = test->words;
    uint64_t changed = 0;
    for (size_t bit = 0; kept->words != NULL && bit < words->n; bit++)
        changed |= kept->words[bit] ^ patterns_column(words, bit)[w];
    if (kept->words == NULL || (changed & test->open[w]) != 0) {
        kept_clear(kept);
        *kept = (Kept){.words = g_new(uint64_t, words->n)};
        for (size_t bit = 0; bit < words->n; bit++)
            kept->words[bit] = patterns_column(words, bit)[w];
        for (size_t i = 0; i < BATCHES; i++)
            kept->batches[i].depth = SIZE_UNKNOWN;
    }
    return kept;
}

/* Spreads the bits out, since in users' data nearby ones are often alike, and passes over those
 * with a twin, which may lie in billions of sets. */
static void choose_bits(const Classes *classes, size_t n, size_t first, Bit bits[NEIGHBOURS_BATCH])
{
    g_autofree Bit *sizes = g_new0(Bit, classes->count);
    for (size_t bit = 0; bit < classes->n; bit++)
        sizes[classes->class_of[bit]]++;
    g_autofree Bit *loners = g_new(Bit, n);
    size_t count = 0;
    for (Bit bit = 0; bit < n; bit++) {
        if (sizes[classes->class_of[bit]] == 1)
            loners[count++] = bit;
    }
    for (size_t i = 0; i < NEIGHBOURS_BATCH; i++) {
        size_t place = (first + i) * 37 % MOST_BITS;
        bits[i] =
            count >= MOST_BITS ? loners[place * count / MOST_BITS] : (Bit)(place * n / MOST_BITS);
    }
}

static bool fetch_batch(const Test *test, const Examples *examples, size_t depth, Kept *kept,
                        size_t batch, size_t most)
{
    g_autoptr(Classes) classes = classes_new(test->stability->learner, test->P, test->job, NULL);
    if (classes == NULL)
        return false;
    Neighbours found = {.depth = depth};
    choose_bits(classes, test->words->n, batch * NEIGHBOURS_BATCH, found.bits);
    if (!neighbours_test(&found, examples, kept->words, most, test->job))
        return false;
    kept->batches[batch] = found;
    return true;
}

/* Refutes what it can of words 64w to 64w+63 by the fields of a few bits, spending at most
 * `budget` seconds on searches. Any trouble just leaves more words for the landscape. */
static void refute(Test *test, const Examples *examples, size_t depth, size_t w, double budget)
{
    Model model = examples->reduced.model;
    model.a = (Fraction){1, 1};
    double junk = theory_junk(model, depth + 1) * model.m / (double)model.n;
    if (depth > NEIGHBOURS_MAX_DEPTH || test->open[w] == 0)
        return;
    double cost = neighbours_cost(examples, depth, junk, test->job);
    Kept *kept = kept_for(test, w);
    for (size_t batch = 0; batch < BATCHES && test->open[w] != 0; batch++) {
        if (kept->batches[batch].depth > depth) {
            budget -= cost;
            size_t most = (size_t)(fmin(4 * junk + 1e6 * cost, 1e9)) + 4096;
            if (junk < DENSE_JUNK || budget < 0 ||
                !fetch_batch(test, examples, depth, kept, batch, most))
                return;
        }
        test->open[w] &= ~kept->batches[batch].unstable[depth];
    }
}

static bool take_shortcuts(Test *test, GError **error)
{
    Learner *learner = test->stability->learner;
    const Examples *examples = learner_examples(learner, test->job, error);
    if (examples == NULL)
        return false;
    size_t depth = examples_depth(examples, test->P);
    double budget = landscape_cost(learner, test->P, LANDSCAPE_FOR_MINIMA, test->job);
    double elimination = 2e-12 * (double)(depth * (depth + test->words->count) * test->words->n);
    if (elimination < budget / 16 && !settle_sums(test, examples, depth, error))
        return false;
    /* What is found now serves every later P too, which is worth paying more for, unless the work
     * is so small that only the wait for this one step matters. */
    for (size_t w = 0; w < test->words->words; w++)
        refute(test, examples, depth, w, budget < 0.005 ? budget : fmin(2 * budget, 600));
    return job_continues(test->job, error);
}

static bool ask_landscape(Test *test, GError **error)
{
    g_autoptr(Landscape) landscape =
        landscape_new(test->stability->learner, test->P, LANDSCAPE_FOR_MINIMA, test->job, error);
    g_autofree size_t *which = g_new(size_t, test->words->count);
    size_t count = 0;
    for (size_t mu = 0; mu < test->words->count; mu++) {
        if (bits_get(test->open, mu))
            which[count++] = mu;
    }
    g_autoptr(Patterns) rest =
        landscape == NULL ? NULL : selection_of(test->words, which, count, error);
    g_autofree bool *answers = g_new(bool, count);
    if (rest == NULL || !landscape_minima(landscape, rest, answers, error))
        return false;
    for (size_t i = 0; i < count; i++)
        test->is_minimum[which[i]] = answers[i];
    return true;
}

bool stability_test(Stability *stability, size_t P, const Patterns *words, bool *is_minimum,
                    const Job *job, GError **error)
{
    g_autofree uint64_t *open = g_new0(uint64_t, words->words + 1);
    for (size_t mu = 0; mu < words->count; mu++) {
        is_minimum[mu] = false;
        bits_flip(open, mu);
    }
    Test test = {stability, P, words, is_minimum, open, .job = job};
    if (classes_depth(stability->learner, P, job) != SIZE_UNKNOWN && !take_shortcuts(&test, error))
        return false;
    return count_open(&test) == 0 || ask_landscape(&test, error);
}
