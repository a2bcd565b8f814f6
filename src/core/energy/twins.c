/* The energy at a→1 when many bits are equal or constant in the examples. Billions of sets may then
 * survive at every P, but few sets of classes do, and those are listed.
 *
 * With the classes that a tuple holds an odd number of times called S, Eq. 5 becomes
 *
 *     E = -m!·[x^m] A(x)·B(x),    A = Π_c cosh(f_c·x),    B = Σ_S Π_(c in S) tanh(f_c·x),
 *
 * where S runs over the empty set and the surviving sets of classes. */
#include "core/energy/classes.h"
#include "core/landscape.h"
#include "core/learner/gather.h"
#include "core/subsets.h"
#include "core/theory.h"

#include <math.h>

/* Σ terms[j]·x^j / j!, up to the order m. The terms are integers, and may wrap around: only sums
 * and products are taken, so an energy that fits comes out right. */
typedef struct {
    Count terms[MAX_ORDER + 1];
} Series;

typedef struct {
    Classes *classes;
    unsigned m;
    Sets *sets;    /* of classes, each in no order */
    Sets *holders; /* [classes], the sets that hold each */
    int32_t *sums; /* [classes], f */
    Count choose[MAX_ORDER + 1][MAX_ORDER + 1];
    Count orders[MAX_ORDER + 1]; /* j! */
    Series cosh, sech, tanh;
    Series a, b;
} Twins;

static Count product_term(const Twins *self, const Series *left, const Series *right, unsigned j)
{
    Count term = 0;
    for (unsigned i = 0; i <= j; i++)
        term += self->choose[j][i] * left->terms[i] * right->terms[j - i];
    return term;
}

/* Multiplies `series` by function(f·x). */
static void multiply(const Twins *self, Series *series, const Series *function, Wide f)
{
    Series factor;
    Count power = 1;
    for (unsigned j = 0; j <= self->m; j++, power *= (Count)f)
        factor.terms[j] = function->terms[j] * power;
    for (unsigned j = self->m + 1; j-- > 0;)
        series->terms[j] = product_term(self, series, &factor, j);
}

/* Adds to `sum` the product of tanh(f_c·x) over the set's classes other than `except`. For a set of
 * m classes, the usual case, only the lowest term can matter. */
static void add_product(const Twins *self, Series *sum, Set set, Bit except)
{
    if (set.weight == self->m) {
        unsigned j = self->m - (except != BIT_NONE);
        Count term = self->orders[j];
        for (size_t i = 0; i < set.weight; i++) {
            Wide f = set.bits[i] == except ? 1 : self->sums[set.bits[i]];
            term *= (Count)f;
        }
        sum->terms[j] += term;
        return;
    }
    Series product = {{1}};
    for (size_t i = 0; i < set.weight; i++) {
        if (set.bits[i] != except)
            multiply(self, &product, &self->tanh, self->sums[set.bits[i]]);
    }
    for (unsigned j = 0; j <= self->m; j++)
        sum->terms[j] += product.terms[j];
}

/* One bit of each class, ascending. */
static Bit *list_members(const Classes *classes)
{
    Bit *members = g_new0(Bit, classes->count);
    for (Bit bit = 0, count = 0; bit < classes->n; bit++) {
        if (classes->member[classes->class_of[bit]] == bit)
            members[count++] = bit;
    }
    return members;
}

static double twins_cost(Learner *learner, size_t P, LandscapeUse use, const Job *job)
{
    const Problem *whole = learner_problem(learner);
    if (classes_depth(learner, P, job) == SIZE_UNKNOWN || !classes_energy_fits(whole, P, 0))
        return INFINITY;
    g_autoptr(Classes) classes = classes_new(learner, P, job, NULL);
    if (classes == NULL || classes->twins == 0)
        return INFINITY;
    size_t time = classes->depth + 1;
    unsigned m = whole->model.m;
    double sets = theory_junk((Model){classes->count, m, {1, 1}, false}, time);
    if (sets > (double)gather_capacity(whole->model, job))
        return INFINITY;
    g_autofree Bit *members = list_members(classes);
    double passes =
        use == LANDSCAPE_FOR_MINIMA ? 64 : 8.0 * m * (double)classes->n / (double)classes->count;
    double sweeps = use == LANDSCAPE_FOR_MINIMA ? 32 : 8;
    return learner_among_cost(learner, P, (Set){members, classes->count}, job) +
           passes * sets * 2e-9 * m + sweeps * (double)classes->n * 6e-9 * m * m;
}

static void twins_free(void *data)
{
    Twins *self = data;
    classes_free(self->classes);
    sets_free(self->sets);
    sets_free(self->holders);
    g_free(self->sums);
    g_free(self);
}

