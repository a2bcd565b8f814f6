/* The span over GF(2) of sparse sets of n bits, grown one set at a time, and its kernel: the
 * words that satisfy them all. Serves k̂, sampling, scoring and latent discovery.
 * The const functions are safe to call from several threads. */
#pragma once

#include "core/job.h"
#include "core/patterns.h"
#include "core/rng.h"

typedef struct Span Span;

/* About how many bytes a span of n bits comes to hold. */
double span_bytes(size_t n);

Span *span_new(size_t n, GError **error);
void span_free(Span *span);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Span, span_free)

/* True if the rank grew. */
bool span_add(Span *span, Set set);

/* Adds them all in an order that keeps the work sparse, far faster than one by one. After a failure
 * the span is fit only to be freed. */
bool span_add_all(Span *span, const Sets *sets, const Job *job, GError **error);

/* The span of a code's checks, if it fits the budget. */
Span *span_of(const Sets *sets, size_t n, const Job *job, GError **error);

/* Makes span_contains and span_add cheap for sets that are in the span, at about the cost of
 * n/100 unsettled calls. Changes no result. */
void span_settle(Span *span);

bool span_contains(const Span *span, Set set);
size_t span_rank(const Span *span);

/* Draws 64 independent uniform words of the kernel; bit μ of lanes[i] is bit i of word μ. */
void span_draw(const Span *span, Rng *rng, uint64_t *lanes);

/* A basis of the kernel, as n - rank patterns. */
Patterns *span_kernel(const Span *span, const Job *job, GError **error);
