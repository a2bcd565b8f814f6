/* Latent discovery against a literal peeling of the true code, and against unseen codewords. */
#include "app/run/discovery.h"
#include "app/run/reasons.h"
#include "reference/reference.h"

#include <string.h>

/* `options` are name=value, space-separated. P = 0 stands for Eq. 28. */
static Discovery *discover_on(const char *options, uint64_t seed, size_t P, unsigned threads)
{
    Settings settings = settings_default();
    settings.seed = seed;
    g_auto(GStrv) words = g_strsplit_set(options, " =", -1);
    for (char **word = words; *word != NULL; word += 2)
        g_assert_true(settings_set(&settings, word[0], word[1], NULL));
    Job job = job_default();
    job.threads = threads;
    g_autoptr(Source) source = source_new(&settings, 1, NULL, &job, NULL);
    g_autoptr(Run) run = run_new(source, &settings, 1, NULL);
    return discovery_run(run, P > 0 ? P : discovery_bound(run), &job, NULL);
}

static Discovery *discover(const char *options, uint64_t seed, size_t P)
{
    return discover_on(options, seed, P, 1);
}

static size_t hidden_count(const Source *source)
{
    return source_hidden_count(source);
}

static size_t common_bits(Set a, Set b)
{
    size_t count = 0;
    for (size_t i = 0; i < a.weight * b.weight; i++)
        count += a.bits[i / b.weight] == b.bits[i % b.weight];
    return count;
}

static bool has_shadow(const Sets *checks, const bool *unknown, Bit bit)
{
    Set clear[16];
    size_t count = 0;
    for (size_t i = 0; i < checks->count; i++) {
        Set check = sets_at(checks, i);
        size_t unknowns = 0;
        for (size_t j = 0; j < check.weight; j++)
            unknowns += unknown[check.bits[j]];
        if (unknowns == 1 && set_has(check, bit))
            clear[count++] = check;
    }
    for (size_t i = 0; i < count * count * count; i++) {
        Set a = clear[i % count], b = clear[i / count % count], c = clear[i / count / count];
        if (common_bits(a, b) == 1 && common_bits(a, c) == 1 && common_bits(b, c) == 1)
            return true;
    }
    return false;
}

/* The round of each hidden bit, or 0; for g_free. */
static unsigned *literal_rounds(const Source *source)
{
    size_t count = hidden_count(source);
    unsigned *rounds = g_new0(unsigned, count);
    g_autofree bool *unknown = g_new0(bool, source->length);
    for (unsigned round = 1; round <= count; round++) {
        for (size_t i = 0; i < count; i++)
            unknown[source->hidden[i]] = rounds[i] == 0;
        for (size_t i = 0; i < count; i++) {
            if (rounds[i] == 0 && has_shadow(source->code->checks, unknown, source->hidden[i]))
                rounds[i] = round;
        }
    }
    return rounds;
}

/* Each latent, worked out from the visible bits of fresh codewords, is its hidden bit. */
static void check_columns(const Discovery *discovery)
{
    const Source *source = discovery->source;
    g_autoptr(Patterns) fresh = truth_draw(source->full, (RngKey){99, 1}, RNG_TEST, 64, NULL);
    g_autoptr(Patterns) visible = patterns_derive(fresh, source->visible, NULL);
    g_autoptr(Sets) latents = discovery_latents(discovery, NULL);
    g_autoptr(Patterns) columns = patterns_derive(visible, latents, NULL);
    for (size_t i = 0; i < latents->count; i++) {
        g_assert_cmpuint(discovery->matches[i], !=, BIT_NONE);
        if (discovery->matches[i] != BIT_NONE)
            g_assert_cmphex(*patterns_column(columns, i), ==,
                            *patterns_column(fresh, source->hidden[discovery->matches[i]]));
    }
}

static void check_peeling(const Discovery *discovery)
{
    g_autofree unsigned *rounds = literal_rounds(discovery->source);
    for (size_t i = 0; i < hidden_count(discovery->source); i++) {
        size_t latent = discovery_finder_of(discovery, i);
        g_assert_cmpuint(discovery->peeled[i].round, ==, rounds[i]);
        g_assert_cmpuint(latent == SIZE_UNKNOWN ? 0 : discovery->found->latents[latent].round, ==,
                         rounds[i]);
    }
    check_columns(discovery);
}

static void test_fresh_codes(void)
{
    static const struct {
        const char *options;
        uint64_t seeds;
    } cases[] = {
        {"code=3,4 n=240 hide=6%", 8},      {"code=4,5 n=300 hide=10%", 6},
        {"code=4,5 n=300 hide=depth:4", 6}, {"code=5,6 n=600 hide=8%", 3},
        {"code=5,6 n=600 hide=depth:3", 3}, {"code=6,8 n=600 hide=4%", 3},
        {"code=6,8 n=800 hide=depth:2", 2},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        for (uint64_t seed = 1; seed <= cases[i].seeds; seed++) {
            g_test_message("%s seed=%d", cases[i].options, (int)seed);
            g_autoptr(Discovery) discovery = discover(cases[i].options, seed, 0);
            g_assert_cmpuint(discovery->found->count, >, 0);
            g_assert_null(discovery_warning(discovery));
            check_peeling(discovery);
        }
    }
}

