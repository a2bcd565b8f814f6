#include "core/problem.h"

#include "core/subsets.h"

double model_couplings(Model model)
{
    double count = 0;
    for (size_t weight = 1; weight <= model.m; weight++)
        count += model_couples(model, weight) ? subsets_estimate(model.n, weight) : 0;
    return count;
}

int64_t model_cut(Model model, size_t P)
{
    return model_strict(model) ? (int64_t)P : (int64_t)(P * model.a.num / model.a.den) + 1;
}

int64_t model_strength(Model model, size_t P, int64_t sum)
{
    if (ABS(sum) < model_cut(model, P))
        return 0;
    int64_t excess = model_strict(model) ? 1 : ABS(sum) * model.a.den - (int64_t)P * model.a.num;
    return sum < 0 ? -excess : excess;
}

int64_t model_unit(Model model, size_t P)
{
    return model_strict(model) ? 1 : (int64_t)P * (model.a.den - model.a.num);
}

Problem *problem_new(const Patterns *patterns, Model model, GError **error)
{
    g_assert(patterns->n == model.n);
    Patterns *columns = model.clamped
                            ? patterns_slice(patterns, 0, patterns->count, model.n + 1, error)
                            : patterns_ref(patterns);
    if (columns == NULL)
        return NULL;
    Problem *problem = g_new(Problem, 1);
    *problem = (Problem){model, columns};
    return problem;
}

void problem_free(Problem *problem)
{
    if (problem == NULL)
        return;
    patterns_unref(problem->patterns);
    g_free(problem);
}

bool problem_survives(const Problem *problem, Set set, size_t P)
{
    return model_strength(problem->model, P, patterns_sum(problem->patterns, set, P)) != 0;
}
