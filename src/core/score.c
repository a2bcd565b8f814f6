#include "core/score.h"

#include "core/examples.h"
#include "core/learner/gather.h"
#include "core/theory.h"
#include "core/witness.h"

#include <math.h>
#include <string.h>

/* k + SPARE random codewords fail to span the code with chance 2^-SPARE. */
enum { SPARE = 64 };

/* Scoring goes without any search that would take longer than this, in seconds on one core. */
static const double PATIENCE = 60;

/* A learner at a→1 that is shown codewords straight from the truth. */
typedef struct {
    Problem *problem;
    Learner *learner;
} Twin;

struct Scorer {
    const Truth *truth;
    Learner *learner;
    const Problem *problem;
    Sets *true_sets;  /* or NULL until needed */
    GError *too_many; /* or why they could not be listed */
    Twin counter;     /* counts them when they are not listed */
    bool checked, obeyed;
};

const char *phase_name(Phase phase)
{
    static const char *const names[] = {"memorizing", "grokking", "incomplete", "learned"};
    return names[phase];
}

Phase score_phase(const Learned *learned, Count junk, size_t k, double test_accuracy)
{
    bool ranked = learned->k_hat != SIZE_UNKNOWN;
    if (junk == 0 && ranked && k != SIZE_UNKNOWN)
        return learned->k_hat == k ? PHASE_LEARNED : PHASE_INCOMPLETE;
    bool grokking = test_accuracy > 0.25 || (ranked && learned->k_hat > learned->k_floor);
    return grokking ? PHASE_GROKKING : PHASE_MEMORIZING;
}

static void twin_clear(Twin *twin)
{
    learner_free(twin->learner);
    problem_free(twin->problem);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Twin, twin_clear)

/* Its patterns are the zero word, `codewords` random ones, and then `more` unless that is NULL. */
static bool twin_init(Twin *twin, const Scorer *scorer, size_t codewords, const Patterns *more,
                      GError **error)
{
    const RngKey key = {0, 0};
    Model model = scorer->problem->model;
    g_autoptr(Patterns) drawn = truth_draw(scorer->truth, key, RNG_SAMPLE, 1 + codewords, error);
    if (drawn == NULL)
        return false;
    g_autofree uint8_t *zero = g_new0(uint8_t, model.n);
    patterns_write(drawn, 0, zero);
    g_autoptr(Patterns) patterns =
        more == NULL ? patterns_ref(drawn) : patterns_join(drawn, more, error);
    model.a = (Fraction){1, 1};
    if (patterns == NULL || (twin->problem = problem_new(patterns, model, error)) == NULL)
        return false;
    twin->learner = learner_new(twin->problem, key);
    return true;
}

Scorer *scorer_new(const Truth *truth, Learner *learner)
{
    Scorer *scorer = g_new(Scorer, 1);
    *scorer = (Scorer){.truth = truth, .learner = learner, .problem = learner_problem(learner)};
    if (truth_basis(truth) == NULL)
        scorer->true_sets = sets_new();
    return scorer;
}

void scorer_free(Scorer *scorer)
{
    if (scorer == NULL)
        return;
    sets_free(scorer->true_sets);
    g_clear_error(&scorer->too_many);
    twin_clear(&scorer->counter);
    g_free(scorer);
}

static bool check_obeyed(Scorer *scorer, const Job *job, GError **error)
{
    scorer->checked = scorer->checked || truth_obeyed(scorer->truth, scorer->problem->patterns,
                                                      &scorer->obeyed, job, error);
    return scorer->checked;
}

/* Takes the true sets from a learner among whose survivors at P they all are. */
static bool sift_true_sets(Scorer *scorer, Learner *learner, size_t P, const Job *job,
                           GError **error)
{
    double expected = 0;
    if (learner_examples(learner, job, error) == NULL)
        return false;
    if (learner_list_cost(learner, P, &expected, job) > PATIENCE)
        return fail(error, GROK_ERROR_REACH, "listing the true checks would take too long");
    g_autoptr(Sets) survivors = learner_list(learner, P, job->memory / 512, NULL, job, error);
    if (survivors == NULL)
        return false;
    g_autoptr(Sets) sets = sets_new();
    for (size_t i = 0; i < survivors->count; i++) {
        Set set = sets_at(survivors, i);
        if (truth_holds(scorer->truth, set) && !sets_add(sets, set, error))
            return false;
    }
    scorer->true_sets = g_steal_pointer(&sets);
    return true;
}

