/* The loop of Algorithm C.2. */
#include "core/examples.h"
#include "core/latent/groups.h"
#include "core/latent/known.h"
#include "core/latent/latents.h"
#include "core/latent/peel.h"
#include "core/latent/search.h"
#include "core/theory.h"

enum {
    SAMPLE = 60, /* long checks kept from each pass, to show */
    PAIRS_PER_CHECK = 16,
};

/* Seconds on one core. The most for any search; for the scan of short checks, after which a far
 * longer one has to follow; and for a search that junk is expected to spoil. */
static const double PATIENCE = 120, FIRST_SCAN = 10, BRIEF = 0.1;

/* The most for searching all bits alike: as a rule, and before giving up; and the most for that
 * second look in any form. */
static const double THOROUGH = 0.002, LAST_RESORT = 0.05, SECOND_LOOK = 1;

struct Seeker {
    Patterns *examples; /* the visible columns of all P */
    Known *known;
    RngKey key;
    size_t most_checks, most_latents;
    Latents story; /* without its columns and checks */
};

Seeker *seeker_new(const Problem *problem, size_t P, unsigned p, RngKey key, const Job *job,
                   GError **error)
{
    Model model = problem->model;
    model.clamped = false;
    g_autoptr(Seeker) seeker = g_new0(Seeker, 1);
    seeker->key = key;
    seeker->most_checks = 2000 + 16 * model.n;
    seeker->most_latents = p < MAX_SHADOW ? MAX(32, model.n / 8) : model.n;
    seeker->story = (Latents){.rule = {model.m, p}, .visible = model.n, .shadows = sets_new()};
    if (!job_fits(job, span_bytes(model.n + seeker->most_latents), "latent discovery", error) ||
        (seeker->examples = patterns_slice(problem->patterns, 0, P, model.n, error)) == NULL)
        return NULL;
    g_autoptr(Examples) independent = examples_new(&(Problem){model, seeker->examples}, job, error);
    if (independent == NULL)
        return NULL;
    seeker->story.dimension = independent->rank;
    const Patterns *needed = model_strict(model) ? independent->reduced.patterns : seeker->examples;
    seeker->known = known_new(needed, model, seeker->most_latents, error);
    return seeker->known != NULL ? g_steal_pointer(&seeker) : NULL;
}

void seeker_free(Seeker *seeker)
{
    if (seeker == NULL)
        return;
    patterns_unref(seeker->examples);
    known_free(seeker->known);
    latents_free(g_memdup2(&seeker->story, sizeof seeker->story));
    g_free(seeker);
}

bool seeker_stopped(const Seeker *seeker)
{
    return seeker->story.stop != STOP_NONE;
}

/* A search of all the columns for checks of up to m bits. */
static Search short_search(Seeker *seeker)
{
    Known *known = seeker->known;
    seeker->key.seed = rng_mix(seeker->key.seed + 1);
    Search search = {.columns = known->problem.patterns,
                     .model = known->problem.model,
                     .key = seeker->key,
                     .deficits = known_deficits(known),
                     .thorough = THOROUGH,
                     .patience = PATIENCE,
                     .most = seeker->most_checks};
    search.model.clamped = true;
    return search;
}

/* A search of the first n columns for unexplained checks of 2m-2 bits. */
static Search long_search(Seeker *seeker, size_t n)
{
    Search search = short_search(seeker);
    search.model = (Model){n, 2 * search.model.m - 2, search.model.a, false};
    search.weight = search.model.m;
    search.exclude = seeker->known->span;
    return search;
}

/* How many sets chance alone is expected to leave. */
static double junk_in(const Seeker *seeker, const Search *search)
{
    return search->model.m > MAX_ORDER ? 0 : theory_junk(search->model, seeker->examples->count);
}

/* Ends the discovery at a search that flooded or was out of reach. Whichever it was, the long
 * checks' junk is named as the cause while there is some. */
static void give_up(Seeker *seeker, const Search *search, Stop stop, const Job *job)
{
    Latents *story = &seeker->story;
    Search hardest = long_search(seeker, story->visible);
    bool starved = junk_in(seeker, &hardest) >= 1;
    story->stop = starved ? STOP_FEW : stop;
    story->weight = starved || hardest.model.m > MAX_ORDER ? hardest.model.m : search->model.m;
    if (story->stop == STOP_REACH && !model_strict(hardest.model))
        story->fitting_n = search_fitting_length(&hardest, job);
}

static Sets *ask(Seeker *seeker, Search search, SearchEnd *end, const Job *job, GError **error)
{
    double junk = junk_in(seeker, &search);
    search.patience = junk >= 1 ? BRIEF : search.patience;
    *end = SEARCH_FLOOD;
    Sets *sets = junk > (double)search.most ? sets_new() : search_run(&search, end, job, error);
    if (*end == SEARCH_FLOOD || *end == SEARCH_REACH)
        give_up(seeker, &search, *end == SEARCH_FLOOD ? STOP_FLOOD : STOP_REACH, job);
    return sets;
}

