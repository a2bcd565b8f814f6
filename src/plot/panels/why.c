/* Why the last bit flipped: the checks that hold it, and the energy that they gave up. */
#include "app/walk.h"
#include "io/number.h"
#include "plot/panel.h"
#include "plot/tanner.h"

#include <string.h>

static char *retitle(const Sight *sight)
{
    Bit bit = sight_descent(sight)->steps[sight_step(sight)].bit;
    if (bit == BIT_NONE)
        return NULL;
    return g_strdup_printf("why bit %s flipped", naming_bit(sight->facts->naming, bit).text);
}

/* Whether the word has the parity that most examples gave the check. */
static bool obeys(const uint8_t *word, const Check *check)
{
    bool odd = false;
    for (size_t i = 0; i < check->bits.count; i++)
        odd ^= word[check->bits.bits[i]];
    return odd == (check->sum < 0);
}

static void draw_check(const Sight *sight, Rect row, const Check *check, bool mended)
{
    Look look = tanner_look(sight, check->kind, false);
    g_autofree char *names = naming_set(sight->facts->naming, selection_set(&check->bits));
    Pen pen = pen_at(sight->canvas, row);
    pen_write(&pen, look.role, "%s ", look.glyph);
    bool worded =
        row.width >=
        (int)(sight->facts->model.m * (strlen(number_exact(sight->facts->model.n).text) + 1)) + 10;
    pen_write_last(&pen, mended ? ROLE_TRUE : ROLE_DEAD, " %s%s", mended ? "✓" : "✗",
                   !worded  ? ""
                   : mended ? " mended"
                            : " broken");
    canvas_text_within(sight->canvas, pen.x, pen.y, pen.end - pen.x, ROLE_TEXT, names);
}

static void draw_checks(const Sight *sight, Rect area, const Around *around, const uint8_t *word)
{
    g_autoptr(GPtrArray) checks = walk_checks(around, around->centre);
    Count shown = 0;
    size_t mended = 0;
    for (guint i = 0; i < checks->len; i++) {
        const Check *check = checks->pdata[i];
        if (check->died || area.height <= (shown + 1 != around->total))
            continue;
        draw_check(sight, rect_cut_top(&area, 1), check, obeys(word, check));
        shown++;
        mended += obeys(word, check);
    }
    Pen pen = pen_at(sight->canvas, area);
    if (around->total == COUNT_UNKNOWN)
        pen_write(&pen, ROLE_FAINT, "and more");
    else if (around->total > shown)
        pen_write(&pen, ROLE_FAINT, "and %s more checks", number_count(around->total - shown).text);
    else
        pen_write(&pen, ROLE_FAINT, "%zu for the flip, %zu against", mended,
                  (size_t)shown - mended);
}

static void draw(const Sight *sight, Rect area)
{
    const Descent *descent = sight_descent(sight);
    size_t step = sight_step(sight);
    if (step == 0) {
        panel_say(sight, area, ROLE_FAINT,
                  descent->flips == 0 ? "No flip would lower the energy: this word is a minimum."
                  : sight_interactive(sight) ? "Press . for the first flip."
                                             : "No bit has flipped yet.");
        return;
    }
    const DescentStep *flip = &descent->steps[step];
    g_autofree uint8_t *word = g_malloc(descent->n);
    descent_state(descent, step, word);
    area = rect_inset(area, 1, area.height >= 14);
    area.width = MIN(area.width, 44);
    Pen pen = pen_at(sight->canvas, rect_cut_top(&area, 1));
    pen_write(&pen, ROLE_TEXT, "%d → %d, energy ", !word[flip->bit], word[flip->bit]);
    pen_write(&pen, ROLE_STRONG, "%s",
              number_compact((double)(flip->energy - flip[-1].energy)).text);
    rect_cut_top(&area, area.height >= 6);

    const Around *around = snapshot_part(sight->snapshot, PART_WHY);
    if (snapshot_state(sight->snapshot, sight->scene, PART_WHY) == PART_OUT_OF_REACH)
        panel_say(sight, area, ROLE_FAINT, snapshot_why(sight->snapshot, PART_WHY));
    else if (around != NULL && around->centre == flip->bit && around->P == descent->P)
        draw_checks(sight, area, around, word);
}

const Panel panel_why = {
    .name = "why",
    .part = PART_DESCENT,
    .title = "why it flipped",
    .retitle = retitle,
    .draw = draw,
    .explanation.shows =
        "A vote. Flipping a bit changes the parity of every check that holds it: those that were "
        "broken are mended, and those that held are broken. The bit flips only if the mended ones "
        "outweigh the others; on a tie it stays.\n"
        "Once the code is learned, a damaged bit has its few checks all against it, and they "
        "point it out. Before that, a crowd of junk checks outvotes them.",
    .explanation.formula = "ΔE = 2 Σ φ(T)·σ_i·σ_j·…·σ_l over the terms that change sign  (Eq. 5)",
    .explanation.symbols = "σ\tthe word before the flip, as spins of +1 and −1\n"
                           "φ(T)\tthe weight of a check's vote (Eq. 4)\n"
                           "✓, ✗\twhat this flip did to the check",
};
