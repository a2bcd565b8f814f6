/* All the subsets of one size, produced a bucket at a time without ever being stored together. A
 * bucket is the subsets whose signatures begin alike.
 *
 * A subset is a head followed by a tail. Tails are grouped by how their signatures begin, so each
 * head finds in one group all the tails that bring it into a given bucket. */
#pragma once

#include "core/job.h"
#include "core/patterns.h"

/* A subset in a bucket: its place there, above 32 bits of its signature. */
typedef uint64_t Item;
enum { ITEM_KEY_BITS = 32 };

static inline uint32_t item_place(Item item)
{
    return (uint32_t)(item >> ITEM_KEY_BITS);
}

typedef struct Halves Halves;

/* The subsets of `size` columns, in 2^bucket_bits buckets, with `offset` added to the first word
 * of every signature. */
Halves *halves_new(const Patterns *signatures, unsigned size, uint64_t offset, unsigned bucket_bits,
                   const Job *job, GError **error);
void halves_free(Halves *halves);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Halves, halves_free)

/* For n columns: how many heads and tails there are. Each bucket costs a visit to every head. */
double halves_heads(size_t n, unsigned size);
double halves_tails(size_t n, unsigned size);

/* One bucket of one Halves. */
typedef struct {
    const Halves *halves;
    size_t bucket;
    size_t first, end; /* the places of its items, whose lowest bits ascend with their place */
    uint32_t *starts;  /* [heads], the place of each head's first item */
    uint32_t *owners;  /* [room], the head at each place */
} Gathered;

/* Writes the bucket's items from items[first] on, and fills in the rest of `gathered`. Their keys
 * continue the signature after the bucket's bits. `end` is SIZE_UNKNOWN if `room` is too little. */
void halves_gather(Gathered *gathered, Item *items, size_t room, CpuPath path);

/* The subset at a place, written to `bits`. */
Set halves_subset(const Gathered *gathered, uint32_t place, Bit *bits);

/* Its lowest bit, which is quicker to find. It is not empty. */
Bit halves_lowest(const Gathered *gathered, uint32_t place);