/* So few examples that the search has to follow up single long checks. */
static void test_hard_search(void)
{
    g_autoptr(Discovery) discovery = discover("code=6,8 n=600 hide=6%", 1, 125);
    g_assert_cmpuint(discovery->found->count, ==, 36);
    check_peeling(discovery);
}

/* An irregular code, shaped like WiFi's: each check ties three busy bits and three quiet ones to
 * a chain. By their degrees, the hidden bit's busy neighbours hardly lack any checks. */
static void test_irregular(void)
{
    enum { BUSY = 80, CHAIN = 320, N = BUSY + 2 * CHAIN, P = 266 };
    Rng rng = reference_rng(5);
    g_autoptr(Patterns) words = reference_patterns(&rng, DATA_RANDOM, N, P);
    Bit orders[6][CHAIN];
    for (size_t i = 0; i < 6; i++)
        rng_permutation(&rng, orders[i], CHAIN);
    for (size_t link = 1; link < CHAIN; link++) {
        uint64_t *sum = patterns_column(words, link);
        memcpy(sum, patterns_column(words, link - 1), words->words * sizeof *sum);
        for (size_t i = 0; i < 6; i++) {
            size_t bit = i < 3 ? CHAIN + orders[i][link] % BUSY : N - CHAIN + orders[i][link];
            bits_xor(sum, patterns_column(words, bit), words->words);
        }
    }
    Job job = job_default();
    Problem problem = {{N - 1, 8, {1, 1}, false}, words}; /* without the last bit */
    g_autoptr(Seeker) seeker = seeker_new(&problem, P, 3, (RngKey){1, 1}, &job, NULL);
    while (!seeker_stopped(seeker))
        g_assert_true(seeker_step(seeker, &job, NULL));
    g_autoptr(Latents) found = seeker_record(seeker, NULL);
    g_assert_cmpuint(found->count, ==, 1);
    if (found->count == 1)
        g_assert_cmphex(*patterns_column(found->columns, N - 1), ==,
                        *patterns_column(words, N - 1));
}

static void test_trees(void)
{
    static const struct {
        const char *options;
        size_t size;
        unsigned depth;
    } cases[] = {{"code=3,4 n=200 hide=depth:1", 1, 1},
                 {"code=4,5 n=300 hide=depth:5", 9, 5},
                 {"code=5,6 n=600 hide=depth:3", 1 + 3 + 6, 3},
                 {"code=6,8 n=1000 hide=depth:3", 1 + 4 + 12, 3}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Discovery) discovery = discover(cases[i].options, 7, 1);
        g_autofree unsigned *rounds = literal_rounds(discovery->source);
        g_assert_cmpuint(hidden_count(discovery->source), ==, cases[i].size);
        size_t roots = 0;
        for (size_t j = 0; j < hidden_count(discovery->source); j++) {
            g_assert_true(rounds[j] >= 1 && rounds[j] <= cases[i].depth);
            roots += rounds[j] == cases[i].depth;
        }
        g_assert_cmpuint(roots, ==, 1);
    }
}

static void test_below_one(void)
{
    static const char *const cases[] = {"code=3,4 n=200 hide=4 a=0.6",
                                        "code=3,4 n=200 hide=4 noise=0.02"};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
        g_autoptr(Discovery) discovery = discover(cases[i % 2], 1 + i, 0);
        g_assert_false(model_strict(discovery->model));
        g_assert_cmpuint(discovery->found->count, >, 0);
        check_peeling(discovery);
    }
}

/* A majority of three sets errs far less often than one set does. */
static void test_majority(void)
{
    g_autoptr(Discovery) noisy = discover("code=3,4 n=200 hide=1 noise=0.02", 1, 1500);
    const Source *source = noisy->source;
    g_autoptr(Patterns) clean = truth_draw(source->full, (RngKey){1, 1}, RNG_SAMPLE, 1500, NULL);
    g_assert_cmpuint(noisy->found->count, ==, 1);
    size_t by_majority = 0, by_one_set = 0;
    for (size_t w = 0; noisy->found->count == 1 && w < clean->words; w++) {
        uint64_t truth = patterns_column(clean, source->hidden[0])[w];
        by_majority += bits_count(truth ^ patterns_column(noisy->found->columns, 199)[w]);
        by_one_set += bits_count(truth ^ patterns_parities(noisy->found->columns,
                                                           latents_shadow(noisy->found, 0, 0), w));
    }
    g_assert_cmpuint(by_one_set, >, 50);  /* 3ε of 1,500 is 86 */
    g_assert_cmpuint(by_majority, <, 30); /* 27ε² of 1,500 is 15 */
}

