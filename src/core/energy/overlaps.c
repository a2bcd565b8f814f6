/* The classical memory, a = 0. Eq. 5 is then Eq. 1, E = -Σ_μ (ξ^μ·σ)^m, and needs only the
 * Hamming distance d from the state to each pattern: its term is f(d) = (n - 2d)^m.
 *
 * A flip takes the state one step further from the patterns that agreed on that bit, and one step
 * closer to the others. Half of the energy gained is therefore
 *
 *     Σ_all away(d)  +  Σ_disagreeing (toward(d) - away(d)).
 *
 * The second sum runs in vectors on terms rounded to 25 bits; only when rounding leaves the sign
 * in doubt is it redone exactly. */
#include "core/energy/reach.h"
#include "core/landscape.h"

#include <math.h>
#include <string.h>

/* Seconds on one core with AVX-512, for each pattern. */
static const double PER_VISIT = 0.04e-9, PER_MOVE = 1e-9, PER_PLACED_BIT = 0.01e-9;

/* Bits times patterns that make a thread worth starting. */
static const double THREAD_WORK = 50000;

enum { CHUNK_WORDS = 32, BYTE_MAX = 255 };

/* Two terms of PULL_BITS and a sign, from each of PULL_RUN words, add up within 32 bits. */
enum { PULL_BITS = 25, PULL_RUN = 16 };

/* What depends on a distance alone. */
typedef struct {
    Wide term;         /* f(d) */
    Wide away, toward; /* (f(d+1) - f(d)) / 2 and (f(d-1) - f(d)) / 2 */
} Shell;

typedef struct {
    uint8_t *word;
    uint32_t *distances; /* [64·words] */
    int32_t *pulls;      /* [64·words]: (toward - away) >> shift; zero past P */
    unsigned shift;
    Wide drift; /* Σ away */
    Wide energy;
    uint32_t *census; /* [n + 1], zero between calls of settle */
    int32_t *pull_at; /* [n + 1] */
} State;

typedef struct {
    const Patterns *patterns;
    size_t P, words;
    size_t free_bits; /* all but the clamp */
    Shell *shells;    /* [n + 1] */
    State *states;    /* [state_count]; one a thread, and the first is the landscape's own */
    unsigned state_count;
} Overlaps;

/* Counts disagreements in bytes, eight patterns to a word, for up to BYTE_MAX bits at a time. */
CPU_INLINE void add_distances_body(const Overlaps *self, const uint8_t *word, size_t first_bit,
                                   size_t first_word, uint32_t *restrict distances)
{
    size_t words = MIN(CHUNK_WORDS, self->words - first_word);
    uint64_t counts[8][CHUNK_WORDS] = {{0}};
    for (size_t bit = first_bit; bit < MIN(first_bit + BYTE_MAX, self->patterns->n); bit++) {
        const uint64_t *column = patterns_column(self->patterns, bit) + first_word;
        uint64_t mine = -(uint64_t)word[bit];
        for (size_t w = 0; w < words; w++) {
            for (size_t k = 0; k < 8; k++)
                counts[k][w] += (column[w] ^ mine) >> k & UINT64_C(0x0101010101010101);
        }
    }
    for (size_t w = 0; w < words; w++) {
        for (size_t byte = 0; byte < 8; byte++) {
            for (size_t k = 0; k < 8; k++)
                distances[64 * (first_word + w) + 8 * byte + k] +=
                    (uint8_t)(counts[k][w] >> 8 * byte);
        }
    }
}
CPU_VARIANTS(add_distances,
             (const Overlaps *self, const uint8_t *word, size_t first_bit, size_t first_word,
              uint32_t *distances),
             (self, word, first_bit, first_word, distances))

/* Spelling out the masks lets every compiler vectorise a loop over the bits of a word. */
#define FOUR_MASKS(first) 1U << (first), 2U << (first), 4U << (first), 8U << (first)
static const uint32_t MASKS[32] = {FOUR_MASKS(0),  FOUR_MASKS(4),  FOUR_MASKS(8),  FOUR_MASKS(12),
                                   FOUR_MASKS(16), FOUR_MASKS(20), FOUR_MASKS(24), FOUR_MASKS(28)};

