/* Descents and whole steps at a=0.2, on (3,4) codes. */
#include "bench/harness.h"
#include "bench/popcount.h"
#include "core/descent.h"
#include "core/histogram.h"
#include "core/regular.h"
#include "core/subsets.h"
#include "core/truth.h"

#include <string.h>

enum { MAX_N = 128, PROBES = 32 };

typedef struct {
    Problem *problem;
    Patterns *unseen;
    size_t P;
    Job job;
    size_t flips;
} Work;

static const RngKey KEY = {1, 1};

static Work work_new(size_t n, size_t patterns)
{
    Job job = job_default();
    g_autoptr(Code) code = regular_draw((Regular){3, 4, 4}, n, KEY, &job, NULL);
    g_autoptr(Truth) truth = truth_new(code, &job, NULL);
    g_autoptr(Patterns) examples = truth_draw(truth, KEY, RNG_SAMPLE, patterns, NULL);
    return (Work){problem_new(examples, (Model){n, 4, {1, 5}, false}, NULL),
                  truth_draw(truth, KEY, RNG_TEST, PROBES, NULL), patterns, .job = job};
}

static void work_clear(Work *work)
{
    problem_free(work->problem);
    patterns_unref(work->unseen);
}

/* Descends from an unseen codeword: on the cheapest landscape, unless `kind` is given. */
static void descend_on(const LandscapeKind *kind, Learner *learner, Work *work)
{
    g_autoptr(Landscape) landscape =
        kind != NULL ? landscape_new_as(kind, learner, work->P, &work->job, NULL)
                     : landscape_new(learner, work->P, LANDSCAPE_FOR_DESCENT, &work->job, NULL);
    uint8_t probe[MAX_N];
    patterns_read(work->unseen, work->P % PROBES, probe);
    g_autoptr(Descent) descent =
        descent_run(landscape, &(DescentPlan){probe, probe, .key = KEY}, NULL);
    work->flips = descent->flips;
}

static void descend(void *context)
{
    Work *work = context;
    g_autoptr(Learner) learner = learner_new(work->problem, KEY);
    descend_on(NULL, learner, work);
}

/* The baseline, for m=4 and P up to 128: each field by nested loops over signatures, from which
 * the state has been divided out. */
typedef struct {
    size_t n, P;
    uint64_t s[MAX_N][2];
    const Patterns *patterns;
    int64_t strength[129]; /* by the number of odd patterns */
} Plain;

static void *plain_build(Learner *learner, size_t P, const Job *job, GError **error)
{
    (void)job, (void)error;
    const Problem *problem = learner_problem(learner);
    Plain *plain = g_new(Plain, 1);
    *plain = (Plain){problem->model.n, P, .patterns = problem->patterns};
    for (size_t odd = 0; odd <= P; odd++)
        plain->strength[odd] = model_strength(problem->model, P, (int64_t)P - 2 * (int64_t)odd);
    return plain;
}

static void plain_flip(void *self, Bit bit, const Job *job)
{
    (void)job;
    Plain *plain = self;
    for (size_t w = 0; w < 2; w++)
        plain->s[bit][w] ^= bits_mask(plain->P, w);
}

static void plain_place(void *self, const uint8_t *word, const Job *job)
{
    Plain *plain = self;
    memcpy(plain->s, plain->patterns->data, plain->n * sizeof plain->s[0]);
    for (Bit bit = 0; bit < plain->n; bit++) {
        if (word[bit])
            plain_flip(plain, bit, job);
    }
}

