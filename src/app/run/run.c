#include "app/run/run.h"

#include "app/run/training.h"
#include "core/probes.h"
#include "core/stability.h"
#include "core/theory.h"

#include <math.h>

enum {
    DEFAULT_PROBES = 32,
    FIRST_DRAW = 4096, /* examples drawn before any are asked for, at most */
};

struct Run {
    Source *source;
    Settings settings;
    RngKey key;
    Model model;
    Patterns *held; /* the held-out patterns, or NULL */

    /* Only in a completed run: every column in terms of the visible ones, and the truth so seen. */
    Sets *columns;
    Truth *completed_truth;

    /* Made anew when more examples are needed. */
    Problem *problem;
    Learner *learner;
    Stability *stability;
    Scorer *scorer; /* NULL without the truth */

    size_t end; /* of learning, or 0 until it is known */
};

const char *kind_name(Kind kind)
{
    return (const char *[]){"", "true", "junk", "confirmed", "refuted"}[kind];
}

static bool hold_out(Run *run, GError **error)
{
    const Patterns *file = run->source->file;
    size_t count = run->settings.holdout;
    if (file == NULL)
        return fail(error, GROK_ERROR_INPUT, "--holdout needs a file of patterns: add --samples");
    if (count >= file->count) {
        return fail(error, GROK_ERROR_INPUT,
                    "--holdout %zu leaves nothing to train on: the file has %zu patterns", count,
                    file->count);
    }
    g_autoptr(Patterns) last = patterns_slice(file, file->count - count, count, file->n, error);
    run->held = last == NULL ? NULL : patterns_derive(last, run->source->visible, error);
    return run->held != NULL;
}

Run *run_new(const Source *source, const Settings *settings, uint64_t trial, GError **error)
{
    g_autoptr(Run) run = g_new0(Run, 1);
    run->source = source_ref(source);
    run->settings = *settings;
    run->key = (RngKey){settings->seed, trial};
    run->model = source_model(source, settings);
    return settings->holdout == 0 || hold_out(run, error) ? g_steal_pointer(&run) : NULL;
}

/* Replaces `*patterns`, over the visible bits, by the same with the latents appended. */
static bool append_latents(const Run *run, Patterns **patterns, GError **error)
{
    if (run->columns != NULL) {
        g_autoptr(Patterns) visible = *patterns;
        *patterns = patterns_derive(visible, run->columns, error);
    }
    return *patterns != NULL;
}

Run *run_complete(const Run *run, const Sets *latents, const Job *job, GError **error)
{
    g_autoptr(Run) whole = run_new(run->source, &run->settings, run->key.trial, error);
    if (whole == NULL)
        return NULL;
    whole->model.n += latents->count;
    whole->columns = sets_new();
    for (Bit bit = 0; bit < whole->model.n; bit++) {
        Set column = bit < run->model.n ? (Set){&bit, 1} : sets_at(latents, bit - run->model.n);
        if (!sets_add(whole->columns, column, error))
            return NULL;
    }
    if (whole->held != NULL && !append_latents(whole, &whole->held, error))
        return NULL;
    if (run->source->truth != NULL) {
        whole->completed_truth = truth_derive(run->source->truth, whole->columns, job, error);
        if (whole->completed_truth == NULL)
            return NULL;
    }
    return g_steal_pointer(&whole);
}

static void forget_learner(Run *run)
{
    g_clear_pointer(&run->stability, stability_free);
    g_clear_pointer(&run->scorer, scorer_free);
    g_clear_pointer(&run->learner, learner_free);
    g_clear_pointer(&run->problem, problem_free);
}

void run_free(Run *run)
{
    if (run == NULL)
        return;
    forget_learner(run);
    truth_free(run->completed_truth);
    sets_free(run->columns);
    patterns_unref(run->held);
    source_unref(run->source);
    g_free(run);
}

const Source *run_source(const Run *run)
{
    return run->source;
}

const Settings *run_settings(const Run *run)
{
    return &run->settings;
}

