#include "core/probes.h"

#include "core/selection.h"

/* Patterns are turned into rows this many at a time. */
enum { BLOCK = 2048 };

enum { FILTER = 4096 };

/* A hash of each of the first `count` words, which under the symmetry is that of its negative too.
 * A collision could only make an unseen word pass for seen. */
static size_t *hash_words(const Patterns *words, size_t count, Model model, GError **error)
{
    g_autofree size_t *hashes = alloc_large(count, sizeof *hashes, error);
    for (size_t first = 0; hashes != NULL && first < count; first += BLOCK) {
        size_t size = MIN(BLOCK, count - first);
        g_autoptr(Patterns) rows = patterns_rows(words, first, size, model.n, error);
        if (rows == NULL)
            return NULL;
        for (size_t i = 0; i < size; i++) {
            const uint64_t *row = patterns_column(rows, i);
            uint64_t negation = -(row[0] & model_symmetric(model));
            uint64_t hash = 0;
            for (size_t w = 0; w < rows->words; w++)
                hash = rng_mix(hash + 1) ^ row[w] ^ (negation & bits_mask(model.n, w));
            hashes[first + i] = rng_mix(hash);
        }
    }
    return g_steal_pointer(&hashes);
}

/* Makes the last 2^k of `words`, from `first` on, the whole code. */
static void enumerate(const Truth *truth, Patterns *words, size_t first)
{
    const Patterns *basis = truth_basis(truth);
    for (size_t bit = 0; bit < words->n; bit++) {
        uint64_t holders = basis == NULL       ? UINT64_C(1) << bit
                           : basis->count == 0 ? 0
                                               : patterns_column(basis, bit)[0];
        for (size_t sum = 0; first + sum < words->count; sum++) {
            if (patterns_get(words, first + sum, bit) != bits_count(sum & holders) % 2)
                bits_flip(patterns_column(words, bit), first + sum);
        }
    }
}

/* Picks up to `count` of the candidates, and returns how many. Each of the first `count` keeps its
 * place if it is fresh, and later ones fill the gaps. */
static size_t pick(const size_t *hashes, size_t candidates, const size_t *seen, size_t P,
                   size_t *picked, size_t count)
{
    g_autoptr(GHashTable) fresh = g_hash_table_new(NULL, NULL);
    bool begins[FILTER] = {false}; /* spares nearly all of a million examples the table */
    for (size_t i = 0; i < candidates; i++) {
        g_hash_table_add(fresh, GSIZE_TO_POINTER(hashes[i]));
        begins[hashes[i] % FILTER] = true;
    }
    for (size_t mu = 0; mu < P; mu++) {
        if (begins[seen[mu] % FILTER])
            g_hash_table_remove(fresh, GSIZE_TO_POINTER(seen[mu]));
    }
    for (size_t i = 0; i < count; i++)
        picked[i] = g_hash_table_remove(fresh, GSIZE_TO_POINTER(hashes[i])) ? i : SIZE_UNKNOWN;
    size_t found = 0;
    for (size_t i = 0, spare = count; i < count; i++) {
        for (; picked[i] == SIZE_UNKNOWN && spare < candidates; spare++) {
            if (g_hash_table_remove(fresh, GSIZE_TO_POINTER(hashes[spare])))
                picked[i] = spare;
        }
        if (picked[i] != SIZE_UNKNOWN)
            picked[found++] = picked[i];
    }
    return found;
}

/* The candidates are one fixed sequence, read further only when needed: random codewords until
 * there are as many as the code has, and then each codeword in turn. */
Patterns *probes_unseen(const Truth *truth, const Problem *problem, size_t P, RngKey key,
                        RngPurpose purpose, size_t count, GError **error)
{
    g_autofree size_t *seen = hash_words(problem->patterns, P, problem->model, error);
    g_autofree size_t *picked = g_new(size_t, count + 1);
    size_t code_size = (size_t)1 << MIN(truth_k(truth), 60);
    for (size_t drawn = MAX(count, 64); seen != NULL; drawn *= 4) {
        bool last = drawn >= code_size;
        size_t total = last ? drawn + code_size : drawn;
        g_autoptr(Patterns) words = truth_draw(truth, key, purpose, total, error);
        if (words == NULL)
            return NULL;
        if (last)
            enumerate(truth, words, drawn);
        g_autofree size_t *hashes = hash_words(words, total, problem->model, error);
        if (hashes == NULL)
            return NULL;
        size_t found = pick(hashes, total, seen, P, picked, count);
        if (found == count || last)
            return selection_of(words, picked, found, error);
    }
    return NULL;
}
