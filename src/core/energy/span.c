/* The energy at a→1 as Eq. 1 over the whole affine span of the examples:
 *
 *     E = -2^-r Σ_u F(u)^m,    F(u) = Σ_i τ_i (-1)^(u·s_i),
 *
 * where F(u) is the state's overlap with word u of the span. Its cost is 2^r at any order. */
#include "core/energy/classes.h"
#include "core/energy/powers.h"
#include "core/landscape.h"
#include "core/walsh.h"

#include <math.h>
#include <string.h>

enum {
    MAX_DEPTH = 26,
    BLOCK = 256,
    LIKELY_STABLE = 16, /* a word that keeps this many bits will have all of them asked about */
    PIECE = 1 << 20,    /* overlaps between two looks at the job */
    BYTES = sizeof(int32_t) + sizeof(Wide), /* for each word of the span */
    SHARED_SIZE = 1 << 16,                  /* from here on threads pay for their start */
};

typedef struct {
    Learner *learner;
    size_t P;
    Classes *classes;
    size_t size;       /* 2^r */
    int32_t *sums;     /* [classes->count], scratch */
    int32_t *overlaps; /* [size], F */
    Powers powers;
    Wide total; /* Σ F^m */
    /* Once enough bits have been asked about in one state, one transform answers for all: flipping
     * bit i makes the total (even + τ_i·odd[s_i]) / 2. */
    unsigned asked, patience;
    Bit latest;      /* the last bit asked about, */
    Wide after;      /* and the total once it is flipped */
    Wide even, *odd; /* [size] */
} SpanEnergy;

static double span_cost(Learner *learner, size_t P, LandscapeUse use, const Job *job)
{
    const Problem *problem = learner_problem(learner);
    double n = (double)problem->patterns->n;
    size_t depth = classes_depth(learner, P, job);
    if (depth > MAX_DEPTH || !classes_energy_fits(problem, P, depth))
        return INFINITY;
    double size = exp2((double)depth);
    if (!job_fits(job, size * BYTES, "", NULL))
        return INFINITY;
    bool narrow = powers_are_narrow(problem->patterns->n + 2, problem->model.m);
    if (use == LANDSCAPE_FOR_MINIMA)
        return 32 * (2e-9 * n + (narrow ? 0.7e-9 : 2e-9) * size);
    return n * (1e-7 + (narrow ? 0.4e-9 : 1.5e-9) * size);
}

static void span_energy_free(void *data)
{
    SpanEnergy *self = data;
    classes_free(self->classes);
    g_free(self->sums);
    g_free(self->overlaps);
    powers_clear(&self->powers);
    g_free(self->odd);
    g_free(self);
}

static void *span_build(Learner *learner, size_t P, const Job *job, GError **error)
{
    Classes *classes = classes_new(learner, P, job, error);
    if (classes == NULL)
        return NULL;
    SpanEnergy *self = g_new(SpanEnergy, 1);
    *self = (SpanEnergy){.learner = learner,
                         .P = P,
                         .classes = classes,
                         .size = (size_t)1 << classes->depth,
                         .sums = g_new(int32_t, classes->count),
                         .powers = powers_of(classes->n + 2, learner_problem(learner)->model.m)};
    if ((self->overlaps = alloc_large(self->size, sizeof(int32_t), error)) == NULL ||
        (self->odd = alloc_large(self->size, sizeof(Wide), error)) == NULL) {
        span_energy_free(self);
        return NULL;
    }
    /* That many single questions cost as much as the transform. */
    self->patience =
        (2 + (unsigned)classes->depth / 2) * (self->powers.narrow && self->size >= BLOCK ? 8 : 1);
    return self;
}

/* F(u) for `size` values of u from `first`, a multiple of that. The high bits of u only set signs,
 * so what is left is a short transform that stays in cache. */
CPU_INLINE void find_overlaps_body(SpanEnergy *self, size_t first, size_t size)
{
    int32_t *overlaps = self->overlaps + first;
    memset(overlaps, 0, size * sizeof *overlaps);
    for (size_t c = 0; c < self->classes->count; c++) {
        uint32_t signature = self->classes->keys[c];
        int32_t sign = 1 - 2 * (int32_t)(bits_count(signature & first) % 2);
        overlaps[signature & (size - 1)] += sign * self->sums[c];
    }
    walsh_transform(overlaps, size);
}
CPU_VARIANTS(find_overlaps, (SpanEnergy * self, size_t first, size_t size), (self, first, size))

static void span_place(void *data, const uint8_t *word, const Job *job)
{
    SpanEnergy *self = data;
    classes_place(self->classes, word, self->sums);
    size_t piece = MIN(self->size, (size_t)4 << g_bit_storage(MAX(self->classes->count, BLOCK)));
    Wide total = 0;
    for (size_t first = 0; first < self->size && !job_cancelled(job); first += piece) {
        find_overlaps[job->path](self, first, piece);
        total += powers_sum(&self->powers, self->overlaps, first, piece, (Ripple){0}, job->path);
    }
    self->total = total;
    self->asked = 0;
}