Model run_model(const Run *run)
{
    return run->model;
}

Naming run_naming(const Run *run)
{
    return (Naming){run->source, run->model.n - run->source->visible->count};
}

RngKey run_key(const Run *run)
{
    return run->key;
}

const Truth *run_truth(const Run *run)
{
    return run->completed_truth != NULL ? run->completed_truth : run->source->truth;
}

size_t run_k(const Run *run)
{
    return run_truth(run) == NULL ? SIZE_UNKNOWN : truth_k(run_truth(run));
}

size_t run_most(const Run *run)
{
    return source_most(run->source, &run->settings);
}

size_t run_bound(const Run *run)
{
    return run_truth(run) == NULL ? run_most(run) : MIN(run_most(run), theory_bound(run->model));
}

Learner *run_learner(Run *run, size_t P, const Job *job, GError **error)
{
    if (P > run_most(run)) {
        fail_with(error, GROK_ERROR_INPUT,
                  "-P %zu is past the end: there are %zu training patterns", P, run_most(run));
        return NULL;
    }
    size_t held = run->problem == NULL ? 0 : run->problem->patterns->count;
    if (P <= held)
        return run->learner;
    size_t count = MIN(run_most(run), MAX(P, MAX(2 * held, MIN(run_bound(run), FIRST_DRAW))));
    if (!job_fits(job, (double)run->source->length * (double)count / 4, "holding the examples",
                  error))
        return NULL;
    g_autoptr(Patterns) examples =
        training_examples(run->source, &run->settings, run->key, count, error);
    if (examples == NULL || !append_latents(run, &examples, error))
        return NULL;
    forget_learner(run);
    if ((run->problem = problem_new(examples, run->model, error)) == NULL)
        return NULL;
    run->learner = learner_new(run->problem, run->key);
    run->stability = stability_new(run->learner);
    run->scorer = run_truth(run) == NULL ? NULL : scorer_new(run_truth(run), run->learner);
    return run->learner;
}

bool run_end(Run *run, size_t *P, const Job *job, GError **error)
{
    if (run->end == 0) {
        size_t end = run_bound(run);
        g_autoptr(GError) cause = NULL;
        if (run_truth(run) != NULL && run->model.a.num > 0 &&
            run_learner(run, end, job, &cause) != NULL)
            scorer_first_clean(run->scorer, end, &end, job, &cause);
        if (!forgive_reach(g_steal_pointer(&cause), error))
            return false;
        run->end = end;
    }
    *P = run->end;
    return true;
}

static void find_phase(const Run *run, Row *row)
{
    row->phase = score_phase(&row->learned, row->junk, run_k(run), row->test_accuracy);
}

const char *row_phase_name(const Row *row)
{
    bool blank = row->learned.k_hat == SIZE_UNKNOWN && isnan(row->test_accuracy);
    return blank ? "" : phase_name(row->phase);
}

bool run_rows(Run *run, const size_t *times, size_t count, Row *rows, const Job *job,
              GError **error)
{
    if (run_learner(run, times[count - 1], job, error) == NULL)
        return false;
    g_autofree Learned *learned = alloc_large(count, sizeof *learned, error);
    g_autofree Count *true_counts =
        learned == NULL ? NULL : alloc_large(count, sizeof(Count), error);
    if (true_counts == NULL || !learner_curve(run->learner, times, count, learned, job, error) ||
        (run->scorer != NULL &&
         !scorer_true_counts(run->scorer, times, count, learned, true_counts, job, error)))
        return false;
    for (size_t i = 0; i < count; i++) {
        rows[i] = row_blank(times[i]);
        rows[i].learned = learned[i];
        if (run->scorer != NULL)
            rows[i].true_count = true_counts[i];
        if (learned[i].couplings != COUNT_UNKNOWN && rows[i].true_count != COUNT_UNKNOWN)
            rows[i].junk = learned[i].couplings - rows[i].true_count;
        find_phase(run, &rows[i]);
    }
    return true;
}

