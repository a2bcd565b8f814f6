/* The centre's checks as a table. */
#include "app/walk.h"
#include "io/number.h"
#include "plot/panel.h"
#include "plot/tanner.h"

static void draw_check(const Sight *sight, Rect row, const Check *check, size_t P, bool selected)
{
    Look look = tanner_look(sight, check->kind, check->died);
    g_autofree char *names = naming_set(sight->facts->naming, selection_set(&check->bits));
    Pen pen = pen_at(sight->canvas, rect_inset(row, 1, 0));
    pen_write(&pen, look.role, "%s ", look.glyph);
    Pen figures = pen;
    pen.end -= row.width >= 44 ? 19 : 8;
    pen_write_last(&figures, ROLE_TEXT, "%+.2f", (double)check->sum / (double)P);
    figures.end = row.x + row.width - 7;
    pen_write_last(&figures, ROLE_FAINT, "T");
    if (row.width >= 44)
        canvas_text(sight->canvas, pen.end + 1, row.y, ALIGN_LEFT, look.role, look.word);
    canvas_text_within(sight->canvas, pen.x, row.y, pen.end - pen.x,
                       selected ? ROLE_SELECTED : ROLE_TEXT, names);
    canvas_target(sight->canvas, row, "check %s", names);
}

static void draw(const Sight *sight, Rect area)
{
    const Around *around = snapshot_part(sight->snapshot, PART_AROUND);
    g_autoptr(GPtrArray) checks = walk_checks(around, around->centre);
    const Check *selected = walk_find(around, selection_set(&sight->scene->check));
    guint place = 0, height = (guint)area.height;
    g_ptr_array_find(checks, selected, &place);
    if (checks->len == 0)
        panel_say(sight, area, ROLE_FAINT, "none");
    for (guint i = place < height ? 0 : place + 1 - height; i < checks->len && area.height > 0; i++)
        draw_check(sight, rect_cut_top(&area, 1), checks->pdata[i], around->P,
                   checks->pdata[i] == selected);
}

const Panel panel_checks = {
    .name = "checks",
    .part = PART_AROUND,
    .title = "its checks",
    .draw = draw,
    .explanation.shows =
        "The checks around the bit, each with its score T. A check is even in some examples and "
        "odd in the others; T is the share of the first minus the share of the second.\n"
        "Training is nothing more than taking this average for every set of up to m bits, and "
        "keeping the sets whose |T| is above the threshold. There is no gradient and no epoch.",
    .explanation.formula = "T = (1/P) Σ ξ_i·ξ_j·…·ξ_l over the examples  (Eq. 2)",
    .explanation.symbols = "ξ\tan example, with bit 0 written +1 and bit 1 written −1\n"
                           "T = +1\teven in every example, as a true check is (Eq. 14)\n"
                           "T = −1\todd in every example, which is as good a rule\n"
                           "T ≈ 0\ta coin toss, where all junk ends up (Eq. 15)",
};
