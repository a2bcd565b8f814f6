#include "app/lessons/values.h"

#include "app/parse.h"
#include "app/run/discovery.h"
#include "core/theory.h"
#include "io/number.h"

#include <math.h>
#include <string.h>

/* What a value is read from. Only the part that its row names is sure to be current. */
typedef struct {
    const Scene *scene;
    const Facts *facts;
    const Row *row;
    const Descent *descent;
    const Mends *mends;
    const Discovery *discovery;
} Parts;

/* A number, or a word. Neither if the run does not know it. */
typedef struct {
    double number; /* or NAN */
    char *text;    /* as prose shows it; or NULL */
} Value;

static void value_clear(Value *value)
{
    g_free(value->text);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Value, value_clear)

static Value word(const char *text)
{
    return (Value){NAN, g_strdup(text)};
}

static Value count(Count number)
{
    if (number == COUNT_UNKNOWN)
        return word(NULL);
    return (Value){(double)number, g_strdup(number_exact(number).text)};
}

static Value size(size_t number)
{
    return count(number == SIZE_UNKNOWN ? COUNT_UNKNOWN : number);
}

/* To three significant digits, or to the nearest whole number if that has more. */
static Value real(double number)
{
    if (!isfinite(number))
        return word(NULL);
    if (number >= 100 && number < 1e15)
        return (Value){number, count((Count)llround(number)).text};
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return (Value){number, g_strdup(g_ascii_formatd(text, sizeof text, "%.3g", number))};
}

static Value share(double fraction)
{
    return isnan(fraction) ? word(NULL)
                           : (Value){fraction, g_strdup_printf("%.0f%%", 100 * fraction)};
}

static Value bit_string(const uint8_t *bits, size_t n)
{
    Value value = {NAN, g_malloc0(n + 1)};
    for (size_t i = 0; i < n; i++)
        value.text[i] = bits[i] ? '1' : '0';
    return value;
}

static Value newest_example(const Facts *facts)
{
    g_autofree uint8_t *bits = g_malloc(facts->examples->n);
    patterns_read(facts->examples, facts->P - 1, bits);
    return bit_string(bits, facts->model.n);
}

static Value first_flip(const Parts *r)
{
    if (r->descent->flips == 0)
        return word(NULL);
    return word(naming_bit(r->facts->naming, r->descent->steps[1].bit).text);
}

static Value selected_bits(const Parts *r)
{
    Set set = selection_set(&r->scene->check);
    return (Value){NAN, set.weight > 0 ? naming_set(r->facts->naming, set) : NULL};
}

static Value selected_mean(const Parts *r)
{
    Set set = selection_set(&r->scene->check);
    size_t P = r->facts->P;
    return real(set.weight > 0 ? (double)patterns_sum(r->facts->examples, set, P) / (double)P
                               : NAN);
}

static Tally tally(const Parts *r)
{
    if (r->discovery->matches == NULL)
        return (Tally){SIZE_UNKNOWN, SIZE_UNKNOWN, SIZE_UNKNOWN, SIZE_UNKNOWN};
    return discovery_tally(r->discovery, r->discovery->found->count);
}

static size_t last_round(const Latents *found)
{
    size_t round = 0;
    for (size_t i = 0; i < found->count; i++)
        round = MAX(round, found->latents[i].round);
    return round;
}

