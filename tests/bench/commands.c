/* Every subcommand as a user runs it, process start included, on sizes and shapes that nothing was
 * tuned to. */
#include "bench/harness.h"

#include <glib.h>
#include <stdlib.h>

static const struct {
    const char *arguments;
    double target; /* milliseconds, or 0 */
} cases[] = {
    {"info --code hamming-7-4", 0},
    {"train", 0},
    {"train -n 1000 --probes 0", 0},
    {"train -n 10000 --probes 0", 500},
    {"train -n 10000", 0},
    {"train -n 30000 --probes 0", 0},
    {"train -n 3000 --weights all", 0},
    {"train --code 2,3 -n 6000", 0},
    {"train --code 3,5 -n 600", 0},
    {"train --code 3,6 -n 1008 --probes 0", 5000},
    {"train --code 3,6 -n 504", 0},
    {"train --code 3,7 -n 140", 0},
    {"train --code 4,8 -n 128", 0},
    {"train --code 1,2 -n 5000 -m 4", 0},
    {"train -n 2000 -P 1000..5000:1000", 0},
    {"train -n 80 -a 0.2", 0},
    {"train -n 200 -a 0.6", 0},
    {"train -n 120 --noise 0.02", 0},
    {"train -n 48 -a 0", 0},
    {"checks -n 5000", 0},
    {"checks -n 300 -P 10", 0},
    {"checks --code 4,8 -n 1024 -P 600", 0},
    {"descend -P 20 --flip 1%", 0},
    {"descend -n 5000 -P 22", 0},
    {"descend --code 3,6 -n 240 -P 20", 0},
    {"descend -n 80 -a 0 -P 1000000", 0},
    {"latent --code 4,5 -n 300 --hide depth:3", 50},
    {"latent --code 5,6 -n 1002 --hide 5%", 250},
    {"info --code 3,6 -n 99996", 0},
    {"code -n 100000 --girth 8", 0},
    {"sample -n 1000 -P 100000", 0},
    {"sweep --trials 200", 0},
    {"sweep --trials 100 -n 200 -P 1..25 --descend", 0},
    {"figure 2 --trials 1000", 1000},
    {"figure 3 --trials 200", 10000},
    {"figure scaling", 0},
    {"figure thresholds", 0},
    {"figure noise", 0},
};

static void run(void *command)
{
    if (system(command) != 0)
        g_error("failed: %s", (const char *)command);
}

int main(int argc, char **argv)
{
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        if (argc > 1 && !g_str_has_prefix(cases[i].arguments, argv[1]))
            continue;
        g_autofree char *command =
            g_strdup_printf("exec \"$GROKSCOPE\" %s >/dev/null 2>&1", cases[i].arguments);
        bench_report(cases[i].arguments, 1000 * bench_best(run, command), "ms", cases[i].target);
    }
    return EXIT_SUCCESS;
}
