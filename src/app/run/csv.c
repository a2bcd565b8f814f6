#include "app/run/csv.h"

#include <math.h>

Number csv_size(size_t value)
{
    Number cell = {""};
    if (value != SIZE_UNKNOWN)
        g_snprintf(cell.text, sizeof cell.text, "%zu", value);
    return cell;
}

static Number formatted(const char *format, double value)
{
    Number cell = {""};
    if (!isnan(value))
        g_ascii_formatd(cell.text, sizeof cell.text, format, value + 0.0); /* never -0 */
    return cell;
}

Number csv_real(double value)
{
    return formatted("%.9g", value);
}

static Number csv_energy(long double value)
{
    return formatted("%.15g", (double)value);
}

void csv_rows(GString *csv, const Row *rows, size_t count)
{
    g_string_append(csv, "P,k_hat,couplings,true,junk,train_accuracy,test_accuracy,phase,exact\n");
    for (const Row *row = rows; row < rows + count; row++) {
        g_string_append_printf(
            csv, "%zu,%s,%s,%s,%s,%s,%s,%s,%d\n", row->P, csv_size(row->learned.k_hat).text,
            count_text(row->learned.couplings).text, count_text(row->true_count).text,
            count_text(row->junk).text, csv_real(row->train_accuracy).text,
            csv_real(row->test_accuracy).text, row_phase_name(row), row->learned.exact);
    }
}

void csv_descent(GString *csv, const Descent *descent, Naming naming)
{
    g_string_append(csv, "step,bit,energy,f_flip,f_new\n");
    for (size_t i = 0; i <= descent->flips; i++) {
        const DescentStep *step = &descent->steps[i];
        g_string_append_printf(csv, "%zu,%s,%s,%s,%s\n", i,
                               i == 0 ? "" : naming_bit(naming, step->bit).text,
                               csv_energy(step->energy).text,
                               csv_real((double)step->from_probe / (double)descent->n).text,
                               csv_real((double)step->from_example / (double)descent->n).text);
    }
}

void csv_check(GString *csv, Naming naming, Set set, double T, Kind kind)
{
    g_autofree char *bits = naming_set(naming, set);
    g_string_append_printf(csv, "%s,%zu,%s,%s", bits, set.weight, csv_real(T).text,
                           kind_name(kind));
}

void csv_discovery(GString *csv, const Discovery *discovery)
{
    const Latents *found = discovery->found;
    Naming naming = discovery_naming(discovery);
    g_string_append(csv, "latent,round,sets,matches\n");
    for (size_t i = 0; i < found->count; i++) {
        g_string_append_printf(csv, "%s,%u", naming_bit(naming, (Bit)(found->visible + i)).text,
                               found->latents[i].round);
        for (size_t j = 0; j < found->rule.p; j++) {
            g_autofree char *set = naming_set(naming, latents_shadow(found, i, j));
            g_string_append_printf(csv, "%c%s", j == 0 ? ',' : '|', set);
        }
        if (discovery->matches == NULL)
            g_string_append(csv, ",\n");
        else if (discovery->matches[i] == BIT_NONE)
            g_string_append(csv, ",spurious\n");
        else
            g_string_append_printf(csv, ",%u\n",
                                   discovery->source->hidden[discovery->matches[i]] + 1);
    }
}

void csv_trial_header(GString *csv, unsigned measures, const char *tail)
{
    g_string_append_printf(
        csv, "trial%s%s%s%s%s%s\n",
        measures & MEASURE_MILESTONES ? ",onset,half_way,last_junk" : ",P",
        measures & MEASURE_GENERALIZING ? ",generalizing" : "",
        measures & MEASURE_COUNTS ? ",k_hat,couplings,junk" : "",
        measures & MEASURE_ACCURACIES ? ",train_accuracy,test_accuracy" : "",
        measures & MEASURE_DESCENTS ? ",f_flip,f_new,flips,energy,violated,verdict" : "", tail);
}

static void append_ending(GString *csv, const Ending *ending)
{
    if (!ending->known) {
        g_string_append(csv, ",,,,,,");
        return;
    }
    g_string_append_printf(csv, ",%s,%s,%zu,%s,%s,%s", csv_real(ending->f_flip).text,
                           csv_real(ending->f_new).text, ending->flips,
                           csv_energy(ending->energy).text, csv_size(ending->violated).text,
                           verdict_name(ending->verdict));
}

void csv_trial(GString *csv, const Trial *trial, unsigned measures, const char *tail)
{
    if (measures & MEASURE_MILESTONES) {
        g_string_append_printf(csv, "%zu,%s,%s,%s", (size_t)trial->number,
                               csv_size(trial->onset).text, csv_size(trial->half_way).text,
                               csv_size(trial->last_junk).text);
        if (measures & MEASURE_GENERALIZING)
            g_string_append_printf(csv, ",%s", csv_size(trial->generalizing).text);
        g_string_append_printf(csv, "%s\n", tail);
    }
    for (size_t i = 0; i < trial->count; i++) {
        const Row *row = &trial->rows[i];
        g_string_append_printf(csv, "%zu,%zu", (size_t)trial->number, row->P);
        if (measures & MEASURE_COUNTS) {
            g_string_append_printf(csv, ",%s,%s,%s", csv_size(row->learned.k_hat).text,
                                   count_text(row->learned.couplings).text,
                                   count_text(row->junk).text);
        }
        if (measures & MEASURE_ACCURACIES) {
            g_string_append_printf(csv, ",%s,%s", csv_real(row->train_accuracy).text,
                                   csv_real(row->test_accuracy).text);
        }
        if (measures & MEASURE_DESCENTS)
            append_ending(csv, &trial->endings[i]);
        g_string_append_printf(csv, "%s\n", tail);
    }
}