CPU_INLINE void sum_pulls_body(const Overlaps *self, const State *state, Bit bit, int64_t *sum)
{
    const uint64_t *column = patterns_column(self->patterns, bit);
    uint64_t mine = -(uint64_t)state->word[bit];
    const int32_t *pulls = state->pulls;
    int64_t total = 0;
    for (size_t start = 0; start < self->words; start += PULL_RUN) {
        int32_t lanes[32] = {0};
        for (size_t w = start, end = MIN(start + PULL_RUN, self->words); w < end;
             w++, pulls += 64) {
            uint32_t low = (uint32_t)(column[w] ^ mine);
            uint32_t high = (uint32_t)((column[w] ^ mine) >> 32);
            for (size_t i = 0; i < 32; i++) {
                int32_t first = pulls[i];
                int32_t second = pulls[32 + i];
                lanes[i] +=
                    ((low & MASKS[i]) != 0 ? first : 0) + ((high & MASKS[i]) != 0 ? second : 0);
            }
        }
        for (size_t i = 0; i < 32; i++)
            total += lanes[i];
    }
    *sum = total;
}
CPU_VARIANTS(sum_pulls, (const Overlaps *self, const State *state, Bit bit, int64_t *sum),
             (self, state, bit, sum))

CPU_INLINE void step_distances_body(const Overlaps *self, const State *state, Bit bit)
{
    uint32_t *restrict distances = state->distances;
    const uint64_t *column = patterns_column(self->patterns, bit);
    uint32_t mine = -(uint32_t)state->word[bit];
    for (size_t half = 0; half < 2 * self->words; half++) {
        uint32_t others = (uint32_t)(column[half / 2] >> half % 2 * 32) ^ mine;
        for (size_t i = 0; i < 32; i++)
            distances[32 * half + i] += (others & MASKS[i]) != 0 ? UINT32_MAX : 1;
    }
}
CPU_VARIANTS(step_distances, (const Overlaps *self, const State *state, Bit bit),
             (self, state, bit))

/* Works out all that follows from the distances, once for each distance that occurs. */
static void settle(const Overlaps *self, State *state)
{
    uint32_t *restrict census = state->census;
    const uint32_t *distances = state->distances;
    uint32_t nearest = UINT32_MAX;
    uint32_t furthest = 0;
    for (size_t mu = 0; mu < self->P; mu++) {
        census[distances[mu]]++;
        nearest = MIN(nearest, distances[mu]);
        furthest = MAX(furthest, distances[mu]);
    }
    Wide strongest = 0;
    state->drift = state->energy = 0;
    for (uint32_t d = nearest; d <= furthest; d++) {
        const Shell *shell = &self->shells[d];
        if (census[d] > 0) {
            state->drift += census[d] * shell->away;
            state->energy -= census[d] * shell->term;
            strongest |= ABS(shell->toward - shell->away);
        }
    }
    for (state->shift = 0; strongest >> state->shift >> PULL_BITS != 0;)
        state->shift++;
    for (uint32_t d = nearest; d <= furthest; d++) {
        if (census[d] > 0)
            state->pull_at[d] =
                (int32_t)((self->shells[d].toward - self->shells[d].away) >> state->shift);
        census[d] = 0;
    }
    for (size_t mu = 0; mu < self->P; mu++)
        state->pulls[mu] = state->pull_at[distances[mu]];
}

/* Starts afresh from state->word. */
static void locate(const Overlaps *self, State *state, const Job *job)
{
    memset(state->distances, 0, 64 * self->words * sizeof *state->distances);
    for (size_t bit = 0; bit < self->patterns->n && !job_cancelled(job); bit += BYTE_MAX) {
        for (size_t w = 0; w < self->words; w += CHUNK_WORDS)
            add_distances[job->path](self, state->word, bit, w, state->distances);
    }
    settle(self, state);
}

static int sign_of_gain(const Overlaps *self, const State *state, Bit bit, const Job *job)
{
    int64_t pull = 0;
    sum_pulls[job->path](self, state, bit, &pull);
    Wide gain = (state->drift >> state->shift) + pull;
    /* Each of at most P + 1 terms was rounded down, by less than one. */
    if (state->shift > 0 && gain <= 0 && gain >= -(Wide)self->P) {
        gain = 0;
        for (size_t mu = 0; mu < self->P; mu++) {
            const Shell *shell = &self->shells[state->distances[mu]];
            bool agrees = patterns_get(self->patterns, mu, bit) == state->word[bit];
            gain += agrees ? shell->away : shell->toward;
        }
    }
    return (gain > 0) - (gain < 0);
}

static double state_bytes(size_t n, size_t P)
{
    return 8 * (double)(P + 64) + 9 * (double)(n + 1);
}

static double shell_bytes(size_t n)
{
    return (double)(n + 1) * sizeof(Shell);
}

/* A descent makes about four sweeps and n/3 flips. A word tested for being a minimum lasts half a
 * sweep. */
