/* Local fields from the sets of one weight. The field on a bit is the sum, over the sets that hold
 * it, of their strength times the product of their spins. It costs one scan through that bit, for
 * up to 64 words at once; where it pays, the strengths are kept in a table, a byte or so each. */
#pragma once

#include "core/scan/grid.h"

enum { FIELDS_WORDS = 64 };

typedef struct Fields Fields;

/* Estimated seconds on one core. */
typedef struct {
    double setup;
    double first, again; /* a bit's field in one word: the first time, and after fields_keep */
    double extra_word;
    double aim;
} FieldsCost;

/* `first` is INFINITY if the weight is out of reach. */
FieldsCost fields_cost(const Problem *problem, size_t P, unsigned weight, const Job *job);

/* `problem` must outlive the result. */
Fields *fields_new(const Problem *problem, size_t P, unsigned weight, const Job *job,
                   GError **error);
void fields_free(Fields *fields);

/* From now on, keeps the strengths of each bit visited, if that is faster than finding them again.
 */
void fields_keep(Fields *fields);

/* Chooses words 64·group .. 64·group + 63 of `words`, which it borrows. */
void fields_aim(Fields *fields, const Patterns *words, size_t group);

/* How many threads may call fields_on at once, each with its own slot and bit. */
unsigned fields_slots(const Fields *fields);

/* Sets out[μ], in the units of model_strength, for each chosen word μ in the mask `wanted`. Uses
 * the slots from `slot` up, one for each of the job's threads. */
void fields_on(Fields *fields, Bit bit, uint64_t wanted, Wide *out, unsigned slot, const Job *job);
