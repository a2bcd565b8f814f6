#include "app/table.h"

#include "app/ensemble.h"
#include "app/run/csv.h"
#include "app/run/discovery.h"

static void write_curve(const void *part, Naming naming G_GNUC_UNUSED, FILE *out)
{
    const Curve *curve = part;
    csv_rows_header(out);
    for (size_t i = 0; i < curve->count; i++)
        csv_row(out, &curve->rows[i]);
}

static void write_around(const void *part, Naming naming, FILE *out)
{
    const Around *around = part;
    fputs(CSV_CHECK_HEADER "\n", out);
    for (size_t i = 0; i < around->count; i++) {
        const Check *check = &around->checks[i];
        if (check->died)
            continue;
        csv_check(out, naming, selection_set(&check->bits), (double)check->sum / (double)around->P,
                  check->kind);
        fputc('\n', out);
    }
}

static void write_fall(const void *part, Naming naming, FILE *out)
{
    csv_descent(out, ((const Fall *)part)->descent, naming);
}

static void write_discovery(const void *part, Naming naming G_GNUC_UNUSED, FILE *out)
{
    discovery_write(part, out);
}

static void write_ensemble(const void *part, Naming naming G_GNUC_UNUSED, FILE *out)
{
    const GPtrArray *trials = part;
    g_autoptr(GString) csv = g_string_new(NULL);
    trial_csv_header(csv, ENSEMBLE_MEASURES, "");
    for (guint i = 0; i < trials->len; i++)
        trial_csv(csv, trials->pdata[i], ENSEMBLE_MEASURES, "");
    fputs(csv->str, out);
}

static const struct {
    PartId part;
    void (*write)(const void *part, Naming naming, FILE *out);
} tables[VIEWS] = {
    [VIEW_OVERVIEW] = {PART_HISTORY, write_curve},
    [VIEW_LEARNING] = {PART_HISTORY, write_curve},
    [VIEW_GRAPH] = {PART_AROUND, write_around},
    [VIEW_DESCENT] = {PART_DESCENT, write_fall},
    [VIEW_LATENT] = {PART_LATENT, write_discovery},
    [VIEW_ENSEMBLE] = {PART_ENSEMBLE, write_ensemble},
};

bool table_write(const Scene *scene, const Snapshot *snapshot, FILE *out, GError **error)
{
    if (scene->blind)
        return fail(error, GROK_ERROR_INPUT,
                    "the table would give the truth away; b ends blind mode");
    PartId part = tables[scene->view].part;
    PartState state = snapshot_state(snapshot, scene, part);
    if (state != PART_READY) {
        return fail(error, GROK_ERROR_INPUT, "%s",
                    state == PART_PENDING ? "this view's numbers are not ready yet"
                                          : snapshot_why(snapshot, part));
    }
    const Facts *facts = snapshot_part(snapshot, PART_FACTS);
    tables[scene->view].write(snapshot_part(snapshot, part), facts->naming, out);
    return true;
}
