#include "app/run/source.h"

#include "app/parse.h"
#include "app/run/oddities.h"
#include "core/hide.h"
#include "core/shared.h"
#include "core/theory.h"
#include "io/code_file.h"
#include "io/pattern_file.h"
#include "io/text.h"

enum { DEFAULT_BITS = 512, DEFAULT_ORDER = 4 };

static void clear(void *data)
{
    Source *source = data;
    g_free(source->name);
    truth_free(source->truth != source->full ? source->truth : NULL);
    truth_free(source->full);
    code_free(source->code);
    patterns_unref(source->file);
    sets_free(source->visible);
    g_free(source->hidden);
    g_ptr_array_unref(source->notes);
}

Source *source_ref(const Source *source)
{
    return shared_ref(source);
}

void source_unref(Source *source)
{
    shared_unref(source, clear);
}

static char *file_label(const char *path)
{
    g_autofree char *base = g_path_get_basename(path);
    return text_name(base);
}

static bool read_code(Source *source, const Settings *settings, GError **error)
{
    source->code = code_file_read(settings->code, settings->transpose, source->notes, error);
    if (source->code == NULL)
        return false;
    source->name = file_label(settings->code);
    source->length = source->code->n;
    return settings->n == SETTING_AUTO || settings->n == source->length ||
           fail(error, GROK_ERROR_INPUT, "-n is %zu, but %s has %zu bits", (size_t)settings->n,
                source->name, source->length);
}

static void hint_at_code(const char *path, GError **error)
{
    if (error == NULL || !code_file_named(path))
        return;
    g_autoptr(GError) cause = g_steal_pointer(error);
    fail_with(error, (GrokError)cause->code, "%s (a code goes after --code)", cause->message);
}

static bool read_samples(Source *source, const Settings *settings, const Source *previous,
                         GError **error)
{
    source->piped = g_str_equal(settings->samples, "-");
    source->file = source->piped && previous != NULL && previous->piped
                       ? patterns_ref(previous->file)
                       : pattern_file_read(settings->samples, source->length, source->notes, error);
    if (source->file == NULL) {
        hint_at_code(settings->samples, error);
        return false;
    }
    if (source->length == 0)
        source->length = source->file->n;
    return true;
}

static bool draw_code(Source *source, const Settings *settings, RngKey key, const Job *job,
                      GError **error)
{
    Regular *shape = &source->shape;
    shape->girth = settings->girth != SETTING_AUTO ? (unsigned)settings->girth
                   : settings->hide == NULL        ? 4
                   : shape->bit_degree == 3        ? 8
                                                   : 6;
    if (source->length == 0)
        source->length = regular_nearest_length(*shape, DEFAULT_BITS);
    source->name = g_strdup_printf("(%u,%u) code", shape->bit_degree, shape->check_weight);
    source->code = regular_draw(*shape, source->length, key, job, error);
    return source->code != NULL;
}

/* The length comes from the code's file, else -n, else the patterns, else the default. */
static Source *open_source(const Settings *settings, RngKey key, const Source *previous,
                           const Job *job, GError **error)
{
    g_autoptr(Source) source = shared_new(Source);
    source->settings = *settings;
    source->notes = g_ptr_array_new_with_free_func(g_free);
    source->length = settings->n == SETTING_AUTO ? 0 : settings->n;
    const char *spec = settings->code == NULL && settings->samples == NULL ? "3,4" : settings->code;
    bool regular = spec != NULL && parse_degrees(spec, &source->shape);
    bool uniform = g_strcmp0(spec, "random") == 0;
    if (spec != NULL && !regular && !uniform && !read_code(source, settings, error))
        return NULL;
    if (settings->samples != NULL && !read_samples(source, settings, previous, error))
        return NULL;
    if (regular && !draw_code(source, settings, key, job, error))
        return NULL;
    if (uniform) {
        source->length = source->length > 0 ? source->length : DEFAULT_BITS;
        source->name = g_strdup("random bits");
        source->code = code_new(source->length, sets_new());
    }
    if (spec == NULL)
        source->name = file_label(settings->samples);
    return g_steal_pointer(&source);
}

Source *source_new_bare(const Settings *settings, const Job *job, GError **error)
{
    return open_source(settings, (RngKey){settings->seed, 1}, NULL, job, error);
}

