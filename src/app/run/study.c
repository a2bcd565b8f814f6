#include "app/run/study.h"

#include <pthread.h>

/* A piece is one variant of one trial. */
typedef struct {
    Trial *trial;
    GError *error;
} Outcome;

typedef struct {
    const Study *study;
    GPtrArray *sources; /* one for each variant */

    pthread_mutex_t lock;
    GHashTable *early; /* piece to Outcome, until those before it are delivered */
    size_t next;
    bool over;
    GError *error; /* of the first piece that failed */
} Queue;

static void outcome_free(void *data)
{
    Outcome *outcome = data;
    trial_unref(outcome->trial);
    g_clear_error(&outcome->error);
    g_free(outcome);
}

static Trial *run_piece(const Queue *queue, size_t piece, const Job *job, GError **error)
{
    const Study *study = queue->study;
    uint64_t number = study->first + piece / study->variant_count;
    const Settings *settings = &study->variants[piece % study->variant_count];
    const Source *shared = queue->sources->pdata[piece % study->variant_count];
    g_autoptr(Source) source =
        study->fresh_code ? source_new(settings, number, shared, job, error) : source_ref(shared);
    g_autoptr(Run) run = source == NULL ? NULL : run_new(source, settings, number, error);
    return run == NULL ? NULL : trial_measure(run, study->times, study->measures, job, error);
}

static bool do_piece(void *context, size_t piece, const Job *job)
{
    Queue *queue = context;
    Outcome *outcome = g_new0(Outcome, 1);
    outcome->trial = run_piece(queue, piece, job, &outcome->error);

    pthread_mutex_lock(&queue->lock);
    g_hash_table_insert(queue->early, GSIZE_TO_POINTER(piece), outcome);
    while (!queue->over &&
           (outcome = g_hash_table_lookup(queue->early, GSIZE_TO_POINTER(queue->next)))) {
        const Study *study = queue->study;
        queue->error = g_steal_pointer(&outcome->error);
        queue->over =
            queue->error != NULL || !study->take(study->context, queue->next % study->variant_count,
                                                 g_steal_pointer(&outcome->trial));
        g_hash_table_remove(queue->early, GSIZE_TO_POINTER(queue->next++));
    }
    bool more = !queue->over;
    pthread_mutex_unlock(&queue->lock);
    return more;
}

static GPtrArray *open_sources(const Study *study, const Job *job, GError **error)
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)source_unref);
    for (size_t i = 0; i < study->variant_count; i++) {
        const Source *previous = i > 0 ? sources->pdata[i - 1] : study->source;
        Source *source = source_for(&study->variants[i], previous, job, error);
        if (source == NULL)
            return NULL;
        g_ptr_array_add(sources, source);
    }
    return g_steal_pointer(&sources);
}

bool study_run(const Study *study, const Job *job, GError **error)
{
    g_autoptr(GPtrArray) sources = open_sources(study, job, error);
    if (sources == NULL)
        return false;
    g_autoptr(GHashTable) early = g_hash_table_new_full(NULL, NULL, NULL, outcome_free);
    Queue queue = {study, sources, PTHREAD_MUTEX_INITIALIZER, early, 0, false, NULL};
    size_t pieces = (study->last - study->first + 1) * study->variant_count;
    if (pieces < job->threads) { /* then each piece has better use for the threads */
        for (size_t piece = 0; piece < pieces && do_piece(&queue, piece, job); piece++)
            continue;
    } else {
        job_stage(job, "running trials");
        job_for(job, pieces, do_piece, &queue, NULL);
    }
    if (queue.error == NULL)
        return job_continues(job, error);
    g_propagate_error(error, queue.error);
    return false;
}

static bool collect(void *trials, size_t variant G_GNUC_UNUSED, Trial *trial)
{
    g_ptr_array_add(trials, trial);
    return true;
}

GPtrArray *study_collect(const Source *source, const Settings *settings, size_t count,
                         const GArray *times, unsigned measures, const Job *job, GError **error)
{
    g_autoptr(GPtrArray) trials = g_ptr_array_new_with_free_func((GDestroyNotify)trial_unref);
    Study study = {source, settings, 1, 1, count, false, times, measures, collect, trials};
    return study_run(&study, job, error) ? g_steal_pointer(&trials) : NULL;
}
