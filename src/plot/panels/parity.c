/* One set of bits on every example, summed like a column of figures. */
#include "io/number.h"
#include "plot/caption.h"
#include "plot/panel.h"

/* A strip of consecutive examples: a ruler, a row for each bit, and their sum. */
typedef struct {
    Set set;
    size_t killer;
    size_t first, count; /* examples */
    size_t bits;         /* those of the set that have a row */
    int stride;
} Band;

enum { MARGIN = 7 };

static char *retitle(const Sight *sight)
{
    Set set = caption_inspected(sight);
    g_autofree char *names = naming_set(sight->facts->naming, set);
    return set.weight > 0 ? g_strdup_printf("bits %s", names) : NULL;
}

static char *value(const Sight *sight)
{
    Set set = caption_inspected(sight);
    if (set.weight == 0 || !model_couples(sight->facts->model, set.weight))
        return NULL;
    size_t killer = caption_killer(sight, set);
    return killer == 0 ? g_strdup("survives") : g_strdup_printf("killed by %zu", killer);
}

static void draw_example(const Sight *sight, const Band *band, size_t example, int x, int y)
{
    bool killer = example + 1 == band->killer, odd = false;
    for (size_t i = 0; i < band->set.weight; i++) {
        bool one = patterns_get(sight->facts->examples, example, band->set.bits[i]);
        Role role = killer ? ROLE_DEAD : one ? ROLE_TEXT : ROLE_FAINT;
        odd ^= one;
        if (i < band->bits)
            canvas_text(sight->canvas, x, y + 1 + (int)i, ALIGN_LEFT, role, one ? "1" : "0");
    }
    canvas_text(sight->canvas, x, y + 2 + (int)band->bits, ALIGN_LEFT,
                killer ? ROLE_SELECTED : ROLE_STRONG, odd ? "1" : "0");
    if (killer)
        canvas_text(sight->canvas, x, y + 1 + (int)band->bits, ALIGN_LEFT, ROLE_DEAD, "✗");
}

static void draw_band(const Sight *sight, Rect area, const Band *band)
{
    Canvas *canvas = sight->canvas;
    int left = area.x + MARGIN, rule = area.y + 1 + (int)band->bits;
    canvas_text(canvas, left - 2, area.y, ALIGN_RIGHT, ROLE_FAINT, "ex.");
    for (size_t i = 0; i < band->bits; i++) {
        Bit bit = band->set.bits[i];
        bool cut = i + 1 == band->bits && band->bits < band->set.weight;
        canvas_printf(canvas, left - 2, area.y + 1 + (int)i, ALIGN_RIGHT,
                      sight_is_latent(sight, bit) ? ROLE_LATENT : ROLE_TEXT, "%s%s",
                      naming_bit(sight->facts->naming, bit).text, cut ? "…" : "");
    }
    canvas_text(canvas, left - 2, rule + 1, ALIGN_RIGHT, ROLE_STRONG, "sum");
    canvas_rule(canvas, (Rect){left - 5, rule, (int)band->count * band->stride + 5, 1}, ROLE_FRAME,
                STROKE_SOLID);
    Pen ruler = pen_at(canvas, area);
    for (size_t i = 0; i < band->count; i++) {
        int x = left + (int)i * band->stride;
        size_t number = band->first + i + 1;
        draw_example(sight, band, number - 1, x, area.y);
        if ((i == 0 || number % 5 == 0) && x > ruler.x) {
            ruler.x = x;
            pen_write(&ruler, ROLE_FAINT, "%zu", number);
        }
    }
}

static void draw(const Sight *sight, Rect area)
{
    Band band = {.set = caption_inspected(sight)};
    if (band.set.weight == 0) {
        panel_say(sight, area, ROLE_FAINT, "Type :check 1 2 3 4 to try any set of bits.");
        return;
    }
    size_t P = sight->facts->P, width = (size_t)MAX(area.width - MARGIN - 1, 1);
    band.killer = caption_killer(sight, band.set);
    band.bits = MIN(band.set.weight, (size_t)MAX(area.height - 3, 0));
    int height = (int)band.bits + 4;
    size_t bands = (size_t)MAX((area.height + 1) / height, 1);
    band.stride = sight->facts->horizon <= width / 2 * bands ? 2 : 1;
    width /= (size_t)band.stride;

    /* The latest examples, unless that would lose the killer. */
    size_t room = width * bands;
    band.first = P > room ? P - room : 0;
    if (band.killer != 0 && band.killer <= band.first)
        band.first = band.killer > room / 2 ? band.killer - 1 - room / 2 : 0;
    for (; bands > 0 && band.first < P; bands--, band.first += width) {
        band.count = MIN(width, P - band.first);
        draw_band(sight, rect_cut_top(&area, height), &band);
    }
}

const Panel panel_parity = {
    .name = "parity",
    .part = PART_FACTS,
    .title = "parity",
    .retitle = retitle,
    .value = value,
    .draw = draw,
    .explanation.shows =
        "One check, tested on each example. A column is an example and a row is one of the "
        "check's bits. The bottom row adds each column up: 0 if it has an even number of ones, "
        "and 1 if odd.\n"
        "A true check sums to 0 every time. For any other set the sum is a coin toss, and at a→1 "
        "the first example that disagrees with the earlier ones kills it for good. Type :check and "
        "any bits to try a guess of your own.",
    .explanation.formula = "sum = b_i + b_j + … + b_l (mod 2)  (Eq. 9)\n"
                           "junk outlives P examples with chance 2^−(P−1)  (Lemma B.4)",
    .explanation.symbols = "b_i\tbit i of an example\n"
                           "✗\tthe example that killed the check, or took |T| down to a",
};