static bool choose_hidden(Source *source, const char *text, RngKey key, size_t *count,
                          GError **error)
{
    HideSpec spec;
    if (!parse_hide(text, source->length, &spec, error))
        return false;
    if (spec.list != NULL) {
        *count = spec.list->len;
        source->hidden = g_new(Bit, *count);
        for (size_t i = 0; i < *count; i++)
            source->hidden[i] = (Bit)g_array_index(spec.list, size_t, i) - 1;
        g_array_unref(spec.list);
    } else if (spec.depth > 0 && source->code == NULL) {
        return fail(error, GROK_ERROR_INPUT, "a tree of hidden bits needs --code");
    } else if (spec.depth > 0 || spec.count > 0) {
        g_autoptr(Code) blank = code_new(source->length, sets_new());
        source->hidden = hide_choose(source->code != NULL ? source->code : blank, spec.depth,
                                     spec.count, key, count, error);
        if (source->hidden == NULL)
            return false;
    }
    return *count + 2 <= source->length ||
           fail(error, GROK_ERROR_INPUT, "at least two bits must stay visible");
}

static bool hide_bits(Source *source, const Settings *settings, RngKey key, GError **error)
{
    size_t count = 0;
    if (settings->hide != NULL && !choose_hidden(source, settings->hide, key, &count, error)) {
        if (error != NULL && !g_str_has_prefix((*error)->message, "--hide"))
            g_prefix_error(error, "--hide: ");
        return false;
    }
    source->visible = sets_new();
    for (Bit bit = 0, passed = 0; bit < source->length; bit++) {
        if (passed < count && source->hidden[passed] == bit)
            passed++;
        else if (!sets_add(source->visible, (Set){&bit, 1}, error))
            return false;
    }
    return true;
}

/* A file may hold every bit, or only the visible ones; then the hidden columns become zero. */
static bool fit_file(Source *source, const char *path, GError **error)
{
    if (source->file->n == source->length) {
        if (source->code != NULL)
            oddities_against_code(source->file, source->code, source->notes);
    } else if (source->file->n == source->visible->count) {
        g_autoptr(Sets) columns = sets_transpose(source->visible, source->length, error);
        g_autoptr(Patterns) narrow = source->file;
        source->file = columns == NULL ? NULL : patterns_derive(narrow, columns, error);
        if (source->file == NULL)
            return false;
    } else {
        return fail(error, GROK_ERROR_INPUT, "%s: the patterns have %zu bits, but %s %zu", path,
                    source->file->n, source->code != NULL ? "the code has" : "-n is",
                    source->length);
    }
    oddities_of_columns(source->file, source->visible, source->notes);
    return true;
}

Source *source_new(const Settings *settings, uint64_t trial, const Source *previous, const Job *job,
                   GError **error)
{
    RngKey key = {settings->seed, trial};
    job_stage(job, "preparing the code");
    g_autoptr(Source) source = open_source(settings, key, previous, job, error);
    if (source == NULL || !hide_bits(source, settings, key, error) ||
        (source->file != NULL && !fit_file(source, settings->samples, error)))
        return NULL;
    if (source->code != NULL) {
        source->truth = source->full = truth_new(source->code, job, error);
        if (source->full != NULL && source->visible->count < source->length)
            source->truth = truth_derive(source->full, source->visible, job, error);
        if (source->truth == NULL)
            return NULL;
    }
    return g_steal_pointer(&source);
}

Source *source_for(const Settings *settings, const Source *previous, const Job *job, GError **error)
{
    if (previous != NULL && settings_same(&previous->settings, settings, SCOPE_SOURCE))
        return source_ref(previous);
    return source_new(settings, 1, previous, job, error);
}

bool source_resizable(const Source *source)
{
    return source->file == NULL &&
           (source->shape.bit_degree > 0 || source->code->checks->count == 0);
}

static bool checks_share_parity(const Code *code, unsigned m)
{
    for (size_t i = 0; i < code->checks->count; i++) {
        size_t weight = sets_at(code->checks, i).weight;
        if (weight > 0 && weight % 2 != m % 2)
            return false;
    }
    return true;
}

Model source_model(const Source *source, const Settings *settings)
{
    Model model = {source->visible->count, DEFAULT_ORDER, {1, 1}, settings->weights == WEIGHTS_ALL};
    size_t largest = source->code == NULL ? 0 : code_largest_weight(source->code);
    if (settings->m != SETTING_AUTO)
        model.m = (unsigned)settings->m;
    else if (largest > 0)
        model.m = (unsigned)CLAMP(largest, 2, MAX_ORDER);
    if (settings->a != SETTING_AUTO)
        model.a = decimal_fraction(settings->a);
    else if (settings->noise > 0)
        model.a = theory_threshold_for_noise(model.n, model.m, decimal_value(settings->noise));
    if (settings->weights == WEIGHTS_AUTO)
        model.clamped = source->code == NULL || !checks_share_parity(source->code, model.m);
    return model;
}

size_t source_most(const Source *source, const Settings *settings)
{
    const Patterns *file = source->file;
    bool limited = file != NULL && file->count > settings->holdout;
    return limited ? file->count - settings->holdout : MAX_PATTERNS;
}
