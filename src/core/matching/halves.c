#include "core/matching/halves.h"

#include "core/subsets.h"

/* Tails are copied this many at a time, wanted or not, which spares a branch on each. */
enum { LANES = 16 };

/* The tails of a head are fetched into cache this many heads early. */
enum { AHEAD = 12 };

/* All the subsets of one size, in lexicographic order. */
typedef struct {
    unsigned size;
    size_t count;
    Bit *bits;        /* [count][size] */
    uint64_t *begins; /* [count], the first word of each signature */
} Parts;

struct Halves {
    Parts heads, tails;
    unsigned bucket_bits;
    int32_t *first_tail; /* [heads.count], the first tail that begins past the head's last bit */
    uint32_t *groups;    /* [2^bucket_bits + 1], offsets into the next two */
    int32_t *members;    /* tails; in each group, those that can follow a head come first */
    uint32_t *keys;
};

double halves_heads(size_t n, unsigned size)
{
    return subsets_estimate(n, size / 2);
}

double halves_tails(size_t n, unsigned size)
{
    return subsets_estimate(n, size - size / 2);
}

static bool list_parts(Parts *parts, const Patterns *signatures, unsigned size, uint64_t offset,
                       const Job *job, GError **error)
{
    size_t count = (size_t)subsets_count(signatures->n, size);
    *parts = (Parts){size, count, alloc_large(count * size, sizeof(Bit), error), NULL};
    if (parts->bits == NULL ||
        (parts->begins = alloc_large(count, sizeof *parts->begins, error)) == NULL)
        return false;
    Bit bits[MAX_ORDER];
    subsets_first(bits, size);
    for (size_t i = 0; i < count && !job_cancelled(job);
         i++, subsets_next(bits, size, signatures->n)) {
        for (size_t j = 0; j < size; j++)
            parts->bits[i * size + j] = bits[j];
        parts->begins[i] = offset ^ patterns_parities(signatures, (Set){bits, size}, 0);
    }
    return job_continues(job, error);
}

static void find_first_tails(Halves *halves, size_t n)
{
    const Parts *heads = &halves->heads;
    const Parts *tails = &halves->tails;
    if (heads->size == 0)
        return;
    g_autofree int32_t *up_to = g_new0(int32_t, n);
    for (size_t t = 0; t < tails->count; t++)
        up_to[tails->bits[t * tails->size]]++;
    for (size_t bit = 1; bit < n; bit++)
        up_to[bit] += up_to[bit - 1];
    for (size_t h = 0; h < heads->count; h++)
        halves->first_tail[h] = up_to[heads->bits[(h + 1) * heads->size - 1]];
}

static void group_tails(Halves *halves)
{
    const Parts *tails = &halves->tails;
    uint64_t mask = bits_mask(halves->bucket_bits, 0);
    for (size_t t = 0; t < tails->count; t++)
        halves->groups[tails->begins[t] & mask]++;
    for (size_t g = 0; g <= mask; g++)
        halves->groups[g + 1] += halves->groups[g];
    for (size_t i = 0; i < tails->count; i++) {
        size_t t = halves->heads.size > 0 ? i : tails->count - 1 - i; /* groups fill backward */
        size_t at = --halves->groups[tails->begins[t] & mask];
        halves->members[at] = (int32_t)t;
        halves->keys[at] = (uint32_t)(tails->begins[t] >> halves->bucket_bits);
    }
}

Halves *halves_new(const Patterns *signatures, unsigned size, uint64_t offset, unsigned bucket_bits,
                   const Job *job, GError **error)
{
    g_autoptr(Halves) halves = g_new0(Halves, 1);
    halves->bucket_bits = bucket_bits;
    if (!list_parts(&halves->heads, signatures, size / 2, offset, job, error) ||
        !list_parts(&halves->tails, signatures, size - size / 2, 0, job, error))
        return NULL;
    size_t padded = halves->tails.count + LANES;
    size_t buckets = (size_t)1 << bucket_bits;
    if ((halves->first_tail = alloc_large(halves->heads.count, sizeof(int32_t), error)) == NULL ||
        (halves->groups = alloc_large(buckets + 1, sizeof(uint32_t), error)) == NULL ||
        (halves->members = alloc_large(padded, sizeof(int32_t), error)) == NULL ||
        (halves->keys = alloc_large(padded, sizeof(uint32_t), error)) == NULL)
        return NULL;
    find_first_tails(halves, signatures->n);
    group_tails(halves);
    return g_steal_pointer(&halves);
}