const Sets *scorer_true_sets(Scorer *scorer, const Job *job, GError **error)
{
    if (scorer->true_sets == NULL && scorer->too_many == NULL) {
        /* A long code need not be spanned: hundreds of words leave no junk, and it is sifted. */
        size_t enough = MAX(256, ((size_t)1 << 23) / scorer->problem->model.n);
        size_t codewords = MIN(truth_k(scorer->truth) + SPARE, enough);
        g_auto(Twin) twin = {0};
        if (!twin_init(&twin, scorer, codewords, NULL, error))
            return NULL;
        GError *trouble = NULL;
        sift_true_sets(scorer, twin.learner, 1 + codewords, job, &trouble);
        if (g_error_matches(trouble, GROK_ERROR, GROK_ERROR_REACH))
            scorer->too_many = g_error_copy(trouble);
        if (!forgive_reach(trouble, error))
            return NULL;
    }
    if (scorer->true_sets == NULL)
        g_propagate_error(error, g_error_copy(scorer->too_many));
    return scorer->true_sets;
}

/* Adds one to out[i] for each time at which the set survives. */
static void follow(const Problem *problem, Set set, const size_t *times, size_t count, Count *out)
{
    if (model_strict(problem->model)) {
        size_t lifetime = patterns_lifetime(problem->patterns, set);
        for (size_t i = 0; i < count && times[i] <= lifetime; i++)
            out[i]++;
        return;
    }
    int64_t odd = 0; /* in the words before w */
    for (size_t i = 0, w = 0; i < count; i++) {
        for (; 64 * w + 64 < times[i]; w++)
            odd += bits_count(patterns_parities(problem->patterns, set, w));
        uint64_t last = patterns_parities(problem->patterns, set, w) & bits_mask(times[i], w);
        int64_t sum = (int64_t)times[i] - 2 * (odd + bits_count(last));
        out[i] += ABS(sum) >= model_cut(problem->model, times[i]);
    }
}

static bool count_listed(const Scorer *scorer, const size_t *times, size_t count, Count *out,
                         const Job *job, GError **error)
{
    const Sets *sets = scorer->true_sets;
    for (size_t i = 0; i < count; i++)
        out[i] = scorer->obeyed ? sets->count : 0;
    for (size_t i = 0; !scorer->obeyed && i < sets->count && !job_cancelled(job); i++)
        follow(scorer->problem, sets_at(sets, i), times, count, out);
    return job_continues(job, error);
}

/* Sets that were too many to list have to be counted, which at a high order takes far longer. */
static bool can_count(Learner *learner, size_t P, const Job *job, GError **error)
{
    const Examples *examples = learner_examples(learner, job, error);
    if (examples == NULL)
        return false;
    size_t time = examples_depth(examples, P) + 1;
    Query query = {&examples->reduced, &time, 1, .counts = &(Count){0}};
    return gather_cost(&query, job) <= PATIENCE ||
           fail(error, GROK_ERROR_REACH, "counting the true checks would take too long");
}

/* At a→1 the true survivors are the sets that are even on the whole code and on the examples'
 * differences. If the examples obey the code, that is so for every a. */
static bool count_unlisted(Scorer *scorer, const size_t *times, size_t count, Count *out,
                           const Job *job, GError **error)
{
    const Examples *examples = learner_examples(scorer->learner, job, error);
    if (examples == NULL)
        return false;
    size_t codewords = truth_k(scorer->truth) + SPARE;
    if (scorer->counter.learner == NULL) {
        g_autoptr(Patterns) differences =
            examples_differences(examples->reduced.patterns, examples->rank + 1, error);
        size_t n = scorer->problem->model.n;
        g_autoptr(Patterns) more =
            differences == NULL ? NULL : patterns_slice(differences, 0, examples->rank, n, error);
        if (more == NULL || !twin_init(&scorer->counter, scorer, codewords, more, error))
            return false;
    }
    size_t deepest = examples_depth(examples, times[count - 1]);
    g_autofree size_t *shifted = g_new(size_t, deepest + 1);
    g_autofree Learned *learned = g_new(Learned, deepest + 1);
    for (size_t depth = 0; depth <= deepest; depth++)
        shifted[depth] = 1 + codewords + depth;
    Learner *counter = scorer->counter.learner;
    if (!can_count(counter, shifted[0], job, error) ||
        !learner_curve(counter, shifted, deepest + 1, learned, job, error))
        return false;
    for (size_t i = 0; i < count; i++)
        out[i] = learned[examples_depth(examples, times[i])].couplings;
    return true;
}

