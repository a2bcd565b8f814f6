/* The energy at a→1 from a table of half-tuples: of pairs, for m=4.
 *
 * Let G_j(x) be the sum of Πτ over the ordered j-tuples whose signatures sum to x. Then
 * E = -G_m(0), and adding d to the sum of class k gives, by the binomial theorem,
 *
 *     G_j(x) += Σ_t C(j, t)·d^t·G_(j-t)(x + t·s_k),    t = 1 .. j.
 *
 * We keep G_j(0) for j = m, m-2, ... and G_j(s_c) for j = m-1, m-3, ..., which give any bit's gain
 * at once. Updating them takes G_j(s_c + s_k) for j = m-2, m-4, ..., and that comes from whole
 * tables of G up to half the order. So a flip costs n^(m/2 - 1), however many sets survive. */
#include "core/energy/classes.h"
#include "core/energy/tuples.h"
#include "core/landscape.h"
#include "core/subsets.h"

#include <math.h>
#include <string.h>

enum { MAX_DEPTH = 30 };

/* A flip that reads this many entries is split by region, and shared among threads. */
static const double LARGE_FLIP = 1e5;

typedef struct {
    Classes *classes;
    unsigned m;
    Tuples tuples;                    /* in regions that suit a flip */
    Tuples placing;                   /* and a whole state */
    int32_t *sums;                    /* [classes], f */
    Wide at_zero[MAX_ORDER + 1];      /* G_j(0) */
    int64_t *by_class[MAX_ORDER + 1]; /* G_j(s_c), or for m-j even scratch for G_j(s_c + s_k) */
    int32_t *tables[MAX_ORDER + 1];   /* G_j(x), or NULL */
    size_t slots;                     /* threads that a flip may use */
    int64_t *slopes; /* [slots - 1][m][classes], what the other threads have read from the tables */
} Pairs;

/* Adding d to the sum of class k. */
typedef struct {
    Pairs *self;
    size_t k;
    int32_t d;
} Change;

/* The order of the highest table. */
static unsigned half_order(unsigned m)
{
    return MIN((m + 1) / 2, m - 2);
}

static bool has_table(unsigned m, unsigned j)
{
    return j > 0 && (j == half_order(m) || (j < half_order(m) && (m - j) % 2 == 0));
}

/* A bound on |G_j| and on every term of its update. */
static double magnitude(size_t n, size_t largest, unsigned j)
{
    return 3 * (double)largest * pow((double)(n + 2 * largest), j - 1.0);
}

static bool fits_integers(size_t n, size_t largest, unsigned m)
{
    return magnitude(n, largest, half_order(m)) < 0x1p31 &&
           m * magnitude(n, largest, m - 1) < 0x1p63;
}

static double entries_per_flip(size_t classes, unsigned m)
{
    unsigned length = MAX(half_order(m), 2) - 1;
    return subsets_estimate(classes + length - 1, length);
}

static double pairs_cost(Learner *learner, size_t P, LandscapeUse use, const Job *job)
{
    const Problem *problem = learner_problem(learner);
    size_t n = problem->patterns->n;
    unsigned m = problem->model.m;
    size_t depth = classes_depth(learner, P, job);
    if (depth > MAX_DEPTH || !classes_energy_fits(problem, P, 0) ||
        !fits_integers(n, 1 + (n >> depth), m))
        return INFINITY;
    double bytes = 0;
    for (unsigned j = 1; j <= m; j++)
        bytes += has_table(m, j) ? ldexp(sizeof(int32_t), (int)depth) : 0;
    if (!job_fits(job, bytes, "", NULL))
        return INFINITY;
    double entries = entries_per_flip(MIN(n, (size_t)1 << depth), m);
    double per_entry = 1e-9 * CLAMP(log2(1 + bytes) / 2 - 9, 1, 6);
    double placing = 3e-11 * bytes + (double)n * (1e-8 + entries * 3e-9 / MAX(1, half_order(m)));
    double rest =
        use == LANDSCAPE_FOR_MINIMA ? 31 * placing : 0.6 * (double)n * (5e-8 + entries * per_entry);
    return 6e-10 * bytes + placing + rest;
}

static void pairs_free(void *data)
{
    Pairs *self = data;
    classes_free(self->classes);
    g_free(self->sums);
    g_free(self->slopes);
    for (unsigned j = 0; j <= self->m; j++) {
        g_free(self->by_class[j]);
        g_free(self->tables[j]);
    }
    g_free(self);
}

