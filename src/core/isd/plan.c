#include "core/isd/plan.h"

#include "core/isd/isd.h"
#include "core/subsets.h"

#include <math.h>
#include <string.h>

/* Seconds for each piece of work, fitted to tests/bench/search.c. */
static const double SWAP_SECONDS = 30e-9;         /* a swap, */
static const double SWAP_PLANE_SECONDS = 5e-9;    /* and for each of its planes, */
static const double SWAP_CELL_SECONDS = 0.018e-9; /* and for each slot of each plane */
static const double SLOT_SECONDS = 0.9e-9;        /* hashing a slot */
static const double PAIR_SECONDS = 1.2e-9;
static const double HEAD_SECONDS = 0.03e-9; /* emptying a chain */
static const double LOOK_SECONDS = 60e-9;
static const double WALK_SECONDS = 2e-6;

/* A longer walk would gain little, and delay results. */
static const double MAX_WALK_SECONDS = 150e-6;
static const double MAX_WALK_IN_FULL_DRAWS = 8;

/* The chance of drawing `drawn` times, without replacement, among `good` of `all` things. */
static double all_good(double good, double all, unsigned drawn)
{
    double chance = 1;
    for (unsigned i = 0; i < drawn; i++)
        chance *= good > i ? (good - i) / (all - i) : 0;
    return chance;
}

/* The share, less the crowding of the set's bits by one another in a small basis. */
static double crowded_share(Sought sought)
{
    double rank = (double)sought.rank;
    unsigned inside = MAX(sought.weight, 3) - 2;
    double room = 1;
    for (unsigned i = 0; i < inside; i++)
        room *= 1 - i / rank;
    double in = sought.share * pow(room, 1.0 / inside);
    return in / (in + 1 - sought.share);
}

/* The chance that a look finds the set when `outside` of its bits are outside the basis. */
static double visible(Sought sought, unsigned window, unsigned outside)
{
    double rank = (double)sought.rank;
    unsigned inside = MIN(sought.weight - outside, (unsigned)sought.rank);
    return outside > 2 ? 0 : all_good(rank - window, rank, inside);
}

/* The chance that a look in a fresh basis finds the set. */
static double look_chance(Sought sought, unsigned window)
{
    double share = crowded_share(sought);
    double chance = 0;
    for (unsigned outside = 0; outside <= MIN(2, sought.weight); outside++) {
        chance += subsets_estimate(sought.weight, outside) * pow(1 - share, outside) *
                  pow(share, sought.weight - outside) * visible(sought, window, outside);
    }
    return chance;
}

static double redraw_seconds(Sought sought)
{
    double planes = (double)bits_words(sought.rank);
    double slots = (double)sought.slots;
    double swap =
        SWAP_SECONDS + planes * SWAP_PLANE_SECONDS + (planes + 2) * slots * SWAP_CELL_SECONDS;
    return swap * slots / (slots + (double)sought.rank);
}

static double look_seconds(Sought sought, unsigned window)
{
    double slots = (double)sought.slots;
    double chains = ldexp(1, (int)window);
    return LOOK_SECONDS + slots * SLOT_SECONDS + chains * HEAD_SECONDS +
           slots * slots / 2 / chains * PAIR_SECONDS;
}

/* A look is worth having if a bit of the set has moved since the last. That comes at a rate of
 * about weight / rank for each row redrawn, so the best balance is a geometric mean. */
static Plan plan_for_window(Sought sought, unsigned window)
{
    double rank = (double)sought.rank;
    double look = look_seconds(sought, window);
    double row = redraw_seconds(sought);
    double moves = MAX(1, sought.weight - 2.0) * MAX(0.1, 1 - sought.share) / rank;
    double redrawn = ceil(MIN(rank, sqrt(2 * look / row / moves)));
    double step = look + redrawn * row;
    double longest = MAX(MAX_WALK_SECONDS, MAX_WALK_IN_FULL_DRAWS * rank * row) / step;
    double looks = ceil(MIN(longest, 1 / look_chance(sought, window)));
    return (Plan){window, (size_t)redrawn, (size_t)looks,
                  WALK_SECONDS + rank * row + look + (looks - 1) * step};
}

/* The window that shows the set soonest: a look counts unless the last one would have seen it. */
Plan plan_choose(Sought sought)
{
    Plan best = plan_for_window(sought, 0);
    double best_rate = 0;
    for (unsigned window = 0; window <= TABLEAU_MAX_WINDOW && window + sought.weight <= sought.rank;
         window++) {
        Plan plan = plan_for_window(sought, window);
        double step = look_seconds(sought, window) + (double)plan.redrawn * redraw_seconds(sought);
        double stays = 1 - (double)plan.redrawn / (double)sought.rank * (1 - sought.share);
        double seen = visible(sought, window, MIN(2, sought.weight));
        double rate = seen * (1 - seen * pow(stays, sought.weight)) / step;
        if (rate > best_rate) {
            best = plan;
            best_rate = rate;
        }
    }
    return best;
}

GArray *plan_walk(Plan plan, Tableau *tableau, Urn urn, unsigned weight, Rng *rng, const Job *job)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(Bit));
    for (size_t look = 0; look < plan.looks && !job_cancelled(job); look++) {
        tableau_shuffle(tableau, urn, look == 0 ? tableau->rank : plan.redrawn, rng, job);
        tableau_look(tableau, weight, plan.window, rng, job, found);
    }
    return found;
}

/* The distribution of how many of the set's bits are outside the basis, if `outside` were before
 * each bit was drawn again with probability `redrawn`. */
static void redraw(Sought sought, unsigned outside, double redrawn, double *after)
{
    double share = crowded_share(sought);
    after[0] = 1;
    for (unsigned bit = 0; bit < sought.weight; bit++) {
        double out = (bit < outside ? 1 - redrawn : 0) + redrawn * (1 - share);
        after[bit + 1] = 0;
        for (unsigned j = bit + 1; j > 0; j--)
            after[j] = after[j] * (1 - out) + after[j - 1] * out;
        after[0] *= 1 - out;
    }
}

/* Follows that distribution through the walk, as a Markov chain. */
double plan_chance(Plan plan, Sought sought)
{
    unsigned states = sought.weight + 1;
    double moves[MAX_ORDER + 1][MAX_ORDER + 1];
    for (unsigned j = 0; j < states; j++)
        redraw(sought, j, (double)plan.redrawn / (double)sought.rank, moves[j]);
    double unfound[MAX_ORDER + 1];
    redraw(sought, 0, 1, unfound);
    double chance = 0;
    for (size_t look = 0; look < plan.looks; look++) {
        double next[MAX_ORDER + 1] = {0};
        for (unsigned j = 0; j < states; j++) {
            double found = j > 2 ? 0 : unfound[j] * visible(sought, plan.window, j);
            chance += found;
            for (unsigned to = 0; to < states; to++)
                next[to] += (unfound[j] - found) * moves[j][to];
        }
        memcpy(unfound, next, sizeof next);
    }
    return chance;
}

double plan_patience(Plan plan, Sought sought)
{
    return ceil(log(ISD_MISS_PROBABILITY) / log1p(-MIN(plan_chance(plan, sought), 0.9)));
}
