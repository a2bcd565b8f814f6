#include "core/sums.h"

#include "core/echelon.h"

bool sums_of(const Patterns *generators, const Patterns *words, bool *is_sum, const Job *job,
             GError **error)
{
    size_t n = generators->n;
    g_autoptr(Echelon) echelon = echelon_of(generators, job, error);
    g_autoptr(Patterns) asked =
        echelon == NULL ? NULL : patterns_rows(words, 0, words->count, n, error);
    if (asked == NULL)
        return false;
    for (size_t mu = 0; mu < words->count && !job_cancelled(job); mu++) {
        echelon_reduce(echelon, patterns_column(asked, mu), asked->words);
        is_sum[mu] = bits_first(patterns_column(asked, mu), asked->words) == SIZE_UNKNOWN;
    }
    return job_continues(job, error);
}

/* The first `count` of `words`, each plus the first example. */
static Patterns *from_first(const Patterns *words, size_t count, const Problem *problem,
                            GError **error)
{
    Patterns *shifted = patterns_slice(words, 0, count, problem->model.n, error);
    for (size_t bit = 0; shifted != NULL && bit < shifted->n; bit++) {
        uint64_t first = -(uint64_t)patterns_get(problem->patterns, 0, bit);
        for (size_t w = 0; w < shifted->words; w++)
            patterns_column(shifted, bit)[w] ^= first & bits_mask(count, w);
    }
    return shifted;
}

bool sums_of_examples(const Examples *examples, size_t depth, const Patterns *words, bool *is_sum,
                      const Job *job, GError **error)
{
    const Problem *reduced = &examples->reduced;
    g_autoptr(Patterns) generators = from_first(reduced->patterns, depth + 1, reduced, error);
    g_autoptr(Patterns) asked =
        generators == NULL ? NULL : from_first(words, words->count, reduced, error);
    if (asked == NULL)
        return false;
    /* The first example has become zero, which leaves its place for the all-ones word. */
    for (size_t bit = 0; model_symmetric(reduced->model) && bit < generators->n; bit++)
        bits_flip(patterns_column(generators, bit), 0);
    return sums_of(generators, asked, is_sum, job, error);
}
