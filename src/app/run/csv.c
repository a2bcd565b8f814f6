#include "app/run/csv.h"

#include <math.h>

Cell csv_size(size_t value)
{
    Cell cell = {""};
    if (value != SIZE_UNKNOWN)
        g_snprintf(cell.text, sizeof cell.text, "%zu", value);
    return cell;
}

static Cell formatted(const char *format, double value)
{
    Cell cell = {""};
    if (!isnan(value))
        g_ascii_formatd(cell.text, sizeof cell.text, format, value + 0.0); /* never -0 */
    return cell;
}

Cell csv_real(double value)
{
    return formatted("%.9g", value);
}

Cell csv_energy(long double value)
{
    return formatted("%.15g", (double)value);
}

void csv_rows_header(FILE *out)
{
    fputs("P,k_hat,couplings,true,junk,train_accuracy,test_accuracy,phase,exact\n", out);
}

void csv_row(FILE *out, const Row *row)
{
    fprintf(out, "%zu,%s,%s,%s,%s,%s,%s,%s,%d\n", row->P, csv_size(row->learned.k_hat).text,
            count_text(row->learned.couplings).text, count_text(row->true_count).text,
            count_text(row->junk).text, csv_real(row->train_accuracy).text,
            csv_real(row->test_accuracy).text, row_phase_name(row), row->learned.exact);
}

void csv_descent(FILE *out, const Descent *descent, Naming naming)
{
    fputs("step,bit,energy,f_flip,f_new\n", out);
    for (size_t i = 0; i <= descent->flips; i++) {
        const DescentStep *step = &descent->steps[i];
        fprintf(out, "%zu,%s,%s,%s,%s\n", i, i == 0 ? "" : naming_bit(naming, step->bit).text,
                csv_energy(step->energy).text,
                csv_real((double)step->from_probe / (double)descent->n).text,
                csv_real((double)step->from_example / (double)descent->n).text);
    }
}

void csv_check(FILE *out, Naming naming, Set set, double T, Kind kind)
{
    g_autofree char *bits = naming_set(naming, set);
    fprintf(out, "%s,%zu,%s,%s", bits, set.weight, csv_real(T).text, kind_name(kind));
}
