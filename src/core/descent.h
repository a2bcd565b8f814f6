/* Descent on the learned energy (Section 2), recorded so that stepping through it is an index. */
#pragma once

#include "core/landscape.h"

typedef enum {
    VERDICT_RETURNED, /* back at the probe, as it was before any damage */
    VERDICT_EXAMPLE,  /* fell into a training pattern, or its negative under the symmetry */
    VERDICT_SUM,      /* in the examples' affine span, while that is a small part of the code */
    VERDICT_MIXTURE,  /* the majority of three examples */
    VERDICT_CODEWORD, /* another word that satisfies the true code */
    VERDICT_STUCK,
    VERDICT_KINDS,
} Verdict;

/* One word for CSV: "returned", "example", "sum", "mixture", "codeword", "stuck". */
const char *verdict_name(Verdict verdict);

typedef struct {
    Bit bit; /* BIT_NONE at step 0 */
    unsigned sweep;
    long double energy;
    size_t from_probe;   /* n·f_flip, Eq. 24 */
    size_t from_example; /* n·f_new, Eq. 23 */
} DescentStep;

typedef struct {
    size_t n, P;
    uint8_t *probe, *start, *end; /* [n]; the start is the probe after deliberate damage */
    size_t flips;
    DescentStep *steps; /* [flips + 1] */
    Verdict verdict;
    size_t examples[3]; /* the nearest example to the end; for a mixture, all three */
    bool negated;       /* the nearest example is so only with every spin negated */
    size_t violated;    /* true checks that the end breaks, or SIZE_UNKNOWN */
} Descent;

typedef struct {
    const uint8_t *probe, *start;
    bool sequential; /* sweep bits 1..n instead of a fresh random order */
    RngKey key;
    uint64_t index;     /* tells apart the descents of one trial */
    const Sets *checks; /* true checks, used only for the verdict afterwards; or NULL */
} DescentPlan;

/* Moves the landscape's state. Fails if its job is cancelled. */
Descent *descent_run(Landscape *landscape, const DescentPlan *plan, GError **error);
void descent_free(Descent *descent);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Descent, descent_free)

/* Writes the state after `step` flips. */
void descent_state(const Descent *descent, size_t step, uint8_t *word);
