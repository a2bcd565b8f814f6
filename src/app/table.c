#include "app/table.h"

#include "app/run/csv.h"
#include "app/run/discovery.h"

static void write_curve(const void *part, Naming naming G_GNUC_UNUSED, GString *csv)
{
    const Curve *curve = part;
    csv_rows(csv, curve->rows, curve->count);
}

static void write_around(const void *part, Naming naming, GString *csv)
{
    const Around *around = part;
    g_string_append(csv, CSV_CHECK_HEADER "\n");
    for (size_t i = 0; i < around->count; i++) {
        const Check *check = &around->checks[i];
        if (check->died)
            continue;
        csv_check(csv, naming, selection_set(&check->bits), (double)check->sum / (double)around->P,
                  check->kind);
        g_string_append_c(csv, '\n');
    }
}

static void write_fall(const void *part, Naming naming, GString *csv)
{
    csv_descent(csv, ((const Fall *)part)->descent, naming);
}

static void write_discovery(const void *part, Naming naming G_GNUC_UNUSED, GString *csv)
{
    csv_discovery(csv, part);
}

static void write_ensemble(const void *part, Naming naming G_GNUC_UNUSED, GString *csv)
{
    const GPtrArray *trials = part;

    csv_trial_header(csv, ENSEMBLE_MEASURES, "");
    for (guint i = 0; i < trials->len; i++)
        csv_trial(csv, trials->pdata[i], ENSEMBLE_MEASURES, "");
}

static const struct {
    PartId part;
    void (*write)(const void *part, Naming naming, GString *csv);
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
    g_autoptr(GString) csv = g_string_new(NULL);
    tables[scene->view].write(snapshot_part(snapshot, part), facts->naming, csv);
    fputs(csv->str, out);
    return true;
}
