/* What the parts of the matching finder share. A set of weight w survives d differences when two
 * halves of it, of ⌈w/2⌉ and ⌊w/2⌋ bits, have signatures that agree to depth d. */
#pragma once

#include "core/finder.h"
#include "core/matching/halves.h"

/* The search for one weight. */
typedef struct {
    const Patterns *signatures; /* the differences, for the columns in play */
    const uint64_t *target;     /* added to the low half's signature; or NULL */
    const Halves *high, *low;   /* the same object if the halves are interchangeable */
    unsigned bucket_bits;
    bool counting;
    SetsWanted sets;
    size_t sets_depth; /* sets that live this long are emitted */
    Sink sink;
    atomic_bool satisfied; /* no more sets are wanted */
} Match;

/* One thread's work on one bucket. High halves have the first places, and come first in any group
 * of items. */
typedef struct {
    Match *match;
    const Job *job;
    Gathered high, low;
    Item *items, *spare; /* [room] */
    size_t room;
    uint32_t *tallies; /* [bucket_tally_count(room)] */
    Count *parted;     /* [depth + 1]: pairs of halves that agree exactly this far */
} Bucket;

/* Items of a bucket whose signatures agree so far. */
typedef struct {
    Item *items;
    size_t count, highs;
} Group;

static inline bool match_two_sided(const Match *match)
{
    return match->high != match->low;
}

static inline bool match_emits(const Match *match)
{
    return !atomic_load_explicit(&match->satisfied, memory_order_relaxed);
}

/* collide.c */

size_t bucket_tally_count(size_t room);

/* Follows the gathered items until their signatures part, adding to `parted` and emitting sets. */
void bucket_collide(Bucket *bucket);

/* emit.c */

/* The depth to which two items' signatures agree, known to be at least `from`. */
size_t bucket_agreement(const Bucket *bucket, Item a, Item b, size_t from);

/* For items that agree to `from`: gives them new keys, which start where they first disagree or
 * else at `limit`, and returns that depth. */
size_t bucket_rekey(const Bucket *bucket, Item *items, size_t count, size_t from, size_t limit);

/* These emit the sets that the match wants, among items that agree to match->sets_depth. `a` is
 * placed before `b`, and `spare` has room for the group. */
void bucket_emit_pair(const Bucket *bucket, Item a, Item b);
void bucket_emit_group(const Bucket *bucket, Group group, Item *spare);
