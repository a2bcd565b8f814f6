/* The checks around a bit: the graph's centre, or the bit that has just flipped. */
#include "app/stages/stage.h"

/* How many checks of one bit are shown, at most. */
enum { MOST_TRUE = 8, SPARE_AT_CENTRE = 3, SPARE_FURTHER_OUT = 1, WITHOUT_TRUTH = 6 };

typedef struct {
    Run *run;
    Learner *learner;
    size_t P;
    bool blind;            /* the truth must not show, not even in the choice of checks */
    const Sets *true_sets; /* or NULL */
    const Job *job;
    GArray *checks; /* of Check */
} Finds;

static void add_check(Finds *finds, Set set, Bit via, bool died)
{
    for (guint i = 0; i < finds->checks->len; i++) {
        if (set_compare(selection_set(&g_array_index(finds->checks, Check, i).bits), set) == 0)
            return;
    }
    size_t alive_at = died ? times_previous(finds->P) : finds->P;
    Check check = {.bits.count = set.weight,
                   .via = via,
                   .kind = finds->blind ? KIND_UNKNOWN : run_kind(finds->run, set, alive_at),
                   .sum = patterns_sum(learner_problem(finds->learner)->patterns, set, finds->P),
                   .died = died};
    for (size_t i = 0; i < set.weight; i++)
        check.bits.bits[i] = set.bits[i];
    g_array_append_val(finds->checks, check);
}

/* Adds the true checks of `bit` that are alive, or else those that have just died. Returns how
 * many there are, shown or not. */
static size_t add_true(Finds *finds, Bit bit, bool died)
{
    const Problem *problem = learner_problem(finds->learner);
    size_t found = 0;
    for (size_t i = 0; finds->true_sets != NULL && i < finds->true_sets->count; i++) {
        Set set = sets_at(finds->true_sets, i);
        if (set_has(set, bit) && problem_survives(problem, set, finds->P) != died &&
            (!died || problem_survives(problem, set, times_previous(finds->P))) &&
            found++ < MOST_TRUE)
            add_check(finds, set, bit, died);
    }
    return found;
}

static bool add_others(Finds *finds, Bit bit, size_t few, bool died, Count *total, GError **error)
{
    size_t P = died ? times_previous(finds->P) : finds->P;
    g_autoptr(Sets) sets = learner_around(finds->learner, P, bit, few, total, finds->job, error);
    for (size_t i = 0; sets != NULL && i < sets->count; i++) {
        if (!died || !problem_survives(learner_problem(finds->learner), sets_at(sets, i), finds->P))
            add_check(finds, sets_at(sets, i), bit, died);
    }
    return sets != NULL;
}

/* Goes on through the checks that are not junk or, without the truth, through all that live. */
static bool add_second_hop(Finds *finds, Bit centre, GError **error)
{
    for (guint i = 0, first_hop = finds->checks->len; i < first_hop; i++) {
        Check check = g_array_index(finds->checks, Check, i);
        if (check.died || check.kind == KIND_JUNK || check.kind == KIND_REFUTED)
            continue;
        for (size_t j = 0; j < check.bits.count; j++) {
            Bit bit = check.bits.bits[j];
            if (bit == centre)
                continue;
            size_t found =
                finds->true_sets != NULL ? add_true(finds, bit, false) : WITHOUT_TRUTH / 2;
            if (!add_others(finds, bit, MIN(found, MOST_TRUE) + SPARE_FURTHER_OUT, false, NULL,
                            error))
                return false;
        }
    }
    return true;
}

static Around *survey_around(Run *run, const Scene *scene, Bit centre, unsigned hops,
                             const Job *job, GError **error)
{
    g_autoptr(GArray) checks = g_array_new(false, false, sizeof(Check));
    size_t P = scene->P;
    GError *cause = NULL;
    Finds finds = {run, run_learner(run, P, job, error), P, scene->blind, NULL, job, checks};
    if (finds.learner == NULL)
        return NULL;
    finds.true_sets = scene->blind ? NULL : run_true_sets(run, job, &cause);
    if (!forgive_reach(cause, error))
        return NULL;
    Around around = {P, centre, COUNT_UNKNOWN, COUNT_UNKNOWN, 0, NULL};
    size_t few = WITHOUT_TRUTH;
    if (finds.true_sets != NULL) {
        around.true_total = add_true(&finds, centre, false);
        few = (size_t)MIN(around.true_total, MOST_TRUE) + SPARE_AT_CENTRE;
    }
    if (!add_others(&finds, centre, few, false, &around.total, error))
        return NULL;
    add_true(&finds, centre, true);
    if ((P > 1 && !add_others(&finds, centre, few, true, NULL, error)) ||
        (hops > 1 && !add_second_hop(&finds, centre, error)))
        return NULL;
    around.checks = g_array_steal(checks, &around.count);
    return g_memdup2(&around, sizeof around);
}

static void release(void *around)
{
    g_free(((Around *)around)->checks);
    g_free(around);
}

static bool same_centre(const Scene *a, const Scene *b)
{
    return a->P == b->P && a->bit == b->bit && a->hops == b->hops && a->blind == b->blind;
}

static void *build_centre(Workshop *shop, const Scene *scene, const Job *job, GError **error)
{
    Run *run = workshop_run(shop);
    Bit centre = scene->bit < run_model(run).n ? scene->bit : 0;
    return survey_around(run, scene, centre, scene->hops, job, error);
}

static bool same_flip(const Scene *a, const Scene *b)
{
    return stage_descent.same(a, b) && a->step == b->step && a->blind == b->blind;
}

static void *build_flip(Workshop *shop, const Scene *scene, const Job *job, GError **error)
{
    const Fall *fall = workshop_part(shop, PART_DESCENT);
    size_t step = fall == NULL ? 0 : MIN(scene->step, fall->descent->flips);
    if (step == 0) {
        fail_with(error, GROK_ERROR_REACH, "no bit has flipped yet");
        return NULL;
    }
    return survey_around(workshop_run(shop), scene, fall->descent->steps[step].bit, 1, job, error);
}

const Stage stage_around = {same_centre, build_centre, release};
const Stage stage_why = {same_flip, build_flip, release};