/* Lists the true sets unless they are plainly many. What the learner has just found is cheapest. */
static void try_listing(Scorer *scorer, size_t P, Count survivors, const Job *job, GError **error)
{
    Model model = scorer->problem->model;
    bool countable = model_strict(model) || scorer->obeyed;
    if (countable && ldexp(model_couplings(model), -(int)truth_k(scorer->truth)) > 1e5)
        return;
    if (model_strict(model) && scorer->obeyed && survivors <= (Count)32 * model.n)
        sift_true_sets(scorer, scorer->learner, P, job, error);
    else
        scorer_true_sets(scorer, job, error);
}

bool scorer_true_counts(Scorer *scorer, const size_t *times, size_t count, const Learned *learned,
                        Count *out, const Job *job, GError **error)
{
    if (count == 0)
        return true;
    if (!check_obeyed(scorer, job, error))
        return false;
    GError *trouble = NULL;
    if (scorer->true_sets == NULL)
        try_listing(scorer, times[count - 1], learned[count - 1].couplings, job, &trouble);
    if (!forgive_reach(g_steal_pointer(&trouble), error))
        return false;
    for (size_t i = 0; i < count; i++)
        out[i] = COUNT_UNKNOWN;
    if (scorer->true_sets != NULL)
        count_listed(scorer, times, count, out, job, &trouble);
    else if (model_strict(scorer->problem->model) || scorer->obeyed)
        count_unlisted(scorer, times, count, out, job, &trouble);
    for (size_t i = 0; i < count; i++)
        out[i] = out[i] == COUNT_UNKNOWN ? out[i] : MIN(out[i], learned[i].couplings);
    return forgive_reach(trouble, error);
}

/* The index of the first of these times without junk, or `count`. */
static bool first_clean_among(Scorer *scorer, const size_t *times, size_t count, size_t *first,
                              const Job *job, GError **error)
{
    g_autofree Learned *learned = g_new(Learned, count);
    g_autofree Count *true_counts = g_new(Count, count);
    if (!learner_curve(scorer->learner, times, count, learned, job, error) ||
        !scorer_true_counts(scorer, times, count, learned, true_counts, job, error))
        return false;
    for (*first = 0; *first < count; ++*first) {
        if (true_counts[*first] != COUNT_UNKNOWN &&
            true_counts[*first] == learned[*first].couplings)
            break;
    }
    return true;
}

/* At a→1 junk only dies, and only when an independent example arrives. The whole curve is asked
 * for when it costs little more than its end, because the learner keeps it for the next caller. */
static bool first_clean_strict(Scorer *scorer, size_t limit, size_t *P, const Job *job,
                               GError **error)
{
    const Examples *examples = learner_examples(scorer->learner, job, error);
    if (examples == NULL)
        return false;
    const size_t *times = examples->arrivals;
    size_t count = examples_depth(examples, limit) + 1;
    size_t skip = 0;
    while (skip + 1 < count && theory_junk(scorer->problem->model, skip + 1) > 64)
        skip++;
    if (learner_cost(scorer->learner, times, count, job) <=
        3 * learner_cost(scorer->learner, times + skip, count - skip, job))
        skip = 0;
    size_t first = 0;
    if (!first_clean_among(scorer, times + skip, count - skip, &first, job, error))
        return false;
    if (first == 0 && skip > 0) {
        if (!first_clean_among(scorer, times, skip, &first, job, error))
            return false;
        skip = 0;
    }
    *P = skip + first < count ? times[skip + first] : limit;
    return true;
}

bool scorer_first_clean(Scorer *scorer, size_t limit, size_t *P, const Job *job, GError **error)
{
    GError *trouble = NULL;
    bool found = model_strict(scorer->problem->model)
                     ? first_clean_strict(scorer, limit, P, job, &trouble)
                     : witness_first_clean(scorer->truth, scorer->problem, limit, P, job, &trouble);
    if (!found)
        *P = limit;
    return forgive_reach(trouble, error);
}