static void *pairs_build(Learner *learner, size_t P, const Job *job, GError **error)
{
    g_autoptr(Classes) classes = classes_new(learner, P, job, error);
    if (classes == NULL)
        return NULL;
    unsigned m = learner_problem(learner)->model.m;
    if (!fits_integers(classes->n, classes->largest, m)) {
        fail_with(error, GROK_ERROR_REACH, "too many bits are equal in every example");
        return NULL;
    }
    size_t count = classes->count;
    Pairs *self = g_new0(Pairs, 1);
    self->classes = g_steal_pointer(&classes);
    self->m = m;
    self->sums = g_new0(int32_t, count);
    size_t depth = self->classes->depth;
    size_t region_bits = MIN(CLAMP(g_bit_storage(count), 6, 11) - 6, depth);
    double entries = entries_per_flip(count, m);
    tuples_init(&self->tuples, self->classes->keys, self->sums, count, depth,
                entries >= LARGE_FLIP ? region_bits : 0);
    tuples_init(&self->placing, self->classes->keys, self->sums, count, depth,
                entries * (double)count >= 10 * LARGE_FLIP ? region_bits : 0);
    self->slots = MIN(job->threads, self->placing.regions);
    self->slopes = g_new(int64_t, (self->slots - 1) * m * count);
    self->by_class[0] = g_new0(int64_t, count);
    self->by_class[0][0] = self->classes->keys[0] == 0;
    for (unsigned j = 1; j <= m; j++) {
        self->by_class[j] = j < m ? g_new0(int64_t, count) : NULL;
        if (!has_table(m, j))
            continue;
        self->tables[j] = alloc_large((size_t)1 << self->classes->depth, sizeof(int32_t), error);
        if (self->tables[j] == NULL) {
            pairs_free(self);
            return NULL;
        }
    }
    self->at_zero[0] = 1;
    return self;
}

/* What adding d to class k adds to G_j(0). */
static Wide change_at_zero(const Pairs *self, unsigned j, size_t k, int32_t d)
{
    Wide change = 0;
    Wide power = 1;
    for (unsigned t = 1; t <= j; t++) {
        power *= d;
        Wide lower = t % 2 ? self->by_class[j - t][k] : self->at_zero[j - t];
        change += self->tuples.choose[j][t] * power * lower;
    }
    return change;
}

CPU_INLINE void add_multiple_body(int64_t *restrict into, int64_t factor,
                                  const int64_t *restrict from, size_t count)
{
    for (size_t c = 0; c < count; c++)
        into[c] += factor * from[c];
}
CPU_VARIANTS(add_multiple, (int64_t * into, int64_t factor, const int64_t *from, size_t count),
             (into, factor, from, count))

static int64_t *slopes_of(const Pairs *self, size_t slot, unsigned j)
{
    if (slot == 0)
        return self->by_class[j];
    return self->slopes + ((slot - 1) * self->m + j) * self->tuples.count;
}

/* The highest table up to order j, or 0. */
static unsigned table_below(unsigned m, unsigned j)
{
    while (j > 0 && !has_table(m, j))
        j--;
    return j;
}

/* Adds one region's share of G_j(s_c + x), for j = first, first + 2, ... Beyond a table G_j is a
 * sum over the rest of the tuple, and taking it as a derivative reads an entry once for all its c.
 */
static void read_region(const Pairs *self, TupleWalk walk, unsigned first, uint32_t x)
{
    size_t slot = walk.tuples->regions == 1 ? 0 : walk.job->slot;
    for (unsigned j = first; j < self->m; j += 2) {
        unsigned table = table_below(self->m, j);
        walk.table = self->tables[table];
        if (table > 0)
            tuples_differentiate(&walk, j - table + 1, x, slopes_of(self, slot, j));
    }
}

/* Runs `visit` on each region, and makes by_class[j] of what it has read. */
static void visit_regions(Pairs *self, const Tuples *tuples, unsigned first, JobBody visit,
                          void *context, const Job *job)
{
    size_t count = tuples->count;
    Job shared = *job;
    shared.threads = (unsigned)MIN(self->slots, tuples->regions);
    shared.nested = true; /* too brief to report progress */
    for (unsigned j = first; j < self->m; j += 2) {
        for (size_t slot = 0; slot < shared.threads; slot++)
            memset(slopes_of(self, slot, j), 0, count * sizeof *self->slopes);
    }
    if (tuples->regions == 1)
        visit(context, 0, job);
    else
        job_for(&shared, tuples->regions, visit, context, NULL);
    for (unsigned j = first; j < self->m; j += 2) {
        for (size_t slot = 1; slot < shared.threads; slot++)
            add_multiple[job->path](self->by_class[j], 1, slopes_of(self, slot, j), count);
        int64_t length = j - table_below(self->m, j) + 1;
        for (size_t c = 0; length > 1 && c < count; c++)
            self->by_class[j][c] /= length;
    }
}

