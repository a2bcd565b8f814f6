#include "core/latent/search.h"

#include "core/latent/shadow.h"
#include "core/learner/gather.h"

#include <math.h>

static const double FITTING_SECONDS = 5;

/* Batch by batch, a random search takes less than this share of its estimate for the whole. */
static const double BATCH_SHARE = 0.2;
enum { BATCH = 64, SIBLINGS = 4 };

/* From this many seconds on, it pays to take only a few sets and follow them up, with their bits
 * this many times as favoured as any other. */
static const double HARD_SECONDS = 1, LEAD_FAVOUR = 6;

/* A search as the finders get it: bit i of `problem` is column bits[i]. */
typedef struct {
    Problem *problem;
    Bit *bits;
    Bit through;
    bool guided; /* by the deficits */
    Query query;
} Posed;

static void posed_clear(Posed *posed)
{
    g_clear_pointer(&posed->problem, problem_free);
    g_clear_pointer(&posed->bits, g_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Posed, posed_clear)

/* If `narrow`, only on the bits with a deficit. */
static bool pose(const Search *search, bool narrow, Posed *posed, GError **error)
{
    posed_clear(posed);
    posed->bits = g_new(Bit, search->model.n);
    Model model = search->model;
    model.n = 0;
    for (Bit bit = 0; bit < search->model.n; bit++) {
        if (search->through != NULL && bit == *search->through)
            posed->through = (Bit)model.n;
        else if (narrow && search->deficits[bit] == 0)
            continue;
        posed->bits[model.n++] = bit;
    }
    g_autoptr(Patterns) columns = patterns_columns(search->columns, posed->bits, model.n, error);
    if (columns == NULL || (posed->problem = problem_new(columns, model, error)) == NULL)
        return false;
    posed->query = (Query){.problem = posed->problem,
                           .times = &search->columns->count,
                           .time_count = 1,
                           .sets = SETS_EVERY,
                           .through = search->through != NULL ? &posed->through : NULL,
                           .weight = search->weight,
                           .exclude = narrow ? NULL : search->exclude,
                           .key = search->key,
                           .hurried = true};
    return true;
}

/* A random search takes the deficits as priorities. A scan has no use for those, so it is given
 * fewer columns instead. */
static bool guide(const Search *search, Posed *posed, GError **error)
{
    if (!model_strict(search->model))
        return pose(search, true, posed, error);
    posed->query.priority = search->deficits;
    return true;
}

typedef struct {
    const Search *search;
    const Posed *posed;
    Sets *sets;
    size_t enough;
    GError *error;
} Catch;

static bool take(void *context, Set posed_set)
{
    Catch *catch = context;
    Bit bits[MAX_ORDER];
    for (size_t i = 0; i < posed_set.weight; i++)
        bits[i] = catch->posed->bits[posed_set.bits[i]];
    Set set = {bits, posed_set.weight};
    const Span *exclude = catch->search->exclude;
    if (exclude != catch->posed->query.exclude && span_contains(exclude, set))
        return true;
    if (catch->search->had != NULL && shadow_find(catch->search->had, set) != SIZE_UNKNOWN)
        return true;
    return sets_add(catch->sets, set, &catch->error) && catch->sets->count < catch->enough;
}

static bool catch_sets(Catch catch, const Finder *finder, const Query *query, const Job *job,
                       GError **error)
{
    return finder_run(finder, query, (Sink){take, &catch, &catch.error}, job, error);
}

/* The other long checks of a shadow share half their bits with the first one found, so they are
 * far easier to find once those bits are favoured. The first `leads` sets caught are followed. */
static bool follow_up(Catch catch, size_t leads, const Finder *finder, const Job *job,
                      GError **error)
{
    Query query = catch.posed->query;
    size_t n = query.problem->model.n;
    g_autofree double *priority = g_memdup2(query.priority, n * sizeof *priority);
    double top = 0;
    for (size_t bit = 0; bit < n; bit++)
        top = fmax(top, priority[bit]);
    for (size_t i = 0; i < catch.sets->starts[leads]; i++)
        priority[catch.sets->bits[i]] = LEAD_FAVOUR * top;
    query.priority = priority;
    catch.enough += SIBLINGS * leads;
    return catch_sets(catch, finder, &query, job, error);
}

static bool collect(const Search *search, const Posed *posed, Sets *sets, SearchEnd *end,
                    const Job *job, GError **error)
{
    double seconds = INFINITY;
    const Finder *finder = finder_choose(&posed->query, job, &seconds, NULL);
    bool batched = finder != NULL && !finder->exact && search->had != NULL;
    *end = SEARCH_REACH;
    if (finder == NULL || seconds * (batched ? BATCH_SHARE : 1) > search->patience)
        return true;
    Catch catch = {search, posed, sets, search->most + 1, NULL};
    bool hard = batched && posed->guided && seconds > HARD_SECONDS;
    size_t leads = 1 + search->columns->count / search->model.m / 3; /* a third of a basis */
    if (batched)
        catch.enough = MAX(hard ? leads : BATCH, search->had->count / 4);
    if (!catch_sets(catch, finder, &posed->query, job, error))
        return false;
    if (sets->count >= catch.enough)
        *end = batched ? SEARCH_BATCH : SEARCH_FLOOD;
    else if (finder->exact && posed->problem->model.n == search->model.n)
        *end = SEARCH_EXACT;
    else
        *end = posed->guided ? SEARCH_GUIDED : SEARCH_PROBABLE;
    if (*end == SEARCH_FLOOD)
        sets->count = 0;
    return (!hard || *end != SEARCH_BATCH || follow_up(catch, leads, finder, job, error)) &&
           sets_sort(sets, error);
}

/* Poses the search as it will be run. Leaves posed->problem NULL if too few bits have a deficit for
 * anything to be found. */
static bool prepare(const Search *search, Posed *posed, const Job *job, GError **error)
{
    if (!pose(search, false, posed, error))
        return false;
    posed->guided = search->deficits != NULL && gather_cost(&posed->query, job) > search->thorough;
    if (!posed->guided)
        return true;
    size_t lacking = 0;
    for (size_t bit = 0; bit < search->model.n; bit++)
        lacking += search->deficits[bit] > 0;
    if (lacking >= MAX(search->weight, 1))
        return guide(search, posed, error);
    posed_clear(posed);
    return true;
}

Sets *search_run(const Search *search, SearchEnd *end, const Job *job, GError **error)
{
    g_autoptr(Sets) sets = sets_new();
    *end = SEARCH_REACH;
    if (search->model.m > MAX_ORDER)
        return g_steal_pointer(&sets);
    *end = SEARCH_GUIDED;
    g_auto(Posed) posed = {0};
    if (!prepare(search, &posed, job, error) ||
        (posed.problem != NULL && !collect(search, &posed, sets, end, job, error)))
        return NULL;
    return g_steal_pointer(&sets);
}

double search_cost(const Search *search, const Job *job)
{
    g_auto(Posed) posed = {0};
    if (!prepare(search, &posed, job, NULL))
        return INFINITY;
    return posed.problem != NULL ? gather_cost(&posed.query, job) : 0;
}

size_t search_fitting_length(const Search *search, const Job *job)
{
    Search small = *search;
    small.deficits = NULL;
    size_t fits = 0;
    for (size_t beyond = search->model.n; fits + 1 < beyond && small.model.m <= MAX_ORDER;) {
        small.model.n = (fits + beyond) / 2;
        if (search_cost(&small, job) <= FITTING_SECONDS)
            fits = small.model.n;
        else
            beyond = small.model.n;
    }
    return fits;
}