void halves_free(Halves *halves)
{
    if (halves == NULL)
        return;
    g_free(halves->heads.bits);
    g_free(halves->heads.begins);
    g_free(halves->tails.bits);
    g_free(halves->tails.begins);
    g_free(halves->first_tail);
    g_free(halves->groups);
    g_free(halves->members);
    g_free(halves->keys);
    g_free(halves);
}

/* Copies LANES tails onto a head, and returns how many of them belong there. */
CPU_INLINE int32_t copy_tails(Item *restrict items, Item head, const uint32_t *restrict keys,
                              const int32_t *restrict members, int32_t left, int32_t first_tail)
{
    int32_t taken = 0;
#pragma GCC unroll 1
    for (int32_t i = 0; i < LANES; i++)
        taken += (i < left) & (members[i] >= first_tail);
#pragma GCC unroll 1
    for (uint64_t i = 0; i < LANES; i++)
        items[i] = (head ^ keys[i]) + (i << ITEM_KEY_BITS);
    return taken;
}

CPU_INLINE void gather_body(Gathered *gathered, Item *items, size_t room)
{
    const Halves halves = *gathered->halves;
    uint64_t mask = bits_mask(halves.bucket_bits, 0);
    size_t bucket = gathered->bucket;
    uint32_t *starts = gathered->starts;
    uint32_t *owners = gathered->owners;
    size_t place = gathered->first;
    gathered->end = SIZE_UNKNOWN;
    for (size_t h = 0; h < halves.heads.count; h++) {
        size_t group = (halves.heads.begins[h] ^ bucket) & mask;
        uint32_t key = (uint32_t)(halves.heads.begins[h] >> halves.bucket_bits);
        size_t at = halves.groups[group];
        size_t end = halves.groups[group + 1];
        size_t soon = (halves.heads.begins[MIN(h + AHEAD, halves.heads.count - 1)] ^ bucket) & mask;
        __builtin_prefetch(halves.keys + halves.groups[soon]);
        __builtin_prefetch(halves.members + halves.groups[soon]);
        starts[h] = (uint32_t)place;
        for (int32_t taken = LANES; taken == LANES; at += LANES) {
            if (place + LANES > room)
                return;
            taken = copy_tails(items + place, place << ITEM_KEY_BITS | key, halves.keys + at,
                               halves.members + at, (int32_t)(end - at), halves.first_tail[h]);
            for (size_t i = 0; i < LANES; i++)
                owners[place + i] = (uint32_t)h;
            place += (uint32_t)taken;
        }
    }
    gathered->end = place;
}
CPU_VARIANTS(gather, (Gathered * gathered, Item *items, size_t room), (gathered, items, room))

void halves_gather(Gathered *gathered, Item *items, size_t room, CpuPath path)
{
    gather[path](gathered, items, room);
}

Set halves_subset(const Gathered *gathered, uint32_t place, Bit *bits)
{
    const Halves *halves = gathered->halves;
    const Parts *heads = &halves->heads;
    const Parts *tails = &halves->tails;
    size_t h = gathered->owners[place];
    size_t group = (heads->begins[h] ^ gathered->bucket) & bits_mask(halves->bucket_bits, 0);
    size_t t = (size_t)halves->members[halves->groups[group] + place - gathered->starts[h]];
    const Bit *head = heads->bits + h * heads->size;
    const Bit *tail = tails->bits + t * tails->size;
    for (unsigned i = 0; i < heads->size + tails->size; i++)
        bits[i] = i < heads->size ? head[i] : tail[i - heads->size];
    return (Set){bits, heads->size + tails->size};
}

Bit halves_lowest(const Gathered *gathered, uint32_t place)
{
    const Parts *heads = &gathered->halves->heads;
    Bit only = 0;
    if (heads->size > 0)
        return heads->bits[(size_t)gathered->owners[place] * heads->size];
    halves_subset(gathered, place, &only);
    return only;
}
