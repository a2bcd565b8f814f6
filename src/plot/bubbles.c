#include "plot/bubbles.h"

#include "core/theory.h"
#include "plot/timeline.h"

#include <math.h>

double reading_k_hat(const Trial *trial, size_t i)
{
    return measure_k_hat(&trial->rows[i]);
}

double reading_f_flip(const Trial *trial, size_t i)
{
    return trial->endings[i].known ? trial->endings[i].f_flip : NAN;
}

double reading_f_new(const Trial *trial, size_t i)
{
    return trial->endings[i].known ? trial->endings[i].f_new : NAN;
}

static size_t last_time(const GPtrArray *trials)
{
    const Trial *first = trials->pdata[0];
    return first->rows[first->count - 1].P;
}

Chart *bubbles_chart(const GPtrArray *trials, Axis y)
{
    bool long_run = last_time(trials) >= TIMES_LONG_RUN;
    double end = (double)last_time(trials) * (long_run ? 1.2 : 1.03);
    return chart_new(
        (Axis){long_run, end, long_run ? SCALE_LOG : SCALE_LINEAR, TICKS_WHOLE, "examples P"}, y);
}

static double peak(const GPtrArray *trials, Reading reading)
{
    double most = 0;
    for (guint t = 0; t < trials->len; t++) {
        const Trial *trial = trials->pdata[t];
        for (size_t i = 0; i < trial->count; i++)
            most = fmax(most, reading(trial, i));
    }
    return most;
}

/* Values within one of `levels` bands up to `top` share a bubble, which sits at their mean. */
static void add_bubbles(Chart *chart, const GPtrArray *trials, Reading reading, double top,
                        size_t levels)
{
    Series *series = chart_series(chart, SERIES_BUBBLES, ROLE_DATA, NULL);
    const Trial *first = trials->pdata[0];
    for (size_t i = 0; i < first->count; i++) {
        g_autofree double *sums = g_new0(double, levels + 1);
        g_autofree double *counts = g_new0(double, levels + 1);
        for (guint t = 0; t < trials->len; t++) {
            double value = reading(trials->pdata[t], i);
            if (!isnan(value)) {
                size_t band = (size_t)round(value / top * (double)levels);
                sums[band] += value;
                counts[band]++;
            }
        }
        for (size_t band = 0; band <= levels; band++) {
            if (counts[band] > 0) {
                series_add_bubble(series, (double)first->rows[i].P, sums[band] / counts[band],
                                  counts[band] / trials->len);
            }
        }
    }
}

static void add_moment(Chart *chart, const GPtrArray *trials, double P, const char *label)
{
    if (P >= 1 && P <= (double)last_time(trials))
        chart_moment(chart, P, ROLE_THEORY, label);
}

void bubbles_add_transition(Chart *chart, const GPtrArray *trials, size_t k, bool labelled)
{
    Model model = ((const Trial *)trials->pdata[0])->model;
    if (model_strict(model) && labelled)
        add_moment(chart, trials, theory_asymptotic_transition(model), "(m−1)log₂n, Eq. 19");
    if (k != SIZE_UNKNOWN && model_strict(model)) {
        add_moment(chart, trials, (double)theory_transition(model, k),
                   labelled ? "theory: junk = k − P" : "theory: leap");
    }
    if (!model_strict(model)) {
        add_moment(chart, trials, (double)theory_bound(model),
                   model.a.num == 0 ? "theory: n^(m−1)" : "bound, Eq. B.79");
    }
}

Chart *bubbles_of_dimension(const GPtrArray *trials, size_t k, size_t levels, bool labelled)
{
    const Trial *first = trials->pdata[0];
    Model model = first->model;
    double top = fmax(1, fmax(peak(trials, reading_k_hat), k == SIZE_UNKNOWN ? 0 : (double)k));
    Chart *chart = bubbles_chart(trials, (Axis){0, 1.04 * top, .ticks = TICKS_WHOLE, .label = "k̂"});
    if (model_strict(model)) {
        const char *formula = model.m == 2             ? "2^(P−1), Eq. B.88"
                              : model_symmetric(model) ? "P, Eq. B.102"
                                                       : "P − 1, Eq. B.102";
        Series *early =
            chart_series(chart, SERIES_LINE, ROLE_THEORY, labelled ? formula : "theory");
        for (size_t P = 1; P <= last_time(trials) && theory_memorized(model, P) < top; P++)
            series_add(early, (double)P, theory_memorized(model, P));
    }
    size_t leap = k == SIZE_UNKNOWN || model.m == 2 ? 0 : theory_transition(model, k);
    if (leap > 0) {
        Series *late =
            chart_series(chart, SERIES_LINE, ROLE_THEORY, labelled ? "k − junk, Eq. B.93" : NULL);
        late->stroke = STROKE_DASHED;
        for (size_t P = times_previous(leap); P <= last_time(trials); P = times_next(P))
            series_add(late, (double)P, theory_k_hat(model, k, P));
    }
    if (k != SIZE_UNKNOWN)
        chart_level(chart, (double)k, ROLE_TRUE, k == model.n ? "k = n" : "true k");
    add_bubbles(chart, trials, reading_k_hat, top, levels);
    return chart;
}

