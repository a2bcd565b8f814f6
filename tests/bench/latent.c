/* Latent discovery, from drawing the examples to the score, on all cores. */
#include "app/run/discovery.h"
#include "bench/harness.h"

typedef struct {
    const char *what, *code, *n, *hide, *noise;
    double target; /* milliseconds */
} Case;

typedef struct {
    Settings settings;
    Source *source;
    Tally tally;
} Trial;

static void discover(void *context)
{
    Trial *trial = context;
    Job job = job_default();
    g_autoptr(Run) run = run_new(trial->source, &trial->settings, 1, NULL);
    g_autoptr(Discovery) discovery = discovery_run(run, discovery_bound(run), &job, NULL);
    trial->tally = discovery_tally(discovery, discovery->found->count);
}

int main(void)
{
    static const Case cases[] = {
        {"the ready example", "4,5", "300", "depth:3", "0", 50},
        {"(5,6), n=1,002, 5% hidden", "5,6", "1002", "5%", "0", 250},
        {"(6,8), n=1,000, 5% hidden", "6,8", "1000", "5%", "0", 250},
        {"(6,8), n=1,000, depth 3", "6,8", "1000", "depth:3", "0", 0},
        {"(4,5), n=2,000, 5% hidden", "4,5", "2000", "5%", "0", 0},
        {"(3,4), n=4,000, 5% hidden", "3,4", "4000", "5%", "0", 0},
        {"(3,4), n=240, 3% hidden, 2% noise", "3,4", "240", "3%", "0.02", 0},
    };
    Job job = job_default();
    for (const Case *each = cases; each < cases + G_N_ELEMENTS(cases); each++) {
        Trial trial = {.settings = settings_default()};
        settings_set(&trial.settings, "code", each->code, NULL);
        settings_set(&trial.settings, "n", each->n, NULL);
        settings_set(&trial.settings, "hide", each->hide, NULL);
        settings_set(&trial.settings, "noise", each->noise, NULL);
        trial.source = source_new(&trial.settings, 1, NULL, &job, NULL);
        double seconds = bench_best(discover, &trial);
        g_autofree char *what =
            g_strdup_printf("latent: %s (%zu of %zu, %zu false)", each->what, trial.tally.matched,
                            trial.tally.hidden, trial.tally.spurious);
        bench_report(what, 1000 * seconds, "ms", each->target);
        source_unref(trial.source);
    }
    return 0;
}
