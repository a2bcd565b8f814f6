#include "core/truth.h"

#include "core/echelon.h"
#include "core/examples.h"
#include "core/selection.h"
#include "core/span.h"
#include "core/sums.h"

struct Truth {
    size_t n, k;
    Patterns *basis;    /* NULL for random bits */
    uint64_t *witness;  /* [n]: 64 codewords, one of which refutes nearly any junk */
    const Sets *checks; /* NULL when derived */
    Span *span;         /* of the checks; NULL for random bits and when derived */
    const Truth *whole; /* when derived, the source of `columns` */
    Sets *columns;
};

static Truth *finish(Truth *truth, GError **error)
{
    g_autoptr(Patterns) drawn = truth_draw(truth, (RngKey){0, 0}, RNG_SEARCH, 64, error);
    if (drawn == NULL) {
        truth_free(truth);
        return NULL;
    }
    truth->witness = g_memdup2(drawn->data, truth->n * sizeof *drawn->data);
    return truth;
}

static bool basis_fits(size_t n, size_t k, const Job *job, GError **error)
{
    return job_continues(job, error) &&
           job_fits(job, (double)n * (double)k / 8, "a basis of the code", error);
}

Truth *truth_new(const Code *code, const Job *job, GError **error)
{
    g_autoptr(Truth) truth = g_new0(Truth, 1);
    truth->n = truth->k = code->n;
    truth->checks = code->checks;
    if (code->checks->starts[code->checks->count] > 0) {
        job_stage(job, "solving the code's checks");
        if ((truth->span = span_of(code->checks, code->n, job, error)) == NULL)
            return NULL;
        truth->k = code->n - span_rank(truth->span);
        if (!basis_fits(truth->n, truth->k, job, error) ||
            (truth->basis = span_kernel(truth->span, job, error)) == NULL)
            return NULL;
    }
    return finish(g_steal_pointer(&truth), error);
}

/* Marks in `chosen` a largest independent subset of the words. A word that alone holds some bit
 * is independent for free, which in a systematic basis leaves very few to eliminate. */
static bool choose_independent(const Patterns *words, uint64_t *chosen, GError **error)
{
    size_t left = words->count;
    for (size_t bit = 0; bit < words->n; bit++) {
        const uint64_t *column = patterns_column(words, bit);
        size_t ones = 0;
        for (size_t w = 0; w < words->words && ones < 2; w++)
            ones += bits_count(column[w]);
        if (ones == 1 && !bits_get(chosen, bits_first(column, words->words))) {
            bits_flip(chosen, bits_first(column, words->words));
            left--;
        }
    }
    g_autoptr(Echelon) rest = echelon_new(words->count, left, error);
    if (rest == NULL)
        return false;
    g_autofree uint64_t *vector = g_new(uint64_t, words->words + 1);
    for (size_t bit = 0; bit < words->n && rest->rank < left; bit++) {
        for (size_t w = 0; w < words->words; w++)
            vector[w] = patterns_column(words, bit)[w] & ~chosen[w];
        echelon_add(rest, vector, words->words);
    }
    bits_xor(chosen, rest->pivots, words->words);
    return true;
}

/* A basis of the span of `words`, taken from among them. */
static Patterns *basis_among(const Patterns *words, GError **error)
{
    g_autofree uint64_t *chosen = g_new0(uint64_t, words->words + 1);
    if (!choose_independent(words, chosen, error))
        return NULL;
    g_autofree size_t *kept = g_new(size_t, words->count + 1);
    size_t count = 0;
    for (size_t word = 0; word < words->count; word++) {
        if (bits_get(chosen, word))
            kept[count++] = word;
    }
    return selection_of(words, kept, count, error);
}

/* The unit words, a basis of random bits. */
static Patterns *unit_words(size_t n, GError **error)
{
    Patterns *units = patterns_new(n, n, error);
    for (size_t bit = 0; units != NULL && bit < n; bit++)
        bits_flip(patterns_column(units, bit), bit);
    return units;
}