static bool list_sets(Twins *self, Learner *learner, size_t P, const Job *job, GError **error)
{
    g_autofree Bit *members = list_members(self->classes);
    Sets *sets = learner_among(learner, P, (Set){members, self->classes->count}, job, error);
    if ((self->sets = sets) == NULL)
        return false;
    for (size_t i = 0; i < sets->starts[sets->count]; i++)
        sets->bits[i] = self->classes->class_of[members[sets->bits[i]]];
    return (self->holders = sets_transpose(self->sets, self->classes->count, error)) != NULL;
}

/* sech·cosh = 1 and tanh = sech·sinh give one term after another. */
static void expand_functions(Twins *self)
{
    Series sinh = {{0}};
    for (unsigned j = 0; j <= self->m; j++) {
        for (unsigned i = 0; i <= j; i++)
            self->choose[j][i] = subsets_count(j, i);
        self->orders[j] = j == 0 ? 1 : j * self->orders[j - 1];
        (j % 2 ? &sinh : &self->cosh)->terms[j] = 1;
        self->sech.terms[j] = (j == 0) - product_term(self, &self->sech, &self->cosh, j);
        self->tanh.terms[j] = product_term(self, &self->sech, &sinh, j);
    }
}

static void *twins_build(Learner *learner, size_t P, const Job *job, GError **error)
{
    Twins *self = g_new0(Twins, 1);
    self->m = learner_problem(learner)->model.m;
    self->classes = classes_new(learner, P, job, error);
    if (self->classes == NULL || !list_sets(self, learner, P, job, error)) {
        twins_free(self);
        return NULL;
    }
    self->sums = g_new(int32_t, self->classes->count);
    expand_functions(self);
    return self;
}

static void twins_place(void *data, const uint8_t *word, const Job *job)
{
    Twins *self = data;
    classes_place(self->classes, word, self->sums);
    self->a = self->b = (Series){{1}};
    size_t units = 0; /* classes with f = ±1, whose factors are taken all at once */
    for (size_t c = 0; c < self->classes->count; c++)
        units += ABS(self->sums[c]) == 1;
    for (unsigned j = 2; j <= self->m; j += 2)
        self->a.terms[j] = subsets_multiplicity(units, j, 0);
    for (size_t c = 0; c < self->classes->count; c++) {
        if (ABS(self->sums[c]) > 1)
            multiply(self, &self->a, &self->cosh, self->sums[c]);
    }
    for (size_t i = 0; i < self->sets->count && !job_cancelled(job); i++)
        add_product(self, &self->b, sets_at(self->sets, i), BIT_NONE);
}

/* Turns A and B into what they are once the bit is flipped. */
static void apply_flip(const Twins *self, Bit bit, Series *a, Series *b)
{
    Bit k = self->classes->class_of[bit];
    int32_t before = self->sums[k];
    int32_t after = before - 2 * self->classes->spins[bit];
    if (after != -before) {
        multiply(self, a, &self->sech, before);
        multiply(self, a, &self->cosh, after);
    }
    Set holders = sets_at(self->holders, k);
    if (holders.weight == 0)
        return;
    Series lost = {{0}};
    for (size_t i = 0; i < holders.weight; i++)
        add_product(self, &lost, sets_at(self->sets, holders.bits[i]), k);
    Series gained = lost;
    multiply(self, &lost, &self->tanh, before);
    multiply(self, &gained, &self->tanh, after);
    for (unsigned j = 0; j <= self->m; j++)
        b->terms[j] += gained.terms[j] - lost.terms[j];
}

static int twins_gain_sign(void *data, Bit bit, G_GNUC_UNUSED const Job *job)
{
    const Twins *self = data;
    Bit k = self->classes->class_of[bit];
    if (self->sums[k] == self->classes->spins[bit] && sets_at(self->holders, k).weight == 0)
        return 0; /* f only changes its sign, which A does not see */
    Series a = self->a;
    Series b = self->b;
    apply_flip(self, bit, &a, &b);
    Wide gain = (Wide)(product_term(self, &a, &b, self->m) -
                       product_term(self, &self->a, &self->b, self->m));
    return (gain > 0) - (gain < 0);
}

static void twins_flip(void *data, Bit bit, G_GNUC_UNUSED const Job *job)
{
    Twins *self = data;
    Classes *classes = self->classes;
    apply_flip(self, bit, &self->a, &self->b);
    classes->spins[bit] = (int8_t)-classes->spins[bit];
    self->sums[classes->class_of[bit]] += 2 * classes->spins[bit];
}

static Wide twins_energy(void *data, G_GNUC_UNUSED const Job *job)
{
    const Twins *self = data;
    return -(Wide)product_term(self, &self->a, &self->b, self->m) * self->classes->unit;
}

const LandscapeKind landscape_twins = {
    .name = "twins",
    .cost = twins_cost,
    .build = twins_build,
    .free = twins_free,
    .place = twins_place,
    .gain_sign = twins_gain_sign,
    .flip = twins_flip,
    .energy = twins_energy,
};
