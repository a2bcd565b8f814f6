#include "app/run/noise.h"

#include "app/parse.h"
#include "core/theory.h"

#include <math.h>

char *noise_advice(Model model, const Settings *settings)
{
    if (settings->noise == 0)
        return NULL;
    double noise = (double)settings->noise / MILLION;
    double mean = theory_noisy_mean(model.m, noise);
    double a = fraction_value(model.a);
    if (settings->a == SETTING_AUTO) {
        return g_strdup_printf(
            "noise %g leaves true checks near T = %.2f, so the threshold is a = %g", noise, mean,
            a);
    }
    if (a < fabs(mean))
        return NULL;
    return g_strdup_printf(
        "noise %g leaves true checks near T = %.2f, so a = %g cuts them with the "
        "junk and the code is lost; try -a %g",
        noise, mean, a, fraction_value(theory_threshold_for_noise(model.n, model.m, noise)));
}
