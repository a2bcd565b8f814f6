#include "core/stability.h"

#include "core/energy/couplings.h"
#include "core/finder.h"
#include "core/landscape.h"
#include "core/selection.h"
#include "core/sums.h"
#include "core/theory.h"

#include <math.h>

enum {
    MOST_BITS = 48,  /* whose couplings are kept */
    USUAL_BITS = 8,  /* each refutes half the words, so about this many refute them all */
    DENSE_JUNK = 16, /* through one bit; with less, the true checks outvote it too often */
};

/* The survivors through one bit, at P = since. */
typedef struct {
    Couplings *couplings;
    size_t since;
} Neighbours;

struct Stability {
    Learner *learner;
    Neighbours kept[MOST_BITS];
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

typedef struct {
    Sets *sets;
    size_t most;
    bool complete;
} Gathering;

static bool gather(void *context, Set set)
{
    Gathering *gathering = context;
    gathering->complete =
        gathering->sets->count < gathering->most && sets_add(gathering->sets, set, NULL);
    return gathering->complete;
}

/* The survivors that `query` asks for, or NULL if there are more than `most` or anything fails. */
static Sets *search(const Query *query, size_t most, const Job *job)
{
    g_autoptr(Sets) sets = sets_new();
    Gathering gathering = {sets, most, true};
    const Finder *finder = finder_choose(query, job, NULL, NULL);
    bool ran = finder != NULL && finder_run(finder, query, (Sink){gather, &gathering}, job, NULL);
    return ran && gathering.complete ? g_steal_pointer(&sets) : NULL;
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

/* Refutes what it can by the fields of a few bits, spending about `budget` seconds at most on
 * searches. Any trouble just leaves more words for the landscape. */
static void refute(Test *test, const Examples *examples, size_t depth, double budget)
{
    const Problem *reduced = &examples->reduced;
    Model model = reduced->model;
    size_t P = depth + 1;
    double junk = theory_junk(model, P) * model.m / (double)model.n;
    double most = fmin(4 * junk + 4096, (double)test->job->memory / MOST_BITS / (16 + 4 * model.m));
    if (junk < DENSE_JUNK || junk > most)
        return;
    size_t bits = MIN(MOST_BITS, model.n);
    for (size_t i = 0; i < bits && count_open(test) > 0; i++) {
        Neighbours *kept = &test->stability->kept[i];
        bool known = kept->couplings != NULL && kept->since <= P;
        Bit bit = (Bit)((i * 53 % bits) * model.n / bits); /* spread out: neighbours may be alike */
        Query query = {reduced, &P, 1, .sets = SETS_EVERY, .through = &bit, .needs_exact = true};
        if (!known) {
            double cost = INFINITY;
            finder_choose(&query, test->job, &cost, NULL);
            cost += 1e-7 * junk;
            if (isinf(cost) || cost * (i == 0 ? USUAL_BITS : 1) > budget)
                return;
            budget -= cost;
        }
        if (!known || kept->since < P) {
            Sets *sets = known ? still_alive(kept->couplings->sets, reduced, P)
                               : search(&query, (size_t)most, test->job);
            couplings_free(kept->couplings);
            *kept = (Neighbours){sets ? couplings_new(reduced, P, sets, test->job, NULL) : NULL, P};
        }
        if (kept->couplings == NULL)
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
    double budget = landscape_cost(learner, test->P, LANDSCAPE_FOR_MINIMA, test->job);
    double elimination = 2e-12 * (double)(depth * (depth + test->words->count) * test->words->n);
    if (elimination < budget / 16 && !settle_sums(test, examples, depth, error))
        return false;
    /* What is found now serves every later P too, which is worth paying more for. */
    refute(test, examples, depth, fmin(3 * budget, 600));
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
    Test test = {stability, P, words, is_minimum, open, job};
    if (model_strict(learner_problem(stability->learner)->model) && !take_shortcuts(&test, error))
        return false;
    return count_open(&test) == 0 || ask_landscape(&test, error);
}