/* Flipping a bit adds -2τ·(-1)^(u·s) to each F(u). */
static Ripple ripple_of(const SpanEnergy *self, Bit bit)
{
    const Classes *classes = self->classes;
    return (Ripple){-2 * classes->spins[bit], classes->keys[classes->class_of[bit]]};
}

static Wide total_after(const SpanEnergy *self, Bit bit, const Job *job)
{
    size_t piece = MIN(PIECE, self->size);
    Wide total = 0;
    for (size_t first = 0; first < self->size && !job_cancelled(job); first += piece) {
        total += powers_sum(&self->powers, self->overlaps, first, piece, ripple_of(self, bit),
                            job->path);
    }
    return total;
}

/* The Walsh-Hadamard transform in 128 bits, depth first so that it stays in cache. */
static void transform_wide(Wide *values, size_t size, const Job *job)
{
    if (size > BLOCK) {
        transform_wide(values, size / 2, job);
        transform_wide(values + size / 2, size / 2, job);
    }
    for (size_t half = size > BLOCK ? size / 2 : 1; half < size && !job_cancelled(job); half *= 2) {
        for (size_t first = 0; first < size; first += 2 * half) {
            for (size_t u = first; u < first + half; u++) {
                Wide other = values[u + half];
                values[u + half] = values[u] - other;
                values[u] += other;
            }
        }
    }
}

static void answer_all(SpanEnergy *self, const Job *job)
{
    const Wide *power = self->powers.table;
    Wide even = 0;
    for (size_t u = 0; u < self->size && (u % BLOCK != 0 || !job_cancelled(job)); u++) {
        even += power[self->overlaps[u] - 2] + power[self->overlaps[u] + 2];
        self->odd[u] = power[self->overlaps[u] - 2] - power[self->overlaps[u] + 2];
    }
    self->even = even;
    transform_wide(self->odd, self->size, job);
}

static int span_gain_sign(void *data, Bit bit, const Job *job)
{
    SpanEnergy *self = data;
    const Classes *classes = self->classes;
    if (job_cancelled(job))
        return 0;
    if (self->asked == self->patience)
        answer_all(self, job);
    self->latest = bit;
    if (self->asked++ < self->patience) {
        self->after = total_after(self, bit, job);
    } else {
        Wide odd = self->odd[classes->keys[classes->class_of[bit]]];
        self->after = (self->even + classes->spins[bit] * odd) / 2;
    }
    return (self->after > self->total) - (self->after < self->total);
}

static void span_flip(void *data, Bit bit, const Job *job)
{
    SpanEnergy *self = data;
    self->total =
        self->asked > 0 && bit == self->latest ? self->after : total_after(self, bit, job);
    ripple_apply(ripple_of(self, bit), self->overlaps, 0, self->size, job->path);
    self->classes->spins[bit] = (int8_t)-self->classes->spins[bit];
    self->asked = 0;
}

static Wide span_energy(void *data, G_GNUC_UNUSED const Job *job)
{
    const SpanEnergy *self = data;
    return -self->total / (Wide)self->size * self->classes->unit;
}

/* Words are shared among threads, each with a state of its own. */
typedef struct {
    SpanEnergy **states; /* by slot */
    const Patterns *words;
    bool *is_minimum;
} Minima;

static bool test_word(void *context, size_t mu, const Job *worker)
{
    const Minima *minima = context;
    SpanEnergy *self = minima->states[worker->slot];
    g_autofree uint8_t *word = g_new(uint8_t, minima->words->n);
    patterns_read(minima->words, mu, word);
    span_place(self, word, worker);
    Bit bit = 0;
    size_t n = learner_problem(self->learner)->model.n;
    for (; bit < n && span_gain_sign(self, bit, worker) <= 0; bit++) {
        if (bit == LIKELY_STABLE)
            self->asked = MAX(self->asked, self->patience);
    }
    minima->is_minimum[mu] = bit == n;
    return true;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): written through `minima` */
static void span_minima(void *data, const Patterns *words, bool *is_minimum, const Job *job)
{
    SpanEnergy *self = data;
    size_t wanted =
        self->size < SHARED_SIZE ? 1 : MIN(job->threads, job->memory / self->size / BYTES);
    g_autofree SpanEnergy **states = g_new(SpanEnergy *, job->threads);
    Job shared = *job;
    states[0] = self;
    for (shared.threads = 1; shared.threads < MIN(wanted, words->count); shared.threads++) {
        if ((states[shared.threads] = span_build(self->learner, self->P, job, NULL)) == NULL)
            break;
    }
    job_for(&shared, words->count, test_word, &(Minima){states, words, is_minimum}, NULL);
    while (--shared.threads > 0)
        span_energy_free(states[shared.threads]);
}

const LandscapeKind landscape_span = {
    .name = "span",
    .cost = span_cost,
    .build = span_build,
    .free = span_energy_free,
    .place = span_place,
    .gain_sign = span_gain_sign,
    .flip = span_flip,
    .energy = span_energy,
    .minima = span_minima,
};
