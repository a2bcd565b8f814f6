/* Local fields from the sets of one weight, without listing them. The field on a bit is the sum,
 * over the sets that hold it, of their strength times the product of their spins, in the units of
 * model_strength. One scan of all the sets gives every field in one word; after that, a flip costs
 * only a scan of the sets through the flipped bit. */
#pragma once

#include "core/scan/grid.h"

enum { FIELDS_WORDS = 64 };

typedef struct Fields Fields;

/* Estimated seconds on one core. `place` is INFINITY if the weight is out of reach. */
typedef struct {
    double setup, place, flip;
    double probe; /* fields_probe, for a few dozen words */
} FieldsCost;

FieldsCost fields_cost(const Problem *problem, size_t P, unsigned weight, const Job *job);

/* `problem` must outlive the result. */
Fields *fields_new(const Problem *problem, size_t P, unsigned weight, const Job *job,
                   GError **error);
void fields_free(Fields *fields);

/* Writes out[n], the fields in the first word of `state`. */
void fields_place(Fields *fields, const Patterns *state, Wide *out, const Job *job);

/* Turns the fields of `state` into those that it will have once `bit` is flipped. */
void fields_flip(Fields *fields, const Patterns *state, Bit bit, Wide *values, const Job *job);

/* Chooses words 64·group .. 64·group + 63 of `words` for fields_probe, until another call here. */
void fields_aim(Fields *fields, const Patterns *words, size_t group, const Job *job);

/* Sets out[μ] to the field on `bit` in each chosen word μ of the mask `wanted`, and the rest of
 * out[FIELDS_WORDS] to zero. For the body of a job_for on at most fields_slots threads. */
void fields_probe(Fields *fields, Bit bit, uint64_t wanted, Wide *out, const Job *worker);
unsigned fields_slots(const Fields *fields);
