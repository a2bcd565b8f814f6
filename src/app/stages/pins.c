/* The curves of earlier runs, kept for comparison. */
#include "app/stages/stage.h"
#include "io/text.h"

static bool same(const Scene *a, const Scene *b)
{
    for (size_t i = 0; i < a->pin_count && i < b->pin_count; i++) {
        if (!pin_same(&a->pins[i], &b->pins[i]))
            return false;
    }
    return a->pin_count == b->pin_count;
}

static char *label(const Pinned *pinned, const Run *run)
{
    Settings then = settings_spelled_out(pinned->pin.settings, pinned->model, pinned->length);
    Settings now =
        settings_spelled_out(*run_settings(run), run_model(run), run_source(run)->length);
    g_autoptr(GString) text = g_string_new(NULL);
    for (const Setting *setting = settings_table; setting->name != NULL; setting++) {
        if ((setting->scope & (SCOPE_SOURCE | SCOPE_RUN)) == 0 ||
            setting_same(setting, &then, &now))
            continue;
        g_autofree char *value = setting_text(setting, &then);
        if (setting->letter != 0)
            g_string_append_printf(text, " %c=%s", setting->letter, value);
        else
            g_string_append_printf(text, " %s %s", setting->name, value);
    }
    return text_printable(text->len > 0 ? text->str + 1 : "pinned");
}

static void release(void *data)
{
    Pins *pins = data;
    for (size_t i = 0; i < pins->count; i++) {
        curve_unref(pins->curves[i]);
        g_free(pins->labels[i]);
    }
    g_free(pins);
}

static void *build(Workshop *shop, const Scene *scene, const Job *job G_GNUC_UNUSED, GError **error)
{
    Pins *pins = g_new0(Pins, 1);
    workshop_persist(shop, true);
    for (size_t i = 0; i < scene->pin_count; pins->count = ++i) {
        const Pinned *pinned = workshop_pinned(shop, &scene->pins[i], error);
        if (pinned == NULL) {
            release(pins);
            return NULL;
        }
        pins->curves[i] = curve_ref(pinned->curve);

        pins->labels[i] = label(pinned, workshop_run(shop));
    }
    return pins;
}

const Stage stage_pins = {same, build, release};
