#include "app/scene_file.h"

#include "app/parse.h"
#include "app/views.h"
#include "io/output.h"
#include "io/path.h"
#include "io/text.h"

#include <string.h>

enum { FORMAT_VERSION = 1 };

static const unsigned SAVED_SCOPES = SCOPE_SOURCE | SCOPE_RUN | SCOPE_PROBE;

typedef enum {
    FIELD_SWITCH,
    FIELD_UNSIGNED,
    FIELD_SIZE,
    FIELD_BIT,
    FIELD_BITS,
    FIELD_VIEW,
    FIELD_NAME
} FieldKind;

typedef struct {
    const char *key;
    FieldKind kind;
    size_t offset;
    uint64_t least, most; /* a `most` of SCENE_END allows "end" */
} SavedField;

#define AT(field) offsetof(Scene, field)

static const SavedField fields[] = {
    {"P", FIELD_SIZE, AT(P), 1, MAX_PATTERNS},
    {"view", FIELD_VIEW, AT(view), 0, 0},
    {"panel", FIELD_NAME, AT(panel), 0, 0},
    {"zoom", FIELD_SWITCH, AT(zoomed), 0, 0},
    {"explain", FIELD_SWITCH, AT(explained), 0, 0},
    {"presenter", FIELD_SWITCH, AT(presenter), 0, 0},
    {"blind", FIELD_SWITCH, AT(blind), 0, 0},
    {"speed", FIELD_UNSIGNED, AT(speed), 0, SPEEDS - 1},
    {"cursor", FIELD_SIZE, AT(cursor), 0, MAX_PATTERNS},
    {"bit", FIELD_BIT, AT(bit), 0, 0},
    {"hops", FIELD_UNSIGNED, AT(hops), 1, 2},
    {"check", FIELD_BITS, AT(check), 0, 0},
    {"neighbour", FIELD_BIT, AT(neighbour), 0, 0},
    {"probe", FIELD_SIZE, AT(probe), 0, MAX_PROBES - 1},
    {"edits", FIELD_BITS, AT(edits), 0, 0},
    {"spin", FIELD_BIT, AT(spin), 0, 0},
    {"step", FIELD_SIZE, AT(step), 0, SCENE_END},
    {"move", FIELD_SIZE, AT(move), 0, SCENE_END},
    {"reveal", FIELD_SWITCH, AT(revealed), 0, 0},
    {"inspect", FIELD_BIT, AT(inspected), 0, 0},
    {"completed", FIELD_SIZE, AT(completed), 0, MAX_PATTERNS},
    {"trials", FIELD_SIZE, AT(trials), 1, MAX_SCENE_TRIALS},
};

static char *field_text(const SavedField *field, const Scene *scene)
{
    const void *value = (const char *)scene + field->offset;
    switch (field->kind) {
    case FIELD_SWITCH:
        return g_strdup(*(const bool *)value ? "on" : "off");
    case FIELD_UNSIGNED:
        return g_strdup_printf("%u", *(const unsigned *)value);
    case FIELD_SIZE:
        return *(const size_t *)value == SCENE_END ? g_strdup("end")
                                                   : g_strdup_printf("%zu", *(const size_t *)value);
    case FIELD_BIT:
        return g_strdup_printf("%u", *(const Bit *)value + 1);
    case FIELD_VIEW:
        return g_strdup(views[scene->view].name);
    case FIELD_NAME:
        return g_strdup(scene->panel != NULL ? scene->panel : "");
    case FIELD_BITS:
        break;
    }
    const Selection *selection = value;
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < selection->count; i++)
        g_string_append_printf(text, "%s%u", i > 0 ? "," : "", selection->bits[i] + 1);
    return g_string_free(text, false);
}

static bool parse_selection(const char *text, Selection *selection, GError **error)
{
    g_autoptr(GArray) bits = parse_numbers(text, 1, MAX_BITS, error);
    if (bits == NULL)
        return false;
    if (bits->len > MAX_EDITS)
        return fail(error, GROK_ERROR_INPUT, "there are more than %d bits", MAX_EDITS);
    for (selection->count = 0; selection->count < bits->len; selection->count++)
        selection->bits[selection->count] = (Bit)g_array_index(bits, size_t, selection->count) - 1;
    return true;
}

static bool field_parse(const SavedField *field, const char *text, Scene *scene, GError **error)
{
    void *value = (char *)scene + field->offset;
    uint64_t number = SCENE_END;
    switch (field->kind) {
    case FIELD_SWITCH:
        return parse_switch(text, value, error);
    case FIELD_BITS:
        return parse_selection(text, value, error);
    case FIELD_NAME:
        scene->panel = g_intern_string(text);
        return true;
    case FIELD_VIEW:
        return view_find(text, &scene->view, error);
    case FIELD_BIT:
        if (!parse_whole(text, 1, MAX_BITS, &number, error))
            return false;
        *(Bit *)value = (Bit)number - 1;
        return true;
    default:
        if ((field->most != SCENE_END || !g_str_equal(text, "end")) &&
            !parse_whole(text, field->least, field->most, &number, error))
            return false;
        if (field->kind == FIELD_UNSIGNED)
            *(unsigned *)value = (unsigned)number;
        else
            *(size_t *)value = number;
        return true;
    }
}