BENCH_POPCOUNT static int plain_gain_sign(void *self, Bit bit, const Job *job)
{
    (void)job;
    const Plain *plain = self;
    size_t n = plain->n - 1;
    uint64_t s[MAX_N][2]; /* the other bits */
    memcpy(s, plain->s, sizeof s);
    memcpy(s[bit], plain->s[n], sizeof s[0]);
    int64_t pairs = 0;
    int64_t quads = 0;
    for (size_t j = 0; j < n; j++) {
        uint64_t low = plain->s[bit][0] ^ s[j][0];
        uint64_t high = plain->s[bit][1] ^ s[j][1];
        pairs += plain->strength[bits_count(low) + bits_count(high)];
        for (size_t k = j + 1; k < n; k++) {
            for (size_t l = k + 1; l < n; l++) {
                quads += plain->strength[bits_count(low ^ s[k][0] ^ s[l][0]) +
                                         bits_count(high ^ s[k][1] ^ s[l][1])];
            }
        }
    }
    int64_t rise = (int64_t)subsets_multiplicity(plain->n, 4, 2) * pairs +
                   (int64_t)subsets_multiplicity(plain->n, 4, 4) * quads;
    return (rise < 0) - (rise > 0);
}

/* The baseline is spared the energy. */
static Wide plain_energy(void *self, const Job *job)
{
    (void)self, (void)job;
    return 0;
}

static void descend_plainly(void *context)
{
    static const LandscapeKind plain = {.build = plain_build,
                                        .free = g_free,
                                        .place = plain_place,
                                        .gain_sign = plain_gain_sign,
                                        .flip = plain_flip,
                                        .energy = plain_energy};
    Work *work = context;
    g_autoptr(Learner) learner = learner_new(work->problem, KEY);
    descend_on(&plain, learner, work);
}

static void descend_across_figure(void *context)
{
    Work *work = context;
    for (work->P = 20; work->P <= 500; work->P += 20)
        descend(work);
}

/* All that the screen needs after one more pattern, with nothing remembered from the last. */
static void step(void *context)
{
    Work *work = context;
    size_t n = work->problem->model.n;
    g_autoptr(Learner) learner = learner_new(work->problem, KEY);
    Learned learned;
    learner_curve(learner, &work->P, 1, &learned, &work->job, NULL);
    g_autoptr(Patterns) seen =
        patterns_slice(work->problem->patterns, 0, MIN(PROBES, work->P), n, NULL);
    g_autoptr(Patterns) words = patterns_join(seen, work->unseen, NULL);
    g_autoptr(Landscape) landscape =
        landscape_new(learner, work->P, LANDSCAPE_FOR_MINIMA, &work->job, NULL);
    bool is_minimum[2 * PROBES];
    landscape_minima(landscape, words, is_minimum, NULL);
    descend_on(NULL, learner, work);
    g_free(histogram_of(work->problem, work->P, &work->job, NULL));
}

static void descents(void)
{
    Work work = work_new(80, 100);
    work.job.threads = 1;
    double plain = bench_best(descend_plainly, &work);
    size_t flips = work.flips;
    double fast = bench_best(descend, &work);
    g_assert(work.flips == flips);
    bench_report("Descent at n=80, P=100, each field from signatures", 1e3 * plain, "ms", 0);
    bench_report("  against that, with the landscape built afresh, one thread", plain / fast, "x",
                 10);
    work_clear(&work);

    work = work_new(80, 500);
    work.job.threads = 1;
    bench_report("Descent at n=80, mean over P=20..500, one thread",
                 1e3 * bench_best(descend_across_figure, &work) / 25, "ms", 3);
    work_clear(&work);
}

static void steps(void)
{
    Work work = work_new(128, 1200);
    double slowest = 0;
    size_t where = 0;
    for (work.P = 1200; work.P > 0; work.P = work.P * 4 / 5) {
        double seconds = bench_best(step, &work);
        where = seconds > slowest ? work.P : where;
        slowest = MAX(slowest, seconds);
    }
    g_autofree char *what =
        g_strdup_printf("Slowest step at n=128, histogram and descent included (P=%zu)", where);
    bench_report(what, 1e3 * slowest, "ms", 33);
    work_clear(&work);
}

int main(void)
{
    descents();
    steps();
    return 0;
}
