#include "plot/gauges.h"

#include "plot/digits.h"
#include "plot/pen.h"
#include "plot/timeline.h"

#include <math.h>

static void draw_meter(Canvas *canvas, Rect row, double share, Role role)
{
    int filled = isnan(share) ? 0 : (int)lround(share * row.width);
    for (int x = 0; x < row.width; x++)
        canvas_text(canvas, row.x + x, row.y, ALIGN_LEFT, x < filled ? role : ROLE_FRAME,
                    x < filled ? "▪" : "·");
}

static void draw_gauge(const Sight *sight, Rect row, const char *name, Measure measure, Role role)
{
    Row now;
    bool known = sight_now(sight, &now) && now.tested;
    Pen pen = pen_at(sight->canvas, rect_inset(row, 1, 0));
    pen_write(&pen, role, row.width >= 60 ? "%s accuracy" : "%s", name);
    Pen value = pen;
    pen.x += 6;
    value.end = MIN(pen.end, pen.x - 1);
    pen_write_last(&value, ROLE_STRONG, "%s", known ? number_percent(measure(&now)).text : "…");
    draw_meter(sight->canvas, (Rect){pen.x, pen.y, pen.end - pen.x, 1}, known ? measure(&now) : NAN,
               role);
}

void gauges_draw(const Sight *sight, Rect row)
{
    if (!sight_tests(sight)) {
        if (sight_interactive(sight))
            canvas_text_within(
                sight->canvas, row.x + 1, row.y, row.width - 2, ROLE_FAINT,
                "train and test accuracy need patterns to test on: try :set holdout 32");
        return;
    }
    draw_gauge(sight, rect_cut_left(&row, row.width / 2), "train", measure_train, ROLE_TRAIN);
    draw_gauge(sight, row, "test", measure_test, ROLE_TEST);
}

typedef struct {
    const char *label;
    Role role;
    Number value;
} Readout;

void gauges_draw_large(const Sight *sight, Rect area)
{
    Row now;
    if (!sight_now(sight, &now))
        return;
    const Readout readouts[] = {
        {"examples P", ROLE_STRONG, number_count(now.P)},
        {"dimension k̂", ROLE_DATA, number_compact(measure_k_hat(&now))},
        {"train", ROLE_TRAIN, number_percent(now.train_accuracy)},
        {"test", ROLE_TEST, number_percent(now.test_accuracy)},
    };
    const int count = G_N_ELEMENTS(readouts);
    int scale = MAX(1, (area.height - 1) / DIGITS_HEIGHT);
    for (int i = 0; i < count; i++) {
        Rect cell = rect_cut_left(&area, area.width / (count - i));
        int middle = cell.x + cell.width / 2;
        canvas_text(sight->canvas, middle, cell.y, ALIGN_CENTRE, ROLE_TEXT, readouts[i].label);
        digits_draw(sight->canvas, middle, cell.y + 1, ALIGN_CENTRE, readouts[i].role, scale,
                    readouts[i].value.text);
    }
}