Chart *bubbles_of_fraction(const GPtrArray *trials, Reading reading, const char *name, size_t k,
                           size_t levels, bool labelled)
{
    double top = fmax(0.6, peak(trials, reading));
    Chart *chart = bubbles_chart(trials, (Axis){-0.03, top + 0.03, .label = name});
    bubbles_add_transition(chart, trials, k, labelled);
    Model model = ((const Trial *)trials->pdata[0])->model;
    if (labelled && !model_strict(model) && model.a.num > 0 &&
        theory_bound(model) > last_time(trials)) {
        g_autofree char *beyond =
            g_strdup_printf("bound, Eq. B.79: %s →", number_exact(theory_bound(model)).text);
        chart_note(chart, (Point){(double)last_time(trials), top}, ROLE_THEORY, beyond);
    }
    add_bubbles(chart, trials, reading, top, levels);
    return chart;
}

static Verdict verdict_shown(Verdict verdict, bool knows)
{
    return verdict == VERDICT_CODEWORD && !knows ? VERDICT_STUCK : verdict;
}

Chart *bubbles_of_verdicts(const GPtrArray *trials, bool knows)
{
    static const struct {
        const char *label;
        Role role;
        Mark mark;
    } looks[VERDICT_KINDS] = {
        [VERDICT_RETURNED] = {"back at the start", ROLE_TRUE, MARK_DISC},
        [VERDICT_EXAMPLE] = {"an example", ROLE_TRAIN, MARK_SQUARE},
        [VERDICT_SUM] = {"a sum of examples", ROLE_JUNK, MARK_DIAMOND},
        [VERDICT_MIXTURE] = {"a mixture", ROLE_LATENT, MARK_CIRCLE},
        [VERDICT_CODEWORD] = {"another codeword", ROLE_TEXT, MARK_DOT},
        [VERDICT_STUCK] = {"stuck", ROLE_DEAD, MARK_CROSS},
    };
    const Trial *first = trials->pdata[0];
    Chart *chart = bubbles_chart(trials, (Axis){0, 1, .ticks = TICKS_PERCENT, .label = "share"});
    for (Verdict verdict = 0; verdict < VERDICT_KINDS; verdict++) {
        g_autofree double *shares = g_new0(double, first->count);
        bool occurs = false;
        for (guint t = 0; t < trials->len; t++) {
            const Ending *endings = ((const Trial *)trials->pdata[t])->endings;
            for (size_t i = 0; i < first->count; i++) {
                bool hit = endings[i].known && verdict_shown(endings[i].verdict, knows) == verdict;
                shares[i] += endings[i].known ? (double)hit : NAN;
                occurs |= hit;
            }
        }
        if (!occurs)
            continue;
        const char *label =
            verdict == VERDICT_STUCK && !knows ? "another minimum" : looks[verdict].label;
        Series *series = chart_series(chart, SERIES_LINE, looks[verdict].role, label);
        series->mark = looks[verdict].mark;
        series->marked = true;
        for (size_t i = 0; i < first->count; i++)
            series_add(series, (double)first->rows[i].P, shares[i] / trials->len);
    }
    return chart;
}

Series *bubbles_add_mean(Chart *chart, const GPtrArray *trials, Reading reading, Role role,
                         const char *label)
{
    Series *series = chart_series(chart, SERIES_LINE, role, label);
    const Trial *first = trials->pdata[0];
    for (size_t i = 0; i < first->count; i++) {
        double sum = 0;
        for (guint t = 0; t < trials->len; t++)
            sum += reading(trials->pdata[t], i);
        series_add(series, (double)first->rows[i].P, sum / trials->len);
    }
    return series;
}
