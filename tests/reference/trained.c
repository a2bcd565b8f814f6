#include "reference/trained.h"

#include "core/regular.h"
#include "reference/reference.h"

void trained_clear(Trained *run)
{
    scorer_free(run->scorer);
    learner_free(run->learner);
    problem_free(run->problem);
    patterns_unref(run->patterns);
    truth_free(run->hidden);
    truth_free(run->whole);
    code_free(run->code);
}

Trained trained_on(Code *code, Model model, size_t count, uint64_t seed, double noise, bool coset)
{
    Trained run = {.job = job_default(), .key = {seed, 1}, .code = code};
    run.truth = run.whole = truth_new(code, &run.job, NULL);
    if (model.n < code->n) {
        g_autoptr(Sets) columns = sets_new();
        for (Bit bit = 0; bit < model.n; bit++)
            sets_add(columns, (Set){&bit, 1}, NULL);
        run.truth = run.hidden = truth_derive(run.whole, columns, &run.job, NULL);
    }
    run.patterns = truth_draw(run.truth, run.key, RNG_SAMPLE, count, NULL);
    Rng rng = reference_rng(seed);
    for (size_t bit = 0; bit < model.n; bit++) {
        for (size_t mu = 0; mu < count; mu++) {
            if ((rng_unit(&rng) < noise) != (coset && bit % 3 == 0))
                bits_flip(patterns_column(run.patterns, bit), mu);
        }
    }
    run.problem = problem_new(run.patterns, model, NULL);
    run.learner = learner_new(run.problem, run.key);
    run.scorer = scorer_new(run.truth, run.learner);
    return run;
}

Code *trained_code(size_t n, unsigned weight, uint64_t seed)
{
    Job job = job_default();
    return regular_draw((Regular){3, weight, 4}, n, (RngKey){seed, 1}, &job, NULL);
}
