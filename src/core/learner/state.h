/* The learner's memory, shared by its parts. */
#pragma once

#include "core/learner.h"
#include "core/learner/survey.h"

typedef struct {
    size_t k_hat; /* or SIZE_UNKNOWN */
    bool exact;
} Dimension;

struct Learner {
    const Problem *problem;
    RngKey key;

    /* These are NULL until first needed. */
    Examples *examples;
    Survey *survey, *around; /* all the survivors; those through the latest bit asked about */
    Survey *among;           /* those among the latest columns asked about */
    Bit *among_columns;
    Dimension *dimensions; /* [examples->rank + 1] */

    /* Past the strict times. */
    GHashTable *learned; /* P to Learned */
    Sets *sparse;        /* every set that survives at any of the sparse times, or NULL */
    GArray *sparse_times;
};

/* Strict times take the fast route of a→1, whatever a is. */
static inline bool learner_is_strict(const Learner *learner, size_t P)
{
    return model_strict_at(learner->problem->model, P);
}

/* For estimates, which do not wait for the examples to be sifted: until then every pattern is
 * taken to be independent, and the survey is a blank one up to P, which `sketch` receives. */
size_t learner_depth(const Learner *learner, size_t P);
const Survey *learner_survey(const Learner *learner, size_t P, Survey **sketch);

/* The greatest rank that the survivors at P can have. The examples are known. */
size_t learner_ceiling(const Learner *learner, size_t P);

/* strict.c and threshold.c: learner_cost, and the counts and k̂ of learner_curve, for each kind of
 * time. A curve leaves alone what is out of reach. */
double strict_cost(const Learner *learner, const size_t *times, size_t count, const Job *job);
bool strict_curve(Learner *learner, const size_t *times, size_t count, Learned *out, const Job *job,
                  GError **error);
double threshold_cost(const Learner *learner, const size_t *times, size_t count, const Job *job);
bool threshold_curve(Learner *learner, const size_t *times, size_t count, Learned *out,
                     const Job *job, GError **error);

/* The survivors at P, as gather_list gives them; and learner_list_cost. */
double threshold_list_cost(const Learner *learner, size_t P, double *sets, const Job *job);
bool threshold_list(Learner *learner, size_t P, size_t most, Listing *listing, const Job *job,
                    GError **error);

/* dimension.c: finds k̂ at these ascending depths, once they are surveyed, by searches that each
 * cost at most `seconds`. */
bool dimension_find(Learner *learner, const size_t *depths, size_t count, double seconds,
                    const Job *job, GError **error);
