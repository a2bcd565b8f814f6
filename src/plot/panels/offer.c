/* What the Latent view is about, while there is nothing to discover. */
#include "plot/patch.h"
#include "plot/story.h"

/* A 3-shadow, and beside it what it folds into. */
static void draw_idea(const Sight *sight, Rect area)
{
    static const Bit bits[] = {0, 1, 2};
    Patch patch = {sight->canvas, NULL, false, sight->scene->presenter};
    Set sets[MAX_SHADOW];
    Arm arms[MAX_SHADOW];
    for (size_t i = 0; i < MAX_SHADOW; i++) {
        sets[i] = (Set){bits, G_N_ELEMENTS(bits)};
        arms[i] = (Arm){sets[i], patch_set_role(i), MARK_SQUARE, NULL};
    }
    canvas_text(sight->canvas, area.x + area.width / 2, area.y + area.height / 2, ALIGN_CENTRE,
                ROLE_STRONG, "→");
    patch_draw_shadow(&patch, rect_inset(rect_cut_left(&area, area.width / 2), 3, 0), sets,
                      MAX_SHADOW);
    patch_draw_star(&patch, rect_inset(area, 3, 0), BIT_NONE, arms, MAX_SHADOW);
}

static void draw(const Sight *sight, Rect area)
{
    canvas_target(sight->canvas, area, "discover");
    area = rect_inset(area, MAX(0, area.width - 130) / 2, MAX(0, area.height - 32) / 2);
    if (area.height >= 8) {
        panel_say(sight, rect_cut_top(&area, area.width >= 62 ? 4 : 5), ROLE_TEXT,
                  "Leave a bit out of every example, and its short checks show only as long ones. "
                  "From those, the memory can invent the missing bit.");
    }
    bool drawn = area.height >= 10 && area.width >= 60;
    Rect words = rect_cut_bottom(&area, drawn ? 2 : area.height);
    rect_cut_bottom(&area, 1);
    if (drawn)
        draw_idea(sight, area);
    panel_say(sight, words, ROLE_ACCENT,
              "Press Enter for an example: a (4,5) code with 5 of 300 bits hidden. Or hide bits "
              "of this code with :set hide 5%");
}

const Panel panel_offer = {
    .name = "story",
    .part = PART_FACTS,
    .title = "latent discovery",
    .draw = draw,
    .explanation.shows = "A latent is a bit that the rules involve but the examples leave out. "
                         "Press Enter to watch the memory find five of them.",
};
