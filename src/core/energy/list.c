/* Eq. 5 as a plain sum over the survivors, for any a once they are few enough to list. */
#include "core/energy/couplings.h"
#include "core/landscape.h"
#include "core/learner/gather.h"

#include <math.h>
#include <string.h>

typedef struct {
    size_t n;
    Couplings *couplings;
    Sets *holders; /* [n], the couplings that hold each bit */
    Wide constant;
    int64_t *values; /* [couplings], φ_a(T_I)·σ_I */
    Wide *fields;    /* [n], the sum of M·value over each bit's couplings */
    Wide energy;
} List;

/* The empty set's term, or COUNT_UNKNOWN if it leaves too little room for the rest. */
static Count constant_term(Model model, size_t P)
{
    Count multiplicity = couplings_multiplicity(model, 0);
    Count unit = (Count)model_unit(model, P);
    return (double)multiplicity * (double)unit < 0x1p126 ? multiplicity * unit : COUNT_UNKNOWN;
}

static double list_cost(Learner *learner, size_t P, LandscapeUse use, const Job *job)
{
    Model model = learner_problem(learner)->model;
    double sets = 0;
    double finding = learner_list_cost(learner, P, &sets, job);
    if (sets > (double)gather_capacity(model, job) ||
        (use == LANDSCAPE_FOR_DESCENT && constant_term(model, P) == COUNT_UNKNOWN))
        return INFINITY;
    return finding + sets * model.m * (use == LANDSCAPE_FOR_MINIMA ? 1.5e-8 : 5e-8);
}

static void list_free(void *data)
{
    List *self = data;
    couplings_free(self->couplings);
    sets_free(self->holders);
    g_free(self->values);
    g_free(self->fields);
    g_free(self);
}

static void *list_build(Learner *learner, size_t P, const Job *job, GError **error)
{
    const Problem *problem = learner_problem(learner);
    Model model = problem->model;
    Sets *sets = learner_gather(learner, P, BIT_NONE, job, error);
    if (sets == NULL)
        return NULL;
    Count constant = constant_term(model, P);
    List *self = g_new(List, 1);
    *self = (List){.n = model.n,
                   .constant = constant == COUNT_UNKNOWN ? 0 : (Wide)constant,
                   .fields = g_new(Wide, model.n)};
    if ((self->couplings = couplings_new(problem, P, sets, job, error)) == NULL ||
        (self->holders = sets_transpose(sets, model.n, error)) == NULL ||
        (self->values = alloc_large(sets->count, sizeof *self->values, error)) == NULL) {
        list_free(self);
        return NULL;
    }
    return self;
}

/* Adds `change` to a coupling's value, and so to the energy and to its bits' fields. */
static void change_value(List *self, size_t index, Set set, int64_t change)
{
    Wide term = self->couplings->multiplicities[set.weight] * change;
    self->values[index] += change;
    self->energy -= term;
    for (size_t i = 0; i < set.weight; i++)
        self->fields[set.bits[i]] += term;
}

static void list_place(void *data, const uint8_t *word, const Job *job)
{
    List *self = data;
    const Sets *sets = self->couplings->sets;
    memset(self->fields, 0, self->n * sizeof *self->fields);
    memset(self->values, 0, sets->count * sizeof *self->values);
    self->energy = -self->constant;
    for (size_t index = 0; index < sets->count && !job_cancelled(job); index++) {
        Set set = sets_at(sets, index);
        int64_t odd = 0;
        for (size_t i = 0; i < set.weight; i++)
            odd ^= word[set.bits[i]];
        change_value(self, index, set, (1 - 2 * odd) * self->couplings->strengths[index]);
    }
}

static int list_gain_sign(void *data, Bit bit, G_GNUC_UNUSED const Job *job)
{
    const List *self = data;
    return (self->fields[bit] < 0) - (self->fields[bit] > 0);
}

static void list_flip(void *data, Bit bit, G_GNUC_UNUSED const Job *job)
{
    List *self = data;
    Set holders = sets_at(self->holders, bit);
    for (size_t i = 0; i < holders.weight; i++) {
        couplings_fetch(self->couplings, holders, i, self->values);
        size_t index = holders.bits[i];
        change_value(self, index, sets_at(self->couplings->sets, index), -2 * self->values[index]);
    }
}

static Wide list_energy(void *data, G_GNUC_UNUSED const Job *job)
{
    return ((const List *)data)->energy;
}

static void list_minima(void *data, const Patterns *words, bool *is_minimum, const Job *job)
{
    const List *self = data;
    for (size_t w = 0; w < words->words; w++) {
        uint64_t stable = bits_mask(words->count, w);
        for (size_t bit = 0; bit < self->n && stable != 0 && !job_cancelled(job); bit++) {
            stable ^= couplings_unstable(self->couplings, sets_at(self->holders, bit), words, w,
                                         stable, job);
        }
        for (size_t mu = 64 * w; mu < MIN(words->count, 64 * w + 64); mu++)
            is_minimum[mu] = bits_get(&stable, mu % 64);
    }
}

const LandscapeKind landscape_list = {
    .name = "list",
    .cost = list_cost,
    .build = list_build,
    .free = list_free,
    .place = list_place,
    .gain_sign = list_gain_sign,
    .flip = list_flip,
    .energy = list_energy,
    .minima = list_minima,
};
