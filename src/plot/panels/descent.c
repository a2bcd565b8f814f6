/* The probe's bits as the descent turns them over, and its verdict. */
#include "plot/caption.h"
#include "plot/chart.h"
#include "plot/panel.h"
#include "plot/spins.h"

static char *retitle(const Sight *sight)
{
    return g_strdup_printf("descent from %s", caption_start(sight));
}

static void write_progress(const Sight *sight, Pen *pen)
{
    const Descent *descent = sight_descent(sight);
    size_t step = sight_step(sight);
    if (step < descent->flips) {
        pen_write(pen, ROLE_STRONG, "flip %s", number_exact(step).text);
        if (!sight->scene->descending && sight_interactive(sight))
            canvas_target(sight->canvas, pen_write(pen, ROLE_FAINT, "  d plays"), "descend");
        return;
    }
    g_autofree char *verdict = caption_verdict(sight);
    bool mended = descent->verdict == VERDICT_RETURNED;
    g_autofree char *line = g_strdup_printf("%s %s", mended ? "✓" : "✗", verdict);
    pen->x += canvas_text_within(sight->canvas, pen->x, pen->y, pen->end - pen->x,
                                 mended ? ROLE_TRUE : ROLE_DEAD, line);
}

static void write_errors(const Sight *sight, Pen *pen)
{
    const DescentStep *steps = sight_descent(sight)->steps;
    size_t step = sight_step(sight);
    if (step == 0)
        pen_write(pen, ROLE_TEXT, "%s wrong", number_exact(steps[0].from_probe).text);
    else
        pen_write(pen, ROLE_TEXT, "%s → %s wrong", number_exact(steps[0].from_probe).text,
                  number_exact(steps[step].from_probe).text);
}

static void write_mends(const Sight *sight, Pen *pen)
{
    const Mends *mends = snapshot_part(sight->snapshot, PART_MENDS);
    if (mends != NULL && mends->tried > 0 && mends->P == sight_descent(sight)->P &&
        pen_write_last(pen, ROLE_TEXT, " mends %zu of %zu such probes", mends->mended, mends->tried)
                .width == 0)
        pen_write_last(pen, ROLE_TEXT, " mends %zu of %zu", mends->mended, mends->tried);
}

static void draw_status(const Sight *sight, Rect area)
{
    Pen pen = pen_at(sight->canvas, rect_cut_top(&area, 1));
    write_progress(sight, &pen);
    if (area.height > 0)
        pen = pen_at(sight->canvas, area);
    else
        pen.x += 3;
    write_errors(sight, &pen);
    /* A lesson may be asking the class how this will end. */
    if (!sight->scene->guided || sight_step(sight) == sight_descent(sight)->flips)
        write_mends(sight, &pen);
}

static void draw(const Sight *sight, Rect area)
{
    area = rect_inset(area, area.width > 30, 0);
    draw_status(sight, rect_cut_bottom(&area, area.width < 72 && area.height >= 5 ? 2 : 1));
    rect_cut_bottom(&area, area.height >= 12);
    /* The Descent view has a panel for the energy. */
    bool energy = sight->scene->view != VIEW_DESCENT && !sight->scene->presenter;
    if (energy && area.height >= 16) {
        panel_energy.draw(sight, rect_cut_bottom(&area, area.height * 2 / 5));
        rect_cut_bottom(&area, 1);
    } else if (energy && area.width >= 34 && area.height >= 3) {
        panel_energy.draw(sight, rect_cut_right(&area, area.width / 3));
        rect_cut_right(&area, 1);
    }
    spins_draw(sight, area);
}

static void legend(const Sight *sight, Pen *pen)
{
    Bit spin = sight->scene->spin;
    if (spin < sight->facts->model.n)
        pen_write(pen, ROLE_SELECTED, " bit %s ", naming_bit(sight->facts->naming, spin).text);
    pen_key(pen, ROLE_DEAD, "✗", "wrong");
    pen_key(pen, ROLE_TRUE, "✓", "mended");
}

const Panel panel_descent = {
    .name = "descent",
    .part = PART_DESCENT,
    .title = "descent",
    .retitle = retitle,
    .draw = draw,
    .legend = legend,
    .explanation.shows =
        "Using the memory. Take a word, the probe, and damage a few of its bits. Then visit the "
        "bits in random order, flipping one whenever that lowers the energy, until none does. The "
        "same probe is tried at every P.\n"
        "A memory that only memorizes drags the probe to something it has seen. One that knows "
        "the rules mends a codeword it never saw. Stuck means that it stopped in some other dip: "
        "even the true code's energy has some, so \"mends\" tries many probes.",
    .explanation.formula = "E(σ) = −Σ φ(T)·σ_i·σ_j·…·σ_l over all m-tuples of bits  (Eq. 5)",
    .explanation.symbols = "σ\tthe word as spins: bit 0 is +1, and bit 1 is −1\n"
                           "φ(T)\tthe weight of a check: zero unless it survives (Eq. 4)\n"
                           "✗, ░\tone bit, or several, that differ from the undamaged probe\n"
                           "✓\twas damaged, and is right again",
};
