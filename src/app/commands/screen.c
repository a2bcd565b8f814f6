/* Choosing a view and a panel, and how they are shown. */
#include "app/commands/arguments.h"
#include "app/views.h"

static bool do_view(Call *call, GError **error)
{
    Scene *scene = call->scene;
    size_t index = scene->view;
    View view = scene->view;
    if (call_turn(call, VIEWS, &index))
        view = (View)index;
    else if (!view_find(call->argument, &view, error))
        return false;
    if (view != scene->view) {
        scene->view = view;
        scene->panel = NULL;
        scene->zoomed = scene->explained = false;
    }
    return true;
}

static void complete_view(const char *before, GPtrArray *words)
{
    for (View view = 0; *before == '\0' && view < VIEWS; view++)
        g_ptr_array_add(words, g_strdup(views[view].name));
}

/* The index of the name, or the length of the list. */
static size_t panel_index(const char *const *panels, const char *name)
{
    size_t index = 0;
    while (panels[index] != NULL && g_strcmp0(panels[index], name) != 0)
        index++;
    return index;
}

static bool do_focus(Call *call, GError **error)
{
    Scene *scene = call->scene;
    const char *const *panels = views[scene->view].panels;
    size_t count = panel_index(panels, NULL);
    size_t index = scene->panel != NULL ? panel_index(panels, scene->panel) : 0;
    if (!call_turn(call, count, &index))
        index = panel_index(panels, call->argument);
    if (index >= count) {
        g_autofree char *names = g_strjoinv(", ", (char **)panels);
        return fail(error, GROK_ERROR_INPUT, "the %s view has no panel '%s', only %s",
                    views[scene->view].name, call->argument, names);
    }
    scene->panel = g_intern_static_string(panels[index]);
    return true;
}

static void complete_panel(const char *before, GPtrArray *words)
{
    for (View view = 0; *before == '\0' && view < VIEWS; view++) {
        for (const char *const *panel = views[view].panels; *panel != NULL; panel++) {
            if (!g_ptr_array_find_with_equal_func(words, *panel, g_str_equal, NULL))
                g_ptr_array_add(words, g_strdup(*panel));
        }
    }
}

/* Switches a mode of the focused panel, or turns it on for the panel that is named. */
static bool switch_panel(Call *call, bool *mode, GError **error)
{
    if (call_switch(call, mode, NULL))
        return true;
    *mode = true;
    return do_focus(call, error);
}

static bool do_zoom(Call *call, GError **error)
{
    call->scene->explained = false;
    return switch_panel(call, &call->scene->zoomed, error);
}

static bool do_explain(Call *call, GError **error)
{
    return switch_panel(call, &call->scene->explained, error);
}

static bool do_more(Call *call, GError **error G_GNUC_UNUSED)
{
    call->scene->page += call->scene->explained;
    call->scene->explained = true;
    return true;
}

static bool do_leave(Call *call, GError **error G_GNUC_UNUSED)
{
    Scene *scene = call->scene;
    if (scene->explained) {
        scene->explained = false;
    } else if (scene->zoomed) {
        scene->zoomed = false;
    } else {
        scene->panel = NULL;
        scene->cursor = scene->check.count = 0;
        scene->neighbour = scene->spin = BIT_NONE;
    }
    return true;
}

static bool do_presenter(Call *call, GError **error)
{
    return call_switch(call, &call->scene->presenter, error);
}

static bool do_blind(Call *call, GError **error)
{
    return call_switch(call, &call->scene->blind, error);
}

/* clang-format off */
const CommandGroup commands_screen = {"Screen", (const Command[]){
    {"view", "NAME|next|back", "choose a view", do_view,
     .keys = {{"1", "overview", IN_ANY_VIEW, NULL}, {"2", "learning", IN_ANY_VIEW, NULL},
              {"3", "graph", IN_ANY_VIEW, NULL}, {"4", "descent", IN_ANY_VIEW, NULL},
              {"5", "latent", IN_ANY_VIEW, NULL}, {"6", "ensemble", IN_ANY_VIEW, NULL},
              {"Tab", "next", IN_ANY_VIEW, NULL}, {"BackTab", "back", IN_ANY_VIEW, NULL}},
     .complete = complete_view},
    {"focus", "[PANEL|back]", "focus the next panel, even one that does not fit", do_focus,
     .keys = {{"o", NULL, IN_ANY_VIEW, "panel"}, {"O", "back", IN_ANY_VIEW, NULL}},
     .complete = complete_panel},
    {"zoom", "[PANEL|on|off]", "fill the screen with the focused panel", do_zoom,
     .keys = {{"z", NULL, IN_ANY_VIEW, NULL}},
     .complete = complete_panel},
    {"explain", "[PANEL|on|off]", "say what the focused panel shows, with its formula", do_explain,
     .keys = {{"x", NULL, IN_ANY_VIEW, "explain"}},
     .complete = complete_panel},
    {"more", NULL, "turn the page of an explanation that does not fit", do_more,
     .keys = {{"m", NULL, IN_ANY_VIEW, NULL}}},
    {"leave", NULL, "close the explanation or the zoom, or drop the selection", do_leave,
     .keys = {{"Esc", NULL, IN_ANY_VIEW, NULL}}},
    {"presenter", "[on|off]", "large digits and heavy strokes, for a projector", do_presenter,
     .keys = {{"P", NULL, IN_ANY_VIEW, NULL}}},
    {"blind", "[on|off]", "hide k, and which checks are true", do_blind,
     .keys = {{"b", NULL, IN_ANY_VIEW, NULL}}},
    {0},
}};
/* clang-format on */