/* Each value's name, the part that it needs, and how it is read. */
/* clang-format off */
#define VALUES(X) \
    X(n, FACTS, size(r->facts->model.n)) \
    X(k, FACTS, size(r->facts->k)) \
    X(m, FACTS, size(r->facts->model.m)) \
    X(a, FACTS, real(fraction_value(r->facts->model.a))) \
    X(noise, FACTS, real(r->facts->noise)) \
    X(P, FACTS, size(r->facts->P)) \
    X(checks, FACTS, size(r->facts->source->code ? r->facts->source->code->checks->count : SIZE_UNKNOWN)) \
    X(codewords, FACTS, real(r->facts->k == SIZE_UNKNOWN ? NAN : exp2((double)r->facts->k))) \
    X(candidates, FACTS, real(model_couplings(r->facts->model))) \
    X(example, FACTS, newest_example(r->facts)) \
    X(check, FACTS, selected_bits(r)) \
    X(T, FACTS, selected_mean(r)) \
    X(theory_junk, FACTS, real(theory_junk(r->facts->model, r->facts->P))) \
    X(theory_P, FACTS, real(round(theory_asymptotic_transition(r->facts->model)))) \
    X(theory_T, FACTS, real(theory_noisy_mean(r->facts->model.m, r->facts->noise))) \
    X(k_hat, CURVE, size(r->row->learned.k_hat)) \
    X(couplings, CURVE, count(r->row->learned.couplings)) \
    X(true_checks, CURVE, count(r->row->true_count)) \
    X(junk, CURVE, count(r->row->junk)) \
    X(train, CURVE, share(r->row->train_accuracy)) \
    X(test, CURVE, share(r->row->test_accuracy)) \
    X(phase, CURVE, word(row_phase_name(r->row))) \
    X(damage, DESCENT, size(r->descent->steps[0].from_probe)) \
    X(start, DESCENT, bit_string(r->descent->start, r->descent->n)) \
    X(first_flip, DESCENT, first_flip(r)) \
    X(flips, DESCENT, size(r->descent->flips)) \
    X(errors, DESCENT, size(r->descent->steps[r->descent->flips].from_probe)) \
    X(nearest, DESCENT, size(r->descent->examples[0] + 1)) \
    X(verdict, DESCENT, word(verdict_name(r->descent->verdict))) \
    X(mended, MENDS, size(r->mends->mended)) \
    X(tried, MENDS, size(r->mends->tried)) \
    X(long_checks, LATENT, size(r->discovery->found->pass_count > 0 ? r->discovery->found->passes[0].long_checks : 0)) \
    X(latents, LATENT, size(r->discovery->found->count)) \
    X(rounds, LATENT, size(last_round(r->discovery->found))) \
    X(hidden, LATENT, size(tally(r).hidden)) \
    X(matched, LATENT, size(tally(r).matched)) \
    X(spurious, LATENT, size(tally(r).spurious))

#define AS_READER(name, part, value) static Value read_##name(const Parts *r) { return value; }
#define AS_ROW(name, part, value) {#name, PART_##part, read_##name},
/* clang-format on */

VALUES(AS_READER)

typedef struct {
    const char *name;
    PartId part;
    Value (*read)(const Parts *r);
} Named;

static const Named table[] = {VALUES(AS_ROW)};

static const Named *find(const char *term)
{
    g_autofree char *name = g_strndup(term, strcspn(term, "@"));
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        if (g_str_equal(table[i].name, name))
            return &table[i];
    }
    return NULL;
}

static void refuse_name(const char *term, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++)
        g_string_append_printf(names, " %s", table[i].name);
    fail_with(error, GROK_ERROR_INPUT, "there is no value named '%s', only:%s", term, names->str);
}

static Parts parts_of(const Scene *scene, const Snapshot *snapshot)
{
    const Curve *curve = snapshot_part(snapshot, PART_CURVE);
    const Fall *fall = snapshot_part(snapshot, PART_DESCENT);
    return (Parts){.scene = scene,
                   .facts = snapshot_part(snapshot, PART_FACTS),
                   .row = curve != NULL ? curve_now(curve) : NULL,
                   .descent = fall != NULL ? fall->descent : NULL,
                   .mends = snapshot_part(snapshot, PART_MENDS),
                   .discovery = snapshot_part(snapshot, PART_LATENT)};
}

static bool look_up(Lab *lab, const char *term, Value *value, GError **error)
{
    const Named *named = find(term);
    if (named == NULL) {
        refuse_name(term, error);
        return false;
    }
    const char *at = strchr(term, '@');
    uint64_t P = at == NULL ? 0 : SCENE_END;
    const Snapshot *snapshot = NULL;
    if (at == NULL || g_str_equal(at, "@end") || parse_whole(at + 1, 1, MAX_PATTERNS, &P, error))
        snapshot = lab_snapshot(lab, P, named->part, error);
    if (snapshot == NULL) {
        g_prefix_error(error, "%s: ", term);
        return false;
    }
    Parts parts = parts_of(lab_scene(lab), snapshot);
    *value = named->read(&parts);
    return value->text != NULL ||
           fail(error, GROK_ERROR_INPUT, "%s has no value in this scene", term);
}

