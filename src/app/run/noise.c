#include "app/run/noise.h"

#include "core/theory.h"

#include <math.h>

bool noise_cuts(Fraction a, unsigned weight, double noise)
{
    return noise > 0 && fraction_value(a) >= fabs(theory_noisy_mean(weight, noise));
}

bool noise_bearable(Model model, const Settings *settings, GError **error)
{
    double noise = decimal_value(settings->noise);
    return settings->a != SETTING_AUTO || !noise_cuts(model.a, model.m, noise) ||
           fail(error, GROK_ERROR_INPUT,
                "--noise %g leaves true checks near T = 0, where no threshold tells them from "
                "junk; give -a to run anyway",
                noise);
}

char *noise_advice(Model model, const Settings *settings)
{
    if (settings->noise == 0)
        return NULL;
    double noise = decimal_value(settings->noise);
    double mean = theory_noisy_mean(model.m, noise);
    double a = fraction_value(model.a);
    if (settings->a == SETTING_AUTO) {
        return g_strdup_printf(
            "noise %g leaves true checks near T = %.2f, so the threshold is a = %g", noise, mean,
            a);
    }
    if (!noise_cuts(model.a, model.m, noise))
        return NULL;
    return g_strdup_printf(
        "noise %g leaves true checks near T = %.2f, so a = %g cuts them with the "
        "junk and the code is lost; try -a %g",
        noise, mean, a, fraction_value(theory_threshold_for_noise(model.n, model.m, noise)));
}
