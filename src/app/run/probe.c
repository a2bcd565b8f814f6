#include "app/run/probe.h"

#include "app/parse.h"
#include "io/pattern_file.h"

#include <string.h>

Probe probe_from(const Settings *settings)
{
    return (Probe){.start = settings->start != NULL ? settings->start : "unseen",
                   .flip = settings->flip,
                   .sequential = settings->visit == VISIT_SEQUENTIAL};
}

static bool read_start(const char *path, size_t n, uint64_t index, uint8_t *word, GError **error)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Patterns) words = pattern_file_read(path, n, notes, error);
    if (words == NULL) {
        g_prefix_error(error, "--start is unseen, seen, random or a file: ");
        return false;
    }
    if (words->n != n) {
        return fail(error, GROK_ERROR_INPUT, "--start: %s has %zu bits, and the examples have %zu",
                    path, words->n, n);
    }
    patterns_read(words, index % words->count, word);
    return true;
}

/* Fills `word` and says what kind it is. */
static bool choose_word(Run *run, size_t P, const Probe *probe, uint8_t *word, Start *start,
                        const Job *job, GError **error)
{
    size_t n = run_model(run).n;
    if (g_str_equal(probe->start, "random")) {
        Rng rng = rng_stream(run_key(run), RNG_RANDOM_START, probe->index);
        for (size_t bit = 0; bit < n; bit++)
            word[bit] = rng_next(&rng) & 1;
        *start = START_RANDOM;
        return true;
    }
    if (g_str_equal(probe->start, "unseen")) {
        g_autoptr(Patterns) words = run_unseen(run, P, RNG_PROBE, probe->index + 1, job, error);
        if (words == NULL)
            return false;
        if (words->count > 0) {
            patterns_read(words, probe->index % words->count, word);
            *start = START_UNSEEN;
            return true;
        }
        if (!probe->lenient) {
            return fail(error, GROK_ERROR_REACH, "%s; try --start seen or --start random",
                        run_truth(run) == NULL ? "an unseen word needs --code or --holdout"
                                               : "no unseen codeword is left at this P");
        }
    } else if (!g_str_equal(probe->start, "seen")) {
        *start = START_FILE;
        return read_start(probe->start, n, probe->index, word, error);
    }
    const Learner *learner = run_learner(run, P, job, error);
    for (size_t bit = 0; learner != NULL && bit < n; bit++)
        word[bit] = patterns_get(learner_problem(learner)->patterns, probe->index % P, bit);
    *start = START_SEEN;
    return learner != NULL;
}

static bool damage(const Run *run, const Probe *probe, uint8_t *word, GError **error)
{
    size_t n = run_model(run).n;
    size_t visible = run_source(run)->visible->count;
    size_t flips = 0;
    if (probe->flip != NULL && !parse_amount(probe->flip, visible, &flips, error)) {
        g_prefix_error(error, "--flip: ");
        return false;
    }
    g_autofree Bit *order = g_new(Bit, visible);
    Rng rng = rng_stream(run_key(run), RNG_DAMAGE, probe->index + 1);
    rng_permutation(&rng, order, visible);
    for (size_t i = 0; i < flips; i++)
        word[order[i]] ^= 1;
    memset(word + visible, 0, n - visible);
    for (size_t i = 0; i < probe->edit_count; i++) {
        if (probe->edits[i] < n)
            word[probe->edits[i]] ^= 1;
    }
    return true;
}

/* The rows of H if every bit is in sight, and otherwise the true couplings, if in reach. */
static bool true_checks(Run *run, const Sets **checks, const Job *job, GError **error)
{
    const Source *source = run_source(run);
    GError *cause = NULL;
    *checks = source->code != NULL && run_truth(run) == source->full
                  ? source->code->checks
                  : run_true_sets(run, job, &cause);
    return forgive_reach(cause, error);
}

static Descent *descend_from(Run *run, Landscape *landscape, const Probe *probe,
                             const uint8_t *word, const Job *job, GError **error)
{
    g_autofree uint8_t *damaged = g_memdup2(word, run_model(run).n);
    DescentPlan plan = {.probe = word,
                        .start = damaged,
                        .sequential = probe->sequential,
                        .key = run_key(run),
                        .index = probe->index};
    if (!damage(run, probe, damaged, error) || !true_checks(run, &plan.checks, job, error))
        return NULL;
    return descent_run(landscape, &plan, error);
}

Descent *probe_descend_on(Run *run, size_t P, Landscape *landscape, const Probe *probe,
                          Start *start, const Job *job, GError **error)
{
    g_autofree uint8_t *word = g_new0(uint8_t, run_model(run).n);
    if (!choose_word(run, P, probe, word, start, job, error))
        return NULL;
    return descend_from(run, landscape, probe, word, job, error);
}

Descent *probe_descend(Run *run, size_t P, const Probe *probe, const Job *job, GError **error)
{
    Learner *learner = run_learner(run, P, job, error);
    g_autoptr(Landscape) landscape =
        learner == NULL ? NULL : landscape_new(learner, P, LANDSCAPE_FOR_DESCENT, job, error);
    Start start;
    return landscape == NULL ? NULL
                             : probe_descend_on(run, P, landscape, probe, &start, job, error);
}

/* A descent ends at a minimum, so only a probe that is one can be returned to. That spares the long
 * descents of a memory that still memorizes. */
bool probe_count_mended(Run *run, size_t P, Landscape *landscape, Probe probe, size_t tries,
                        size_t *mended, const Job *job, GError **error)
{
    g_autofree uint8_t *word = g_new0(uint8_t, run_model(run).n);
    g_autoptr(Patterns) words = patterns_new(run_model(run).n, tries, error);
    for (probe.index = 0; words != NULL && probe.index < tries; probe.index++) {
        Start start;
        if (!choose_word(run, P, &probe, word, &start, job, error))
            return false;
        patterns_write(words, probe.index, word);
    }
    g_autofree bool *is_minimum = g_new(bool, tries);
    if (words == NULL || !landscape_minima(landscape, words, is_minimum, error))
        return false;

    *mended = 0;
    for (probe.index = 0; probe.index < tries; probe.index++) {
        if (!is_minimum[probe.index])
            continue;
        patterns_read(words, probe.index, word);
        g_autoptr(Descent) descent = descend_from(run, landscape, &probe, word, job, error);
        if (descent == NULL)
            return false;
        *mended += descent->verdict == VERDICT_RETURNED;
    }
    return true;
}