/* Known checks from index `since` on may be found again. */
static bool learn(Seeker *seeker, const Search *search, size_t since, const Job *job,
                  GError **error)
{
    SearchEnd end;
    g_autoptr(Sets) checks = ask(seeker, *search, &end, job, error);
    return checks != NULL && known_learn(seeker->known, checks, since, job, error);
}

static bool learn_first(Seeker *seeker, const Job *job, GError **error)
{
    Search next = long_search(seeker, seeker->story.visible);
    Search search = short_search(seeker);
    if (junk_in(seeker, &next) >= 1 || next.model.m > MAX_ORDER)
        search.patience = BRIEF;
    else if (!model_strict(search.model))
        search.patience = FIRST_SCAN;
    if (!learn(seeker, &search, 0, job, error))
        return false;
    seeker->story.learned = !seeker_stopped(seeker);
    return true;
}

/* Turns the group into a latent if it casts a shadow, and if `relearn` looks for all the checks
 * through that. */
static bool accept(Seeker *seeker, const Sets *group, bool relearn, const Job *job, GError **error)
{
    Known *known = seeker->known;
    Latents *story = &seeker->story;
    size_t picked[MAX_SHADOW];
    if (!known_shadow(known, group, story->rule.p, picked))
        return true;
    Bit bit = known_column(known, sets_at(group, picked[0]));
    if (bit != BIT_NONE)
        return known_tie(known, bit, group, job, error);
    if (story->count == seeker->most_latents) {
        story->stop = STOP_CAP;
        return true;
    }
    for (unsigned i = 0; i < story->rule.p; i++) {
        if (!sets_add(story->shadows, sets_at(group, picked[i]), error))
            return false;
    }
    bit = (Bit)known->problem.model.n;
    story->latents = g_renew(Latent, story->latents, story->count + 1);
    story->latents[story->count++] = (Latent){.pass = (unsigned)story->pass_count - 1};
    size_t since = known->checks->count;
    if (!known_append(known, group, picked[0], error) || !known_tie(known, bit, group, job, error))
        return false;
    Search search = short_search(seeker);
    search.through = &bit;
    return !relearn || learn(seeker, &search, since, job, error);
}

/* Accepts what shadows the pool holds. After a mere batch there are many, and few neighbours among
 * them, so the short checks are relearned once for all. */
static bool accept_all(Seeker *seeker, const Search *search, const Sets *pool, bool batch,
                       const Job *job, GError **error)
{
    Known *known = seeker->known;
    GError *failure = NULL;
    g_autoptr(GPtrArray) groups = groups_find(pool, &known->problem, known->degrees,
                                              PAIRS_PER_CHECK * search->most, job, &failure);
    bool spoiled = junk_in(seeker, search) >= 1 && pool->count > search->model.n / 2;
    if (groups == NULL || spoiled || pool->count > search->most) {
        give_up(seeker, search, STOP_FLOOD, job);
        return forgive_reach(failure, error);
    }
    if (seeker->story.rule.p < MAX_SHADOW && !batch && !groups_add_halves(groups, pool, error))
        return false;
    size_t before = seeker->story.count;
    for (guint i = 0; i < groups->len && !seeker_stopped(seeker); i++) {
        if (!job_continues(job, error) || !accept(seeker, groups->pdata[i], !batch, job, error))
            return false;
    }
    if (!batch || seeker->story.count == before || seeker_stopped(seeker))
        return true;
    Search relearn = short_search(seeker);
    relearn.exclude = known->span;
    return learn(seeker, &relearn, known->checks->count, job, error);
}

/* Appends those of `from` that lie outside `span`, which may be NULL, until there are `most`. */
static bool add_outside(Sets *into, const Sets *from, const Span *span, size_t most, GError **error)
{
    for (size_t i = 0; i < from->count && into->count < most; i++) {
        Set set = sets_at(from, i);
        if ((span == NULL || !span_contains(span, set)) && !sets_add(into, set, error))
            return false;
    }
    return true;
}

/* One search and what follows from it. `pool` holds the long checks still unexplained. */
static bool forage(Seeker *seeker, Search search, Sets *pool, SearchEnd *end, const Job *job,
                   GError **error)
{
    Pass *pass = &seeker->story.passes[seeker->story.pass_count - 1];
    search.had = pool;
    g_autoptr(Sets) found = ask(seeker, search, end, job, error);
    if (found == NULL || !add_outside(found, pool, NULL, SIZE_MAX, error) ||
        !sets_sort(found, error))
        return false;
    pass->long_checks += found->count - pool->count;
    if (pass->sample->count == 0 && !add_outside(pass->sample, found, NULL, SAMPLE, error))
        return false;
    if (!seeker_stopped(seeker) &&
        !accept_all(seeker, &search, found, *end == SEARCH_BATCH, job, error))
        return false;
    pool->count = 0;
    bool kept = add_outside(pool, found, seeker->known->span, SIZE_MAX, error);
    pass->left = pool->count;
    return kept;
}