Row row_blank(size_t P)
{
    Learned nothing = {COUNT_UNKNOWN, SIZE_UNKNOWN, 0, true};
    return (Row){P, nothing, COUNT_UNKNOWN, COUNT_UNKNOWN, false, NAN, NAN, PHASE_MEMORIZING};
}

Patterns *run_unseen(Run *run, size_t P, RngPurpose purpose, size_t count, const Job *job,
                     GError **error)
{
    if (run->held != NULL)
        return patterns_slice(run->held, 0, MIN(count, run->held->count), run->model.n, error);
    if (run_truth(run) == NULL)
        return patterns_new(run->model.n, 0, error);
    if (run_learner(run, P, job, error) == NULL)
        return NULL;
    return probes_unseen(run_truth(run), run->problem, P, run->key, purpose, count, error);
}

/* Sets the accuracies from `words`, the first `unseen` of which are for testing, if in reach. */
static bool find_shares(Run *run, const Patterns *words, size_t unseen, Row *row, const Job *job,
                        GError **error)
{
    g_autofree bool *is_minimum = g_new0(bool, words->count + 1);
    GError *cause = NULL;
    if (words->count == 0 ||
        !stability_test(run->stability, row->P, words, is_minimum, job, &cause))
        return forgive_reach(cause, error);
    double minima[2] = {0, 0};
    for (size_t i = 0; i < words->count; i++)
        minima[i >= unseen] += is_minimum[i];
    if (unseen > 0)
        row->test_accuracy = minima[0] / (double)unseen;
    if (unseen < words->count)
        row->train_accuracy = minima[1] / (double)(words->count - unseen);
    return true;
}

static bool measure_accuracies(Run *run, size_t probes, Row *row, const Job *job, GError **error)
{
    if (run_learner(run, row->P, job, error) == NULL)
        return false;
    g_autoptr(Patterns) unseen = run_unseen(run, row->P, RNG_TEST, probes, job, error);
    if (unseen == NULL)
        return false;
    g_autoptr(Patterns) seen =
        patterns_slice(run->problem->patterns, 0, MIN(probes, row->P), run->model.n, error);
    if (seen == NULL)
        return false;
    if (model_strict(run->model)) /* apart, since the examples are in reach at any P */
        return find_shares(run, seen, 0, row, job, error) &&
               find_shares(run, unseen, unseen->count, row, job, error);
    g_autoptr(Patterns) both = patterns_join(unseen, seen, error);
    return both != NULL && find_shares(run, both, unseen->count, row, job, error);
}

bool run_test(Run *run, Row *row, const Job *job, GError **error)
{
    size_t probes = run->settings.probes;
    if (run->settings.probes == SETTING_AUTO)
        probes = run_truth(run) != NULL || run->held != NULL ? DEFAULT_PROBES : 0;
    if (probes > 0 && !measure_accuracies(run, probes, row, job, error))
        return false;
    row->tested = true;
    find_phase(run, row);
    return true;
}

Kind run_held_kind(const Run *run, Set set, size_t P)
{
    if (run->held == NULL)
        return KIND_UNKNOWN;
    size_t count = run->held->count;
    int64_t later = model_strength(run->model, count, patterns_sum(run->held, set, count));
    bool positive = patterns_sum(run->problem->patterns, set, P) > 0;
    return later != 0 && (later > 0) == positive ? KIND_CONFIRMED : KIND_REFUTED;
}

Kind run_kind(const Run *run, Set set, size_t P)
{
    if (run_truth(run) == NULL)
        return run_held_kind(run, set, P);
    return truth_holds(run_truth(run), set) ? KIND_TRUE : KIND_JUNK;
}

const Sets *run_true_sets(Run *run, const Job *job, GError **error)
{
    if (run_truth(run) == NULL) {
        fail_with(error, GROK_ERROR_REACH, "the true code is not known");
        return NULL;
    }
    return run_learner(run, 1, job, error) == NULL ? NULL
                                                   : scorer_true_sets(run->scorer, job, error);
}