static bool derive_basis(Truth *truth, const Job *job, GError **error)
{
    const Truth *whole = truth->whole;
    if (whole->basis == NULL) {
        g_autoptr(Span) span = span_of(truth->columns, whole->n, job, error);
        if (span == NULL || span_rank(span) == truth->n)
            return span != NULL; /* independent sums of random bits are random bits */
    }
    if (!basis_fits(truth->n, whole->k, job, error))
        return false;
    g_autoptr(Patterns) basis =
        whole->basis != NULL ? patterns_ref(whole->basis) : unit_words(whole->n, error);
    g_autoptr(Patterns) seen = basis == NULL ? NULL : patterns_derive(basis, truth->columns, error);
    if (seen == NULL || (truth->basis = basis_among(seen, error)) == NULL)
        return false;
    truth->k = truth->basis->count;
    return true;
}

Truth *truth_derive(const Truth *truth, const Sets *columns, const Job *job, GError **error)
{
    g_autoptr(Truth) derived = g_new0(Truth, 1);
    derived->n = derived->k = columns->count;
    derived->whole = truth;
    if ((derived->columns = sets_copy(columns, error)) == NULL ||
        !derive_basis(derived, job, error))
        return NULL;
    return finish(g_steal_pointer(&derived), error);
}

void truth_free(Truth *truth)
{
    if (truth == NULL)
        return;
    patterns_unref(truth->basis);
    g_free(truth->witness);
    span_free(truth->span);
    sets_free(truth->columns);
    g_free(truth);
}

size_t truth_k(const Truth *truth)
{
    return truth->k;
}

bool truth_holds(const Truth *truth, Set set)
{
    if (truth->basis == NULL)
        return set.weight == 0;
    uint64_t odd = 0;
    for (size_t i = 0; i < set.weight; i++)
        odd ^= truth->witness[set.bits[i]];
    for (size_t w = 0; odd == 0 && w < truth->basis->words; w++)
        odd = patterns_parities(truth->basis, set, w);
    return odd == 0;
}

bool truth_obeyed(const Truth *truth, const Patterns *patterns, bool *obeyed, const Job *job,
                  GError **error)
{
    *obeyed = true;
    if (truth->checks != NULL || truth->basis == NULL) {
        for (size_t i = 0; truth->checks != NULL && i < truth->checks->count && *obeyed; i++)
            *obeyed = patterns_lifetime(patterns, sets_at(truth->checks, i)) == patterns->count;
        return true;
    }
    g_autoptr(Patterns) differences = examples_differences(patterns, patterns->count, error);
    g_autofree bool *is_codeword = g_new(bool, patterns->count);
    if (differences == NULL || !sums_of(truth->basis, differences, is_codeword, job, error))
        return false;
    for (size_t mu = 0; mu < differences->count; mu++)
        *obeyed = *obeyed && is_codeword[mu];
    return true;
}

/* Each block of 64 words has a stream of its own. */
Patterns *truth_draw(const Truth *truth, RngKey key, RngPurpose purpose, size_t count,
                     GError **error)
{
    if (truth->whole != NULL) {
        g_autoptr(Patterns) whole = truth_draw(truth->whole, key, purpose, count, error);
        return whole == NULL ? NULL : patterns_derive(whole, truth->columns, error);
    }
    Patterns *words = patterns_new(truth->n, count, error);
    g_autofree uint64_t *lanes = g_new(uint64_t, truth->n);
    for (size_t w = 0; words != NULL && w < words->words; w++) {
        Rng rng = rng_stream(key, purpose, w);
        if (truth->span != NULL)
            span_draw(truth->span, &rng, lanes);
        for (size_t bit = 0; bit < truth->n; bit++) {
            uint64_t lane = truth->span != NULL ? lanes[bit] : rng_next(&rng);
            patterns_column(words, bit)[w] = lane & bits_mask(count, w);
        }
    }
    return words;
}

const Patterns *truth_basis(const Truth *truth)
{
    return truth->basis;
}
