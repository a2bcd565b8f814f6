#include "core/examples.h"

#include "core/echelon.h"

#include <string.h>

/* Patterns are turned into rows this many at a time. */
enum { BLOCK = 1024 };

/* Takes in the pattern that arrives at P, given its difference as reduced by the earlier ones.
 * `ones` is the all-ones word, reduced likewise. */
static void arrive(Examples *examples, size_t P, const uint64_t *difference, uint64_t *ones,
                   size_t words)
{
    examples->arrivals[++examples->rank] = P;
    if (!bits_get(ones, bits_first(difference, words)))
        return;
    bits_xor(ones, difference, words);
    if (bits_first(ones, words) == SIZE_UNKNOWN)
        examples->ones_depth = examples->rank;
}

/* Fills in the rank, the arrivals and ones_depth. Column d of `kept` becomes the packed pattern
 * that arrives at depth d. */
static bool sift(Examples *examples, const Problem *problem, Patterns *kept, const Job *job,
                 GError **error)
{
    const Patterns *patterns = problem->patterns;
    size_t n = problem->model.n;
    size_t words = kept->words;
    size_t bytes = words * sizeof(uint64_t);
    g_autoptr(Echelon) echelon = echelon_new(patterns->n, kept->n, error);
    if (echelon == NULL)
        return false;
    g_autofree uint64_t *ones = g_new(uint64_t, words);
    for (size_t w = 0; w < words; w++)
        ones[w] = bits_mask(n, w);
    for (size_t first = 0; first < patterns->count && echelon->rank < n; first += BLOCK) {
        size_t count = MIN(BLOCK, patterns->count - first);
        g_autoptr(Patterns) rows = patterns_rows(patterns, first, count, patterns->n, error);
        if (rows == NULL)
            return false;
        if (first == 0)
            memcpy(kept->data, rows->data, bytes);
        g_autofree uint64_t *room = g_memdup2(rows->data, count * bytes);
        Vectors differences = {room, count, words};
        for (size_t i = 0; i < count; i++)
            bits_xor(vectors_at(differences, i), kept->data, words);
        if (!echelon_add_all(echelon, differences, words, job, error))
            return false;
        for (size_t i = 0; i < count; i++) {
            if (bits_first(vectors_at(differences, i), words) == SIZE_UNKNOWN)
                continue;
            arrive(examples, first + i + 1, vectors_at(differences, i), ones, words);
            memcpy(patterns_column(kept, examples->rank), patterns_column(rows, i), bytes);
        }
    }
    return true;
}

Examples *examples_new(const Problem *problem, const Job *job, GError **error)
{
    size_t columns = problem->patterns->n;
    size_t most = CLAMP(problem->patterns->count, 1, problem->model.n + 1);
    if (!job_fits(job, 3 * (double)most * (double)columns / 8, "the span of the examples", error))
        return NULL;
    g_autoptr(Examples) examples = g_new0(Examples, 1);
    examples->arrivals = g_new(size_t, most);
    examples->arrivals[0] = 1;
    examples->ones_depth = SIZE_UNKNOWN;
    g_autoptr(Patterns) kept = patterns_new(most, columns, error);
    if (kept == NULL || !sift(examples, problem, kept, job, error))
        return NULL;
    kept->n = examples->rank + 1;
    examples->reduced = (Problem){problem->model, patterns_transpose(kept, columns, error)};
    return examples->reduced.patterns == NULL ? NULL : g_steal_pointer(&examples);
}

void examples_free(Examples *examples)
{
    if (examples == NULL)
        return;
    patterns_unref(examples->reduced.patterns);
    g_free(examples->arrivals);
    g_free(examples);
}

size_t examples_depth(const Examples *examples, size_t P)
{
    size_t low = 0;
    for (size_t high = examples->rank; low < high;) {
        size_t middle = (low + high + 1) / 2;
        if (examples->arrivals[middle] <= P)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

size_t examples_floor(const Examples *examples, size_t depth)
{
    return depth + (model_symmetric(examples->reduced.model) && depth < examples->ones_depth);
}

Patterns *examples_differences(const Patterns *patterns, size_t P, GError **error)
{
    Patterns *differences = patterns_slice(patterns, 1, P - 1, patterns->n, error);
    for (size_t bit = 0; differences != NULL && bit < patterns->n; bit++) {
        uint64_t first = -(uint64_t)patterns_get(patterns, 0, bit);
        for (size_t w = 0; w < differences->words; w++)
            patterns_column(differences, bit)[w] ^= first & bits_mask(P - 1, w);
    }
    return differences;
}