static double cost(Learner *learner, size_t P, LandscapeUse use, const Job *job)
{
    const Problem *problem = learner_problem(learner);
    size_t bits = problem->patterns->n;
    if (problem->model.a.num != 0 || !reach_covers_all_tuples(problem, P) ||
        state_bytes(bits, P) + shell_bytes(bits) > (double)job->memory)
        return INFINITY;
    double n = (double)bits;
    double placing = PER_MOVE + n * PER_PLACED_BIT;
    double each = use == LANDSCAPE_FOR_DESCENT ? placing + n * (4 * PER_VISIT + PER_MOVE / 3)
                                               : 64 * (placing + n / 2 * PER_VISIT);
    return (double)(P + 256) * each;
}

static bool state_init(State *state, const Overlaps *self, GError **error)
{
    size_t n = self->patterns->n;
    *state = (State){.word = g_new0(uint8_t, n),
                     .census = g_new0(uint32_t, n + 1),
                     .pull_at = g_new(int32_t, n + 1)};
    state->distances = alloc_large(64 * self->words, sizeof *state->distances, error);
    return state->distances != NULL &&
           (state->pulls = alloc_large(64 * self->words, sizeof *state->pulls, error)) != NULL;
}

static void overlaps_free(void *data)
{
    Overlaps *self = data;
    for (unsigned i = 0; i < self->state_count; i++) {
        State *state = &self->states[i];
        g_free(state->word);
        g_free(state->distances);
        g_free(state->pulls);
        g_free(state->census);
        g_free(state->pull_at);
    }
    g_free(self->states);
    g_free(self->shells);
    g_free(self);
}

static Shell *make_shells(size_t n, unsigned m)
{
    Shell *shells = g_new0(Shell, n + 1);
    for (size_t d = 0; d <= n; d++) {
        shells[d].term = 1;
        for (unsigned i = 0; i < m; i++)
            shells[d].term *= (Wide)n - 2 * (Wide)d;
    }
    for (size_t d = 0; d < n; d++) {
        shells[d].away = (shells[d + 1].term - shells[d].term) / 2;
        shells[d + 1].toward = -shells[d].away;
    }
    return shells;
}

static void *build(Learner *learner, size_t P, const Job *job, GError **error)
{
    const Problem *problem = learner_problem(learner);
    size_t n = problem->patterns->n;
    if (!job_fits(job, state_bytes(n, P) + shell_bytes(n), "the table of overlaps", error))
        return NULL;
    double room = ((double)job->memory - shell_bytes(n)) / state_bytes(n, P);
    unsigned count = (unsigned)MAX(1, MIN(MIN(job->threads, room), (double)(n * P) / THREAD_WORK));
    Overlaps *self = g_new(Overlaps, 1);
    *self = (Overlaps){problem->patterns,
                       P,
                       bits_words(P),
                       problem->model.n,
                       make_shells(n, problem->model.m),
                       g_new0(State, count),
                       count};
    for (unsigned i = 0; self != NULL && i < count; i++) {
        if (!state_init(&self->states[i], self, error))
            g_clear_pointer(&self, overlaps_free);
    }
    return self;
}

static void place(void *data, const uint8_t *word, const Job *job)
{
    Overlaps *self = data;
    memcpy(self->states->word, word, self->patterns->n);
    locate(self, self->states, job);
}

static int gain_sign(void *data, Bit bit, const Job *job)
{
    const Overlaps *self = data;
    return sign_of_gain(self, self->states, bit, job);
}

static void flip(void *data, Bit bit, const Job *job)
{
    Overlaps *self = data;
    if (job_cancelled(job))
        return; /* the distances may be unfinished */
    step_distances[job->path](self, self->states, bit);
    self->states->word[bit] ^= 1;
    settle(self, self->states);
}

static Wide energy(void *data, const Job *job)
{
    (void)job;
    const Overlaps *self = data;
    return self->states->energy;
}

typedef struct {
    const Overlaps *self;
    const Patterns *words;
    bool *is_minimum;
} Trial;

static bool try_word(void *context, size_t index, const Job *worker)
{
    const Trial *trial = context;
    const Overlaps *self = trial->self;
    State *state = &self->states[worker->slot];
    patterns_read(trial->words, index, state->word);
    locate(self, state, worker);
    Bit bit = 0;
    while (bit < self->free_bits && !job_cancelled(worker) &&
           sign_of_gain(self, state, bit, worker) <= 0)
        bit++;
    trial->is_minimum[index] = bit == self->free_bits;
    return true;
}

static void minima(void *data, const Patterns *words, bool *is_minimum, const Job *job)
{
    const Overlaps *self = data;
    Job crew = *job;
    crew.threads = MIN(job->threads, self->state_count);
    job_for(&crew, words->count, try_word, &(Trial){self, words, is_minimum}, NULL);
}

const LandscapeKind landscape_overlaps = {
    "overlaps", cost, build, overlaps_free, place, gain_sign, flip, energy, minima,
};