static void test_two_shadows(void)
{
    g_autoptr(Discovery) rash = discover("code=4,5 n=300 hide=depth:3 shadow=2", 1, 0);
    Tally tally = discovery_tally(rash, rash->found->count);
    g_assert_cmpuint(tally.spurious, >=, 2);
    g_autoptr(Discovery) capped = discover("code=4,5 n=300 hide=15% shadow=2", 1, 0);
    g_assert_cmpint(capped->found->stop, ==, STOP_CAP);
    g_assert_cmpuint(capped->found->count, ==, 32);
}

static void check_stop(const char *options, size_t P, Stop stop, const char *words)
{
    g_autoptr(Discovery) discovery = discover(options, 1, P);
    g_autofree char *reason = discovery_reason(discovery);
    g_test_message("%s: %s", options, reason);
    g_assert_cmpint(discovery->found->stop, ==, stop);
    g_assert_nonnull(strstr(reason, words));
    g_assert_cmpint(discovery_move(discovery, SIZE_MAX).kind, ==, MOVE_STOP);
}

static void test_stops(void)
{
    for (size_t P = 1; P <= 36; P += 7)
        check_stop("code=4,5 n=300 hide=depth:3", P, STOP_FEW, "Eq. 28 asks for P = 132");
    check_stop("code=6,8 n=1000 hide=5%", 100, STOP_FEW, "checks of 14 bits");
    check_stop("code=4,5 n=300 hide=depth:3 a=0", 50, STOP_FEW, "threshold above 0");
    check_stop("code=4,5 n=300 hide=depth:3", 0, STOP_EXPLAINED, "no shadow remains");
    check_stop("code=3,4 n=200 hide=15%", 0, STOP_NO_SHADOW, "no 3-shadow");
    check_stop("code=3,4 n=2000 hide=5% a=0.5", 0, STOP_REACH, "bits would fit");
    check_stop("code=4,5 n=300 hide=3 m=20", 0, STOP_REACH, "m can be 17 at most");
}

/* One junk check among the short ones lets the long checks' junk in, which must end the search. */
static void test_brink(void)
{
    g_autoptr(Discovery) discovery = discover("code=4,5 n=300 hide=depth:3", 39, 40);
    g_assert_cmpint(discovery->found->stop, ==, STOP_FEW);
    g_assert_cmpuint(discovery->found->passes[0].long_checks, <, 400);
}

static void test_warnings(void)
{
    g_autoptr(Discovery) discovery = discover("code=4,5 n=100 hide=3", 1, 0);
    g_autofree char *warning = discovery_warning(discovery);
    g_assert_nonnull(warning != NULL ? strstr(warning, "too small") : NULL);
    g_autoptr(Discovery) loopy = discover("code=3,4 n=200 hide=3 girth=6", 1, 0);
    g_autofree char *cycles = discovery_warning(loopy);
    g_assert_nonnull(cycles != NULL ? strstr(cycles, "girth 8") : NULL);
}

static void test_moves(void)
{
    g_autoptr(Discovery) discovery = discover("code=4,5 n=300 hide=depth:3", 1, 0);
    g_autoptr(GString) kinds = g_string_new(NULL);
    for (size_t i = 0; i < discovery->move_count; i++)
        g_string_append_c(kinds, "^sLpiarN$"[discovery_move(discovery, i).kind]);
    g_assert_cmpstr(kinds->str, ==, "^sLpiarpiarNLpiarpiarNLpiarNL$");
    g_assert_cmpuint(discovery->found->checks->count, ==, 240);
}

static void test_threads(void)
{
    g_autoptr(Discovery) one = discover_on("code=5,6 n=600 hide=8%", 4, 0, 1);
    g_autoptr(Discovery) three = discover_on("code=5,6 n=600 hide=8%", 4, 0, 3);
    const Sets *a = one->found->shadows, *b = three->found->shadows;
    g_assert_cmpuint(a->count, ==, b->count);
    for (size_t i = 0; i < MIN(a->count, b->count); i++)
        g_assert_cmpint(set_compare(sets_at(a, i), sets_at(b, i)), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/latent/equals-peeling-on-fresh-codes", test_fresh_codes);
    g_test_add_func("/latent/hard-search", test_hard_search);
    g_test_add_func("/latent/irregular-code", test_irregular);
    g_test_add_func("/latent/trees-have-their-depth", test_trees);
    g_test_add_func("/latent/thresholds-and-noise", test_below_one);
    g_test_add_func("/latent/majority-beats-one-set", test_majority);
    g_test_add_func("/latent/two-shadows-invent-latents", test_two_shadows);
    g_test_add_func("/latent/stops-with-a-reason", test_stops);
    g_test_add_func("/latent/gives-up-soon-on-junk", test_brink);
    g_test_add_func("/latent/warns-of-small-codes-and-short-cycles", test_warnings);
    g_test_add_func("/latent/moves-in-order", test_moves);
    g_test_add_func("/latent/same-on-any-threads", test_threads);
    return g_test_run();
}
