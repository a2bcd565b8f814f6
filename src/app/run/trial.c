#include "app/run/trial.h"

#include "app/run/probe.h"
#include "core/shared.h"

#include <math.h>

Trial *trial_ref(const Trial *trial)
{
    return shared_ref(trial);
}

static void clear(void *trial)
{
    g_free(((Trial *)trial)->rows);
    g_free(((Trial *)trial)->endings);
}

void trial_unref(Trial *trial)
{
    shared_unref(trial, clear);
}

static bool descend(Run *run, size_t P, Ending *ending, const Job *job, GError **error)
{
    Probe probe = probe_from(run_settings(run));
    probe.lenient = run_truth(run) == NULL;
    GError *cause = NULL;
    g_autoptr(Descent) descent = probe_descend(run, P, &probe, job, &cause);
    if (descent != NULL) {
        const DescentStep *last = &descent->steps[descent->flips];
        *ending = (Ending){true,
                           descent->flips,
                           descent->violated,
                           (double)last->from_probe / (double)descent->n,
                           (double)last->from_example / (double)descent->n,
                           last->energy,
                           descent->verdict};
    }
    return forgive_reach(cause, error);
}

static bool measure_rows(Run *run, const GArray *times, unsigned measures, Trial *trial,
                         const Job *job, GError **error)
{
    const size_t *P = &g_array_index(times, size_t, 0);
    trial->count = times->len;
    trial->rows = alloc_large(trial->count, sizeof *trial->rows, error);
    if (trial->rows == NULL ||
        (trial->endings = alloc_large(trial->count, sizeof *trial->endings, error)) == NULL ||
        run_learner(run, P[trial->count - 1], job, error) == NULL)
        return false;
    for (size_t i = 0; i < trial->count; i++)
        trial->rows[i] = row_blank(P[i]);
    if ((measures & MEASURE_COUNTS) && !run_rows(run, P, trial->count, trial->rows, job, error))
        return false;
    for (size_t i = 0; i < trial->count; i++) {
        if (((measures & MEASURE_ACCURACIES) && !run_test(run, &trial->rows[i], job, error)) ||
            ((measures & MEASURE_DESCENTS) && !descend(run, P[i], &trial->endings[i], job, error)))
            return false;
    }
    return true;
}

/* Steps on until the test accuracy reaches a half, which at a=0 can take several times n^(m-1).
 * Below a→1, test accuracy marks the onset too. */
static bool find_generalizing(Run *run, Trial *trial, const Job *job, GError **error)
{
    g_autoptr(GArray) times = times_until(MIN(run_most(run), 10 * run_bound(run)));
    for (guint i = 0; i < times->len && trial->generalizing == SIZE_UNKNOWN; i++) {
        Row row = row_blank(g_array_index(times, size_t, i));
        if (!run_test(run, &row, job, error))
            return false;
        if (isnan(row.test_accuracy))
            break;
        if (row.phase != PHASE_MEMORIZING)
            trial->onset = MIN(trial->onset, row.P);
        if (row.test_accuracy >= 0.5)
            trial->generalizing = row.P;
    }
    trial->half_way = trial->generalizing;
    return true;
}

static bool find_milestones(Run *run, Trial *trial, const Job *job, GError **error)
{
    if (trial->model.a.num == 0)
        return true; /* without a threshold the junk never dies */
    size_t end = 0;
    if (!run_end(run, &end, job, error))
        return false;
    bool strict = model_strict(trial->model);
    g_autoptr(GArray) times = times_until(end);
    guint first = strict ? 0 : times->len - 1;
    g_autofree Row *rows = g_new(Row, times->len);
    if (!run_rows(run, &g_array_index(times, size_t, first), times->len - first, rows + first, job,
                  error))
        return false;
    if (rows[times->len - 1].junk == 0)
        trial->last_junk = end - 1;
    if (!strict)
        return true;
    trial->onset = trial->half_way = SIZE_UNKNOWN;
    for (guint i = times->len; i-- > 0;) {
        const Learned *learned = &rows[i].learned;
        if (learned->k_hat == SIZE_UNKNOWN)
            continue;
        if (rows[i].phase != PHASE_MEMORIZING)
            trial->onset = rows[i].P;
        if (trial->k != SIZE_UNKNOWN && 2 * learned->k_hat >= learned->k_floor + trial->k)
            trial->half_way = rows[i].P;
    }
    return true;
}

Trial *trial_measure(Run *run, const GArray *times, unsigned measures, const Job *job,
                     GError **error)
{
    g_autoptr(Trial) trial = shared_new(Trial);
    trial->number = run_key(run).trial;
    trial->model = run_model(run);
    trial->k = run_k(run);
    trial->onset = trial->half_way = trial->last_junk = trial->generalizing = SIZE_UNKNOWN;

    if (measures & (MEASURE_COUNTS | MEASURE_ACCURACIES | MEASURE_DESCENTS)) {
        size_t end = 0;
        if (times == NULL && !run_end(run, &end, job, error))
            return NULL;
        g_autoptr(GArray) own = times == NULL ? times_until(end) : NULL;
        if (!measure_rows(run, times != NULL ? times : own, measures, trial, job, error))
            return NULL;
    }
    bool milestones = measures & MEASURE_MILESTONES;
    bool generalizing =
        (measures & MEASURE_GENERALIZING) || (milestones && !model_strict(trial->model));
    if ((generalizing && !find_generalizing(run, trial, job, error)) ||
        (milestones && !find_milestones(run, trial, job, error)))
        return NULL;
    return g_steal_pointer(&trial);
}
