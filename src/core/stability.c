#include "core/stability.h"

#include "core/energy/classes.h"
#include "core/energy/couplings.h"
#include "core/energy/neighbours.h"
#include "core/landscape.h"
#include "core/selection.h"
#include "core/sums.h"
#include "core/theory.h"

#include <math.h>

/* Each bit refutes about half the words, so one batch of bits is usually enough. With less junk
 * through a bit than DENSE_JUNK, the true checks outvote it too often. */
enum { MOST_BITS = 4 * NEIGHBOURS_BATCH, DENSE_JUNK = 6 };

/* The survivors through one bit, at P = since. */
typedef struct {
    Couplings *couplings;
    size_t since;
} Kept;

struct Stability {
    Learner *learner;
    Kept kept[MOST_BITS];
};

/* One call of stability_test. */
typedef struct {
    Stability *stability;
    size_t P;
    const Patterns *words;
    bool *is_minimum;
    uint64_t *open; /* [words->words], the words not yet settled */
    const Job *job;
    Problem limit; /* the independent examples, at a→1 */
} Test;

Stability *stability_new(Learner *learner)
{
    Stability *stability = g_new0(Stability, 1);
    stability->learner = learner;
    return stability;
}

void stability_free(Stability *stability)
{
    if (stability == NULL)
        return;
    for (size_t i = 0; i < MOST_BITS; i++)
        couplings_free(stability->kept[i].couplings);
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

static Sets *still_alive(const Sets *earlier, const Problem *problem, size_t P)
{
    g_autoptr(Sets) sets = sets_new();
    for (size_t i = 0; i < earlier->count; i++) {
        Set set = sets_at(earlier, i);
        if (patterns_lifetime(problem->patterns, set) >= P && !sets_add(sets, set, NULL))
            return NULL;
    }
    return g_steal_pointer(&sets);
}

/* Replaces what is kept by `sets`, which may be NULL. */
static void keep(Kept *kept, Sets *sets, const Problem *reduced, size_t P, const Job *job)
{
    couplings_free(kept->couplings);
    *kept = (Kept){sets == NULL ? NULL : couplings_new(reduced, P, sets, job, NULL), P};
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

static void fetch_batch(Test *test, const Examples *examples, size_t depth, size_t first,
                        size_t most)
{
    g_autoptr(Classes) classes = classes_new(test->stability->learner, test->P, test->job, NULL);
    Bit bits[NEIGHBOURS_BATCH];
    if (classes != NULL)
        choose_bits(classes, test->limit.model.n, first, bits);
    Sets *found[NEIGHBOURS_BATCH];
    for (size_t i = 0; i < NEIGHBOURS_BATCH; i++)
        found[i] = sets_new();
    bool complete =
        classes != NULL && neighbours_find(examples, depth, bits, most, found, test->job, NULL);
    for (size_t i = 0; i < NEIGHBOURS_BATCH; i++) {
        if (!complete)
            g_clear_pointer(&found[i], sets_free);
        keep(&test->stability->kept[first + i], found[i], &test->limit, depth + 1, test->job);
    }
}

/* Refutes what it can by the fields of a few bits, spending at most `budget` seconds on searches.
 * Any trouble just leaves more words for the landscape. */
static void refute(Test *test, const Examples *examples, size_t depth, double budget)
{
    const Problem *reduced = &test->limit;
    size_t P = depth + 1;
    double junk = theory_junk(reduced->model, P) * reduced->model.m / (double)reduced->model.n;
    double cost = neighbours_cost(examples, depth, junk, test->job);
    for (size_t i = 0; junk >= DENSE_JUNK && i < MOST_BITS && count_open(test) > 0; i++) {
        Kept *kept = &test->stability->kept[i];
        if (kept->couplings != NULL && kept->since < P) {
            keep(kept, still_alive(kept->couplings->sets, reduced, P), reduced, P, test->job);
        } else if (kept->couplings == NULL || kept->since > P) {
            if (cost > budget)
                return;
            budget -= cost;
            fetch_batch(test, examples, depth, i - i % NEIGHBOURS_BATCH, (size_t)(2 * junk) + 4096);
        }
        if (kept->couplings == NULL || job_cancelled(test->job))
            return;
        for (size_t w = 0; w < test->words->words; w++) {
            test->open[w] ^= couplings_unstable(kept->couplings, NULL, kept->couplings->sets->count,
                                                test->words, w, test->open[w], test->job);
        }
    }
}

static bool take_shortcuts(Test *test, GError **error)
{
    Learner *learner = test->stability->learner;
    const Examples *examples = learner_examples(learner, test->job, error);
    if (examples == NULL)
        return false;
    size_t depth = examples_depth(examples, test->P);
    test->limit = examples->reduced;
    test->limit.model.a = (Fraction){1, 1};
    double budget = landscape_cost(learner, test->P, LANDSCAPE_FOR_MINIMA, test->job);
    double elimination = 2e-12 * (double)(depth * (depth + test->words->count) * test->words->n);
    if (elimination < budget / 16 && !settle_sums(test, examples, depth, error))
        return false;
    /* What is found now serves every later P too, which is worth paying more for, unless the work
     * is so small that only the wait for this one step matters. */
    refute(test, examples, depth, budget < 0.005 ? budget : fmin(2 * budget, 600));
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