/* Reads the tables for G_j(s_c + s_k), and then updates them. */
static bool change_region(void *context, size_t region, const Job *worker)
{
    const Change *change = context;
    const Pairs *self = change->self;
    TupleWalk walk = {&self->tuples, NULL, region, worker};
    uint32_t signature = self->tuples.signatures[change->k];
    read_region(self, walk, 2 - self->m % 2, signature);
    for (unsigned j = 1; j <= half_order(self->m); j++) {
        walk.table = self->tables[j];
        int64_t power = 1;
        for (unsigned t = 1; t <= j && walk.table != NULL; t++) {
            power *= change->d;
            tuples_deposit(&walk, j - t, t % 2 ? signature : 0, self->tuples.choose[j][t] * power);
        }
    }
    return true;
}

/* Fills the tables afresh, and reads them for G_j(s_c). */
static bool place_region(void *context, size_t region, const Job *worker)
{
    const Pairs *self = context;
    TupleWalk walk = {&self->placing, NULL, region, worker};
    size_t size = (size_t)1 << self->placing.shift;
    for (unsigned j = 1; j <= half_order(self->m); j++) {
        if ((walk.table = self->tables[j]) != NULL) {
            memset(walk.table + region * size, 0, size * sizeof *walk.table);
            tuples_deposit(&walk, j, 0, 1);
        }
    }
    read_region(self, walk, 1 + self->m % 2, 0);
    return true;
}

static void update_by_class(Pairs *self, size_t k, int32_t d, const Job *job)
{
    const Tuples *tuples = &self->tuples;
    for (unsigned above = self->m; above >= 2; above -= 2) {
        unsigned j = above - 1;
        int64_t power = 1;
        for (unsigned t = 1; t <= j; t++) {
            power *= d;
            if (t == j && t % 2 == 1) /* G_0(s_c + s_k) is 1 at c = k alone */
                self->by_class[j][k] += power;
            else
                add_multiple[job->path](self->by_class[j], tuples->choose[j][t] * power,
                                        self->by_class[j - t], tuples->count);
        }
    }
}

/* Each update reads only what has not been updated yet. */
static void add_to_class(Pairs *self, size_t k, int32_t d, const Job *job)
{
    if (job_cancelled(job))
        return;
    for (int j = (int)self->m; j > 0; j -= 2)
        self->at_zero[j] += change_at_zero(self, (unsigned)j, k, d);
    visit_regions(self, &self->tuples, 2 - self->m % 2, change_region, &(Change){self, k, d}, job);
    update_by_class(self, k, d, job);
    self->sums[k] += d;
}

static void pairs_place(void *data, const uint8_t *word, const Job *job)
{
    Pairs *self = data;
    classes_place(self->classes, word, self->sums);
    visit_regions(self, &self->placing, 1 + self->m % 2, place_region, self, job);
    size_t count = self->classes->count;
    for (size_t c = 0; self->m % 2 == 0 && c < count; c++)
        self->by_class[1][c] = self->sums[c];
    for (int j = (int)self->m; j > 0; j -= 2) {
        self->at_zero[j] = 0;
        for (size_t c = 0; c < count; c++)
            self->at_zero[j] += (Wide)self->sums[c] * self->by_class[j - 1][c];
    }
}

static int pairs_gain_sign(void *data, Bit bit, G_GNUC_UNUSED const Job *job)
{
    const Pairs *self = data;
    const Classes *classes = self->classes;
    Wide gain = change_at_zero(self, self->m, classes->class_of[bit], -2 * classes->spins[bit]);
    return (gain > 0) - (gain < 0);
}

static void pairs_flip(void *data, Bit bit, const Job *job)
{
    Pairs *self = data;
    Classes *classes = self->classes;
    classes->spins[bit] = (int8_t)-classes->spins[bit];
    add_to_class(self, classes->class_of[bit], 2 * classes->spins[bit], job);
}

static Wide pairs_energy(void *data, G_GNUC_UNUSED const Job *job)
{
    const Pairs *self = data;
    return -self->at_zero[self->m] * self->classes->unit;
}

const LandscapeKind landscape_pairs = {
    .name = "pairs",
    .cost = pairs_cost,
    .build = pairs_build,
    .free = pairs_free,
    .place = pairs_place,
    .gain_sign = pairs_gain_sign,
    .flip = pairs_flip,
    .energy = pairs_energy,
};
