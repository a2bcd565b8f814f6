/* All that the learner is given: patterns, an order and a threshold. It holds no code and no
 * hidden bit.
 *
 * A coupling is a non-empty set of m, m-2, ... bits. `--weights all` is the same model with one
 * more spin, clamped to +1: a zero column after the last bit. Finders and landscapes work on all
 * patterns->n columns alike; sets that leave the learner never hold the clamp. */
#pragma once

#include "core/patterns.h"

/* The threshold a = num/den in lowest terms; 1/1 is the limit a→1. den is at most 10^6. */
typedef struct {
    uint32_t num, den;
} Fraction;

static inline double fraction_value(Fraction fraction)
{
    return (double)fraction.num / (double)fraction.den;
}

/* Which memory is being trained. */
typedef struct {
    size_t n; /* bits, without the clamp */
    unsigned m;
    Fraction a;
    bool clamped; /* --weights all */
} Model;

static inline bool model_strict(Model model)
{
    return model.a.num == model.a.den;
}

/* Whether negating every spin leaves the energy as it is. */
static inline bool model_symmetric(Model model)
{
    return model.m % 2 == 0 && !model.clamped;
}

/* Whether a set of this many bits, the clamp not among them, is a coupling. */
static inline bool model_couples(Model model, size_t weight)
{
    return weight >= 1 && weight <= model.m && (model.clamped || (model.m - weight) % 2 == 0);
}

static inline Set model_without_clamp(Model model, Set set)
{
    set.weight -= set.weight > 0 && set.bits[set.weight - 1] == model.n;
    return set;
}

/* How many couplings there are, in floating point. */
double model_couplings(Model model);

/* The least |P·T| that survives: |T| > a, or |T| = 1 at a→1. */
int64_t model_cut(Model model, size_t P);

/* Whether only |T| = 1 survives at P. At a→1 that is always so; below, for the first few P. */
static inline bool model_strict_at(Model model, size_t P)
{
    return model_cut(model, P) + 2 > (int64_t)P;
}

/* The strength φ_a(T) of Eq. 4 is model_strength(sum = P·T) / model_unit, both integers. */
int64_t model_strength(Model model, size_t P, int64_t sum);
int64_t model_unit(Model model, size_t P);

typedef struct {
    Model model;
    Patterns *patterns; /* model.n + model.clamped columns */
} Problem;

/* `patterns` has model.n columns. Shares or copies them; the result never changes. */
Problem *problem_new(const Patterns *patterns, Model model, GError **error);
void problem_free(Problem *problem);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Problem, problem_free)

/* Whether |T| of the set passes the threshold after P patterns. */
bool problem_survives(const Problem *problem, Set set, size_t P);