/* At a→1, whether the short checks span all that the examples satisfy. With too few examples that
 * is the work of junk. */
static bool explains_all(const Seeker *seeker)
{
    Model model = seeker->known->problem.model;
    return model_strict(model) && seeker->story.dimension + 1 < seeker->examples->count &&
           span_rank(seeker->known->span) + seeker->story.dimension == model.n;
}

/* Deficits mislead in an irregular code. So before giving up, a search favours alike all bits that
 * have one, or every bit. False if that would be slow, or would only find junk. */
static bool doubt(Seeker *seeker, Search *search, const Job *job)
{
    for (size_t bit = 0; bit < search->model.n; bit++)
        seeker->known->deficits[bit] = seeker->known->deficits[bit] > 0;
    search->thorough = LAST_RESORT;
    return junk_in(seeker, search) < 1 && search_cost(search, job) <= SECOND_LOOK;
}

static bool make_pass(Seeker *seeker, const Job *job, GError **error)
{
    Latents *story = &seeker->story;
    story->passes = g_renew(Pass, story->passes, story->pass_count + 1);
    story->passes[story->pass_count++] = (Pass){.sample = sets_new()};
    story->unsure = false;
    size_t before = story->count;
    g_autoptr(Sets) pool = sets_new();
    bool doubting = false;
    for (bool more = true; more && !seeker_stopped(seeker) && !explains_all(seeker);) {
        Search search = long_search(seeker, story->visible + before);
        if (doubting && !doubt(seeker, &search, job))
            break;
        SearchEnd end;
        if (!forage(seeker, search, pool, &end, job, error))
            return false;
        story->unsure = end == SEARCH_PROBABLE || end == SEARCH_GUIDED;
        bool fruitless = end == SEARCH_GUIDED && story->count == before && !doubting;
        doubting = doubting || fruitless;
        more = fruitless || end == SEARCH_BATCH;
    }
    if (!seeker_stopped(seeker) && story->count == before)
        story->stop = pool->count > 0 ? STOP_NO_SHADOW : STOP_EXPLAINED;
    return true;
}

bool seeker_step(Seeker *seeker, const Job *job, GError **error)
{
    return seeker->story.learned ? make_pass(seeker, job, error) : learn_first(seeker, job, error);
}

/* The latents' columns on every example, not only on the independent ones. */
static Patterns *all_columns(const Seeker *seeker, GError **error)
{
    const Problem *problem = &seeker->known->problem;
    if (!model_strict(problem->model))
        return patterns_ref(problem->patterns);
    g_autoptr(Sets) expanded = latents_expand(&seeker->story, error);
    g_autoptr(Patterns) latents =
        expanded == NULL ? NULL : patterns_derive(seeker->examples, expanded, error);
    Patterns *columns = latents == NULL ? NULL
                                        : patterns_slice(seeker->examples, 0, latents->count,
                                                         problem->model.n, error);
    if (columns != NULL)
        bits_xor(patterns_column(columns, seeker->story.visible), latents->data,
                 latents->n * latents->words);
    return columns;
}

static bool number_rounds(Latents *record, GError **error)
{
    g_autofree Bit *bits = g_new(Bit, record->count + 1);
    for (size_t i = 0; i < record->count; i++)
        bits[i] = (Bit)(record->visible + i);
    Code learned = {record->visible + record->count, record->checks};
    g_autofree Peeled *peeled = peel(&learned, bits, record->count, record->rule, error);
    for (size_t i = 0; peeled != NULL && i < record->count; i++) {
        Latent *latent = &record->latents[i];
        latent->round = peeled[i].round > 0 ? peeled[i].round : latent->pass + 1;
    }
    return peeled != NULL;
}

Latents *seeker_record(const Seeker *seeker, GError **error)
{
    const Latents *story = &seeker->story;
    g_autoptr(Latents) record = g_memdup2(story, sizeof *story);
    record->latents = g_memdup2(story->latents, story->count * sizeof *story->latents);
    record->passes = g_new0(Pass, story->pass_count);
    record->shadows = sets_copy(story->shadows, error);
    bool whole = record->shadows != NULL;
    for (size_t i = 0; whole && i < story->pass_count; i++) {
        record->passes[i] = story->passes[i];
        whole = (record->passes[i].sample = sets_copy(story->passes[i].sample, error)) != NULL;
    }
    whole = whole && (record->checks = sets_copy(seeker->known->checks, error)) != NULL &&
            sets_sort(record->checks, error) &&
            (record->columns = all_columns(seeker, error)) != NULL && number_rounds(record, error);
    return whole ? g_steal_pointer(&record) : NULL;
}