/* The length of the name in "{name}", if that is how `text` begins; else 0. */
static size_t braced_name(const char *text)
{
    if (text[0] != '{' || !g_ascii_isalpha(text[1]))
        return 0;
    size_t length = strspn(text + 1, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_@");
    return text[length + 1] == '}' ? length : 0;
}

enum { LONGEST_EXPONENT = 20 };

/* A whole number that follows a ^ takes its place, raised. */
static void append_value(GString *out, const char *text)
{

    if (out->len == 0 || out->str[out->len - 1] != '^' ||
        text[strspn(text, G_CSET_DIGITS ",")] != '\0' || strlen(text) > LONGEST_EXPONENT) {
        g_string_append(out, text);
        return;
    }
    g_string_truncate(out, out->len - 1);
    g_string_append(out, number_raised(text).text);
}

bool values_fill(Lab *lab, const char *line, GString *out, GError **error)
{
    while (*line != '\0') {
        size_t length = braced_name(line), quoted = *line == '{' ? braced_name(line + 1) : 0;
        if (quoted > 0 && line[quoted + 3] == '}') {
            g_string_append_len(out, line + 1, (gssize)quoted + 2);
            line += quoted + 4;
        } else if (length > 0) {
            g_autofree char *term = g_strndup(line + 1, length);
            g_auto(Value) value = {0};
            if (!look_up(lab, term, &value, error))
                return false;
            append_value(out, value.text);
            line += length + 2;
        } else {
            g_string_append_c(out, *line++);
        }
    }
    return true;
}

/* The right side of a claim: a word if the left side is one, else a number or another value. */
static bool read_right(Lab *lab, const char *term, const Value *left, Value *right, GError **error)
{
    if (!isnan(left->number) && find(term) != NULL)
        return look_up(lab, term, right, error);
    *right = word(term);
    if (isnan(left->number))
        return true;
    char *rest = NULL;
    right->number = g_ascii_strtod(term, &rest);
    if (rest > term && g_str_equal(rest, "%"))
        right->number /= 100;
    else if (*rest != '\0' || !isfinite(right->number))
        return fail(error, GROK_ERROR_INPUT, "'%s' is neither a number nor a value's name", term);
    return true;
}

bool values_expect(Lab *lab, const char *claim, GError **error)
{
    static const char *const signs[] = {"=", "!=", "<", "<=", ">", ">=", NULL};
    const char *at = claim + strcspn(claim, "=!<>");
    g_autofree char *name = g_strstrip(g_strndup(claim, (size_t)(at - claim)));
    g_autofree char *sign = g_strndup(at, strspn(at, "=!<>"));
    g_autofree char *other = g_strstrip(g_strdup(at + strlen(sign)));
    if (!g_strv_contains(signs, sign) || *name == '\0' || *other == '\0') {
        return fail(error, GROK_ERROR_INPUT,
                    "expect compares with one of = != < <= > >=, as in: expect junk < 100");
    }
    g_auto(Value) left = {0}, right = {0};
    if (!look_up(lab, name, &left, error) || !read_right(lab, other, &left, &right, error))
        return false;
    bool words = isnan(left.number) || isnan(right.number);
    if (words && strpbrk(sign, "<>") != NULL)
        return fail(error, GROK_ERROR_INPUT, "words compare only with = and !=");
    bool equal = words ? g_str_equal(left.text, right.text) : left.number == right.number;
    char found = (char)(equal ? '=' : left.number < right.number ? '<' : '>');
    if (*sign == '!' ? !equal : strchr(sign, found) != NULL)
        return true;
    bool named = !g_str_equal(other, right.text);
    g_autofree char *also =
        named ? g_strdup_printf(" and %s is %s", other, right.text) : g_strdup("");
    return fail(error, GROK_ERROR_INPUT, "expected %s, but %s is %s%s", claim, name, left.text,
                also);
}