/* `folder` is absolute, and ends with a slash. */
static bool write_settings(GKeyFile *file, const char *group, const Settings *settings,
                           const char *folder, GError **error)
{
    Settings defaults = settings_default();
    for (const Setting *setting = settings_table; setting->name != NULL; setting++) {
        if ((setting->scope & SAVED_SCOPES) == 0 || setting_same(setting, settings, &defaults))
            continue;
        g_autofree char *text = setting_text(setting, settings);
        if (setting->names_file && g_str_equal(text, "-"))
            return fail(error, GROK_ERROR_INPUT, "a scene cannot name standard input; use a file");
        g_autofree char *whole = g_canonicalize_filename(text, NULL);
        const char *value = text;
        if (setting->names_file && g_file_test(text, G_FILE_TEST_EXISTS))
            value = whole + (g_str_has_prefix(whole, folder) ? strlen(folder) : 0);
        if (!g_utf8_validate(value, -1, NULL))
            return fail(error, GROK_ERROR_INPUT, "the name '%s' is not UTF-8", value);
        g_key_file_set_string(file, group, setting->name, value);
    }
    return true;
}

bool scene_save(const Scene *scene, const char *path, GError **error)
{
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *absolute = g_canonicalize_filename(parent, NULL);
    g_autofree char *folder = g_build_path("/", absolute, "/", NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_set_integer(file, "grokscope", "format", FORMAT_VERSION);
    if (!write_settings(file, "settings", &scene->settings, folder, error))
        return false;
    Scene blank = scene_new(&scene->settings);
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        g_autofree char *text = field_text(&fields[i], scene);
        g_autofree char *usual = field_text(&fields[i], &blank);
        if (!g_str_equal(text, usual))
            g_key_file_set_string(file, "scene", fields[i].key, text);
    }
    for (size_t i = 0; i < scene->pin_count; i++) {
        g_autofree char *group = g_strdup_printf("pin %zu", i + 1);
        g_key_file_set_uint64(file, group, "P", scene->pins[i].P);
        if (!write_settings(file, group, &scene->pins[i].settings, folder, error))
            return false;
    }
    g_autofree char *text = g_key_file_to_data(file, NULL, NULL);
    g_autoptr(Output) output = output_open(path, error);
    if (output != NULL)
        fputs(text, output_stream(output));
    return output != NULL && output_commit(output, error);
}

static bool read_setting(Settings *settings, const char *key, const char *text, const char *folder,
                         GError **error)
{
    const Setting *setting = setting_find(key);
    if (setting == NULL || (setting->scope & SAVED_SCOPES) == 0)
        return fail(error, GROK_ERROR_INPUT, "a scene has no such setting");
    if (setting->names_file && g_str_equal(text, "-"))
        return fail(error, GROK_ERROR_INPUT, "a scene cannot name standard input");
    return setting_parse(setting, settings, setting->names_file ? path_beside(folder, text) : text,
                         error);
}

static bool read_key(Scene *scene, const char *group, const char *key, const char *text,
                     const char *folder, GError **error)
{
    if (g_str_equal(group, "settings"))
        return read_setting(&scene->settings, key, text, folder, error);
    if (g_str_has_prefix(group, "pin ")) {
        Pin *pin = &scene->pins[scene->pin_count - 1];
        uint64_t P = pin->P;
        bool read = g_str_equal(key, "P") ? parse_whole(text, 1, MAX_PATTERNS, &P, error)
                                          : read_setting(&pin->settings, key, text, folder, error);
        pin->P = P;
        return read;
    }
    for (size_t i = 0; g_str_equal(group, "scene") && i < G_N_ELEMENTS(fields); i++) {
        if (g_str_equal(fields[i].key, key))
            return field_parse(&fields[i], text, scene, error);
    }
    return g_str_equal(group, "grokscope") ||
           fail(error, GROK_ERROR_INPUT, "a scene has no such key");
}

static bool read_group(GKeyFile *file, const char *group, const char *folder, Scene *scene,
                       GError **error)
{
    if (g_str_has_prefix(group, "pin ")) {
        if (scene->pin_count == MAX_PINS)
            return fail(error, GROK_ERROR_INPUT, "there are more than %d pins", MAX_PINS);
        scene->pins[scene->pin_count++] = (Pin){settings_default(), 1};
    }
    g_auto(GStrv) keys = g_key_file_get_keys(file, group, NULL, NULL);
    for (char **key = keys; *key != NULL; key++) {
        g_autofree char *text = g_key_file_get_string(file, group, *key, NULL);
        if (text == NULL ? fail(error, GROK_ERROR_INPUT, "the value is not UTF-8 text")
                         : read_key(scene, group, *key, g_strchomp(text), folder, error))
            continue;
        g_prefix_error(error, "[%s] %s: ", group, *key);
        return false;
    }
    return true;
}

static bool read_scene(const char *text, const char *folder, Scene *scene, GError **error)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autoptr(GError) cause = NULL;
    if (strstr(text, "[grokscope]") == NULL) {
        return fail(error, GROK_ERROR_INPUT,
                    "this is not a saved scene; patterns go after --samples, a code after --code, "
                    "and a lesson after `lesson`");
    }
    if (!g_key_file_load_from_data(file, text, strlen(text), G_KEY_FILE_NONE, &cause))
        return fail(error, GROK_ERROR_INPUT, "%s", cause->message);
    int version = g_key_file_get_integer(file, "grokscope", "format", NULL);
    if (version != FORMAT_VERSION) {
        return fail(error, GROK_ERROR_INPUT, "its format is %d, and this grokscope reads format %d",
                    version, FORMAT_VERSION);
    }
    Settings defaults = settings_default();
    *scene = scene_new(&defaults);
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    for (char **group = groups; *group != NULL; group++) {
        if (!read_group(file, *group, folder, scene, error))
            return false;
    }
    return true;
}

bool scene_parse(const char *text, const char *path, Scene *scene, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (read_scene(text, folder, scene, error))
        return true;
    g_prefix_error(error, "%s: ", path);
    return false;
}

bool scene_load(const char *path, Scene *scene, GError **error)
{
    g_autofree char *text = text_load(path, error);
    return text != NULL && scene_parse(text, path, scene, error);
}
