/* k̂ at a→1 (Eq. 18), for many depths from one elimination. It runs from the deepest back, because
 * each step back only brings more survivors. */
#include "core/learner/state.h"
#include "core/subsets.h"

typedef struct {
    Learner *learner;
    Survey *survey;
    double seconds; /* that one search may cost */
    Span *span;     /* of some of the survivors at the current depth */

    /* Sets that span the survivors at each depth from `from` on, longest-lived first. */
    const Sets *sets;
    const size_t *living;
    size_t from, added;
    bool exact;

    Sets *links; /* owned, when they stand in for a survey's list */
    size_t *links_living;
} Climb;

static size_t floor_at(const Climb *climb, size_t depth)
{
    return examples_floor(climb->learner->examples, depth);
}

/* With the same survivors as the next depth, k̂ is the same. With more, it is less; and as the
 * floor falls by at most one a depth, k̂ stays on the floor once it is there. */
static bool deduce(const Climb *climb, size_t depth)
{
    const Survey *survey = climb->survey;
    Dimension *dimensions = climb->learner->dimensions;
    Count count = survey_count(survey, depth);
    if (count == 0) {
        dimensions[depth] = (Dimension){survey->problem.model.n, survey_is_exact(survey, depth)};
        return true;
    }
    if (depth + 1 == survey->depths || dimensions[depth + 1].k_hat == SIZE_UNKNOWN ||
        !dimensions[depth + 1].exact || !survey_is_exact(survey, depth + 1))
        return false;
    Count next = survey_count(survey, depth + 1);
    if (count == COUNT_UNKNOWN || next == COUNT_UNKNOWN)
        return false;
    if (count == next)
        dimensions[depth] = dimensions[depth + 1];
    else if (dimensions[depth + 1].k_hat == floor_at(climb, depth + 1))
        dimensions[depth] = (Dimension){floor_at(climb, depth), true};
    return dimensions[depth].k_hat != SIZE_UNKNOWN;
}

/* When the sparse depths have too many survivors to list, as with many equal columns, one search
 * by matching still finds a few that span them at every one of those depths. */
static bool find_links(Climb *climb, size_t from, size_t last, const Job *job, GError **error)
{
    const Survey *survey = climb->survey;
    Query query = gather_span_query(&survey->problem, survey->times + from, survey->key);
    query.time_count = last - from + 1;
    if (finder_matching.cost(&query, job) > climb->seconds)
        return true;
    Listing found;
    GError *failure = NULL;
    size_t most = gather_capacity(survey->problem.model, job) / 2;
    gather_list(&finder_matching, &query, most, &found, job, &failure);
    g_autoptr(Sets) sets = found.sets;
    if (sets == NULL)
        return forgive_reach(failure, error);
    climb->links_living = g_new(size_t, survey->depths);
    climb->sets = climb->links = survey_by_lifetime(survey, sets, climb->links_living, job, error);
    climb->living = climb->links_living;
    climb->from = from;
    climb->exact = true;
    return climb->links != NULL;
}

static bool add_listed(Climb *climb, size_t depth, Spanning *spanning, const Job *job,
                       GError **error)
{
    if (!gather_span_listed(climb->sets, climb->added, climb->living[depth], spanning, job, error))
        return false;
    climb->added = climb->living[depth];
    spanning->exact = climb->exact || span_rank(climb->span) == spanning->ceiling;
    return true;
}

static bool measure(Climb *climb, size_t depth, const Job *job, GError **error)
{
    const Survey *survey = climb->survey;
    size_t n = survey->problem.model.n;
    Query query = gather_span_query(&survey->problem, survey->times + depth, survey->key);
    bool listed = depth >= climb->from;
    if (!listed) {
        gather_prefer_exact(&query, climb->seconds, job);
        if (gather_cost(&query, job) > climb->seconds)
            return true;
    }
    if (climb->span == NULL && (!job_fits(job, span_bytes(n), "the learned code", error) ||
                                (climb->span = span_new(n, error)) == NULL))
        return false;
    Spanning spanning = {climb->span, n, n - floor_at(climb, depth), true, NULL};
    if (!(listed ? add_listed(climb, depth, &spanning, job, error)
                 : gather_span(&query, &spanning, job, error)))
        return false;
    climb->learner->dimensions[depth] = (Dimension){n - span_rank(climb->span), spanning.exact};
    return true;
}

static bool climb_down(Climb *climb, const size_t *depths, size_t count, const Job *job,
                       GError **error)
{
    const Dimension *dimensions = climb->learner->dimensions;
    size_t first = depths[0];
    size_t last = depths[count - 1];
    size_t sparse = MAX(first, survey_sparse_depth(climb->survey));
    if (sparse < last && last < climb->from && !find_links(climb, sparse, last, job, error))
        return false;
    for (size_t depth = last + 1; depth-- > first;) {
        while (depths[count - 1] > depth)
            count--;
        /* The first listed depth costs no search, and may settle all those before it. */
        bool wanted = depths[count - 1] == depth || depth == climb->from;
        if (dimensions[depth].k_hat != SIZE_UNKNOWN || deduce(climb, depth) || !wanted)
            continue;
        GError *failure = NULL;
        measure(climb, depth, job, &failure);
        if (!forgive_reach(failure, error))
            return false;
    }
    return true;
}

static int compare_columns(const void *a, const void *b, void *differences)
{
    const Patterns *columns = differences;
    const uint64_t *first = patterns_column(columns, *(const Bit *)a);
    const uint64_t *second = patterns_column(columns, *(const Bit *)b);
    for (size_t w = 0; w < columns->words; w++) {
        uint64_t differ = first[w] ^ second[w];
        if (differ != 0)
            return first[w] & differ & -differ ? 1 : -1;
    }
    return 0;
}

/* At m=2 the survivors tie together the bits of equal signature, so k̂ is the number of different
 * signatures (Eq. B.88), the clamp's aside. In order of signature, each neighbour that has parted
 * starts a new one. */
static bool count_signatures(Learner *learner, GError **error)
{
    const Survey *survey = learner->survey;
    const Patterns *patterns = survey->problem.patterns;
    g_autoptr(Patterns) differences = examples_differences(patterns, survey->depths, error);
    if (differences == NULL)
        return false;
    g_autofree Bit *order = g_new(Bit, patterns->n);
    subsets_first(order, patterns->n);
    g_qsort_with_data(order, (int)patterns->n, sizeof *order, compare_columns, differences);
    g_autofree size_t *parted = g_new0(size_t, survey->depths + 1);
    for (size_t i = 1; i < patterns->n; i++)
        parted[patterns_lifetime(patterns, (Set){order + i - 1, 2})]++;
    size_t k_hat = !survey->problem.model.clamped;
    for (size_t depth = 0; depth < survey->depths; depth++) {
        k_hat += parted[depth];
        learner->dimensions[depth] = (Dimension){k_hat, true};
    }
    return true;
}

bool dimension_find(Learner *learner, const size_t *depths, size_t count, double seconds,
                    const Job *job, GError **error)
{
    while (count > 0 && learner->dimensions[depths[count - 1]].k_hat != SIZE_UNKNOWN)
        count--;
    if (count == 0)
        return true;
    Survey *survey = learner->survey;
    if (survey->problem.model.m == 2)
        return count_signatures(learner, error);
    Climb climb = {learner,
                   survey,
                   seconds,
                   .sets = survey->list.sets,
                   .living = survey->living,
                   .from = survey->listed,
                   .exact = survey->list.exact};
    bool done = climb_down(&climb, depths, count, job, error);
    span_free(climb.span);
    sets_free(climb.links);
    g_free(climb.links_living);
    return done;
}
