#include "app/lessons/lesson.h"

#include "io/bundle.h"
#include "io/text.h"

#include <cmark.h>
#include <string.h>

const char *const lesson_names[] = {"tour",      "checks", "memories", "grokking", "pairs",
                                    "threshold", "noise",  "latent",   "lecture",  NULL};

enum { MAX_LESSON_BYTES = 1 << 20, MAX_CUES = 100000 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cmark_node, cmark_node_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cmark_iter, cmark_iter_free)

typedef struct {
    Lesson *lesson;
    char **lines;
    int line_count;
    size_t cue_count;
    Lesson *lender;   /* the bundled lesson whose scene the last step left, if it was borrowed */
    size_t lent_upto; /* the steps of it that have had their effect */
} Parser;

bool cue_blame(const Cue *cue, GError **error)
{
    g_prefix_error(error, "%s:%d: ", cue->file, cue->line);
    return false;
}

static const char *keep(const Parser *parser, const char *text)
{
    return text == NULL ? NULL : g_string_chunk_insert_const(parser->lesson->strings, text);
}

static Cue cue_at(const Parser *parser, CueKind kind, const char *text, int line)
{
    return (Cue){kind, text, parser->lesson->name, line};
}

static Step *last_step(const Parser *parser)
{
    GArray *steps = parser->lesson->steps;
    return steps->len > 0 ? &g_array_index(steps, Step, steps->len - 1) : NULL;
}

static void add_step(Parser *parser, Step step)
{
    step.title = keep(parser, step.title);
    step.answer = keep(parser, step.answer);
    step.cues = g_array_new(false, false, sizeof(Cue));
    g_array_append_val(parser->lesson->steps, step);
}

static void add_cue(Parser *parser, Cue cue)
{
    cue.text = keep(parser, cue.text);
    cue.file = keep(parser, cue.file);
    g_array_append_val(last_step(parser)->cues, cue);
    parser->cue_count++;
}

/* The words under a node, without their markup, on one line. */
static char *plain_text(cmark_node *node)
{
    GString *text = g_string_new(NULL);
    g_autoptr(cmark_iter) walk = cmark_iter_new(node);
    while (cmark_iter_next(walk) != CMARK_EVENT_DONE) {
        cmark_node *each = cmark_iter_get_node(walk);
        cmark_node_type type = cmark_node_get_type(each);
        if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK)
            g_string_append_c(text, ' ');
        else if (cmark_node_get_literal(each) != NULL)
            g_string_append(text, cmark_node_get_literal(each));
    }
    return g_string_free(text, false);
}

/* Cuts a closing "(2 min)" or "(90 s)" off a heading, and returns its seconds, or 0. */
static unsigned cut_time(char *title)
{
    char *bracket = strrchr(title, '('), *unit = NULL;
    if (bracket == NULL || !g_ascii_isdigit(bracket[1]))
        return 0;
    double amount = g_ascii_strtod(bracket + 1, &unit);
    unit += strspn(unit, " ");
    double seconds = g_str_equal(unit, "min)") ? 60 * amount : g_str_equal(unit, "s)") ? amount : 0;
    if (seconds < 1 || seconds > 24 * 3600)
        return 0;
    *bracket = '\0';
    g_strchomp(title);
    return (unsigned)seconds;
}

/* Whether a link's fragment names this heading: both have the same letters and digits. */
static bool names_title(const char *fragment, const char *title)
{
    for (;; fragment++, title++) {
        while (*fragment != '\0' && !g_ascii_isalnum(*fragment))
            fragment++;
        while (*title != '\0' && !g_ascii_isalnum(*title))
            title++;
        if (*title == '\0' || g_ascii_tolower(*fragment) != g_ascii_tolower(*title))
            return *fragment == *title;
    }
}

/* Copies a step's cues into the last step: all of them, or only those that change the scene. */
static void copy_cues(Parser *parser, const Step *from, bool all)
{
    for (guint i = 0; i < from->cues->len; i++) {
        Cue cue = g_array_index(from->cues, Cue, i);
        if (all || cue.kind == CUE_COMMAND || cue.kind == CUE_RESET)
            add_cue(parser, cue);
    }
}

/* Adds step `index` of `lender`, which the parser takes over, and its answers. The commands of the
 * steps before it come first, so that it shows the scene that it shows at home. */
static void add_borrowed(Parser *parser, Lesson *lender, size_t index, Step step)
{
    bool continues = parser->lender != NULL && g_str_equal(parser->lender->name, lender->name) &&
                     parser->lent_upto <= index;
    add_step(parser, step);
    if (!continues)
        add_cue(parser, cue_at(parser, CUE_RESET, "", step.heading.line));
    for (size_t i = continues ? parser->lent_upto : 0; i <= index; i++)
        copy_cues(parser, lesson_step(lender, i), i == index);
    step.seconds = 0;
    while (++index < lender->steps->len && lesson_step(lender, index)->answer != NULL) {
        step.answer = lesson_step(lender, index)->answer;
        add_step(parser, step);
        copy_cues(parser, lesson_step(lender, index), true);
    }
    lesson_free(parser->lender);
    parser->lender = lender;
    parser->lent_upto = index;
}

/* `link` is like "grokking.md#the-leap". */
static bool borrow(Parser *parser, const char *link, Step step, GError **error)
{
    g_autofree char *name = g_strndup(link, strcspn(link, ".#"));
    const char *fragment = strchr(link, '#');
    if (fragment == NULL || !g_strv_contains(lesson_names, name)) {
        return fail(error, GROK_ERROR_INPUT,
                    "a heading may link only to a step of a bundled lesson, as in "
                    "grokking.md#the-leap, and not to '%s'",
                    link);
    }
    g_autoptr(Lesson) lender = lesson_open(name, error);
    for (size_t i = 0; lender != NULL && i < lender->steps->len; i++) {
        if (names_title(fragment, lesson_step(lender, i)->title)) {
            add_borrowed(parser, g_steal_pointer(&lender), i, step);
            return true;
        }
    }
    return lender != NULL &&
           fail(error, GROK_ERROR_INPUT, "the lesson %s has no step '%s'", name, fragment + 1);
}

static bool read_heading(Parser *parser, cmark_node *node, GError **error)
{
    g_autofree char *title = plain_text(node);
    Step step = {.title = title,
                 .seconds = cut_time(title),
                 .heading = cue_at(parser, CUE_PROSE, "", cmark_node_get_start_line(node))};
    int level = cmark_node_get_heading_level(node);
    if (level == 1 && parser->lesson->title == NULL && last_step(parser) == NULL) {
        parser->lesson->title = keep(parser, title);
        return true;
    }
    if (level == 1)
        return fail(error, GROK_ERROR_INPUT, "only the title begins with #; a step begins with ##");
    if (level > 2 && last_step(parser) == NULL)
        return fail(error, GROK_ERROR_INPUT, "an answer (###) must follow a step (##)");
    if (level > 2 && step.seconds > 0)
        return fail(error, GROK_ERROR_INPUT, "an answer shares the time of its step (##)");
    if (level > 2) {
        step.answer = title;
        step.title = last_step(parser)->title;
    } else if (cmark_node_get_type(cmark_node_first_child(node)) == CMARK_NODE_LINK) {
        return borrow(parser, cmark_node_get_url(cmark_node_first_child(node)), step, error);
    }
    add_step(parser, step);
    return true;
}

static bool holds_commands(cmark_node *node)
{
    const char *language = cmark_node_get_fence_info(node);
    return language != NULL &&
           (*language == '\0' || g_ascii_strcasecmp(language, "grokscope") == 0);
}

static bool read_commands(Parser *parser, cmark_node *node, GError **error)
{
    if (last_step(parser) == NULL)
        return fail(error, GROK_ERROR_INPUT, "commands belong under a step's heading (##)");
    int number = cmark_node_get_start_line(node);
    const char *opening = parser->lines[MIN(number, parser->line_count) - 1];
    number += strstr(opening, "```") != NULL || strstr(opening, "~~~") != NULL;
    g_auto(GStrv) lines = g_strsplit(cmark_node_get_literal(node), "\n", -1);
    for (char **each = lines; *each != NULL; each++, number++) {
        const char *line = g_strstrip(*each);
        line += *line == ':';
        size_t length = strcspn(line, " \t");
        if (length == strlen("expect") && g_str_has_prefix(line, "expect")) {
            add_cue(parser, cue_at(parser, CUE_CLAIM, g_strchug((char *)line + length), number));
        } else if (*line != '\0' && *line != '#') {
            add_cue(parser, cue_at(parser, CUE_COMMAND, line, number));
            g_clear_pointer(&parser->lender, lesson_free);
        }
    }
    return true;
}

/* Commands in a list or a quotation would be shown and not run, which no writer means. */
static bool refuse_nested_commands(cmark_node *node, GError **error)
{
    g_autoptr(cmark_iter) walk = cmark_iter_new(node);
    while (cmark_iter_next(walk) != CMARK_EVENT_DONE) {
        if (holds_commands(cmark_iter_get_node(walk))) {
            return fail(error, GROK_ERROR_INPUT,
                        "this list or quotation holds a block of commands; move the block to the "
                        "left margin, or open it with ```text to show it");
        }
    }
    return true;
}

/* Keeps the lines from this block to the next. */
static void read_prose(Parser *parser, cmark_node *node)
{
    if (last_step(parser) == NULL) {
        g_autofree char *summary = plain_text(node);
        if (*parser->lesson->summary == '\0')
            parser->lesson->summary = keep(parser, summary);
        return;
    }
    cmark_node *next = cmark_node_next(node);
    int first = cmark_node_get_start_line(node), last = parser->line_count;
    if (next != NULL)
        last = MIN(last, cmark_node_get_start_line(next) - 1);
    while (last >= first && parser->lines[last - 1][strspn(parser->lines[last - 1], " \t")] == '\0')
        last--;
    for (int line = first; line <= last; line++)
        add_cue(parser, cue_at(parser, CUE_PROSE, parser->lines[line - 1], line));
    add_cue(parser, cue_at(parser, CUE_PROSE, "", last));
}

static bool read_block(Parser *parser, cmark_node *node, GError **error)
{
    cmark_node_type type = cmark_node_get_type(node);
    if (parser->cue_count > MAX_CUES)
        return fail(error, GROK_ERROR_INPUT, "a lesson may have at most %d lines", MAX_CUES);
    if (type == CMARK_NODE_HEADING)
        return read_heading(parser, node, error);
    if (holds_commands(node))
        return read_commands(parser, node, error);
    if (type == CMARK_NODE_THEMATIC_BREAK ||
        (type == CMARK_NODE_HTML_BLOCK && g_str_has_prefix(cmark_node_get_literal(node), "<!--")))
        return true;
    read_prose(parser, node);
    return refuse_nested_commands(node, error);
}

static bool check_encoding(const Parser *parser, GError **error)
{
    for (int i = 0; i < parser->line_count; i++) {
        if (!g_utf8_validate(parser->lines[i], -1, NULL)) {
            return fail(error, GROK_ERROR_INPUT, "%s:%d: this is not UTF-8; save the file as that",
                        parser->lesson->name, i + 1);
        }
    }
    return true;
}

static bool read_document(Parser *parser, const char *text, GError **error)
{
    g_autoptr(cmark_node) document = cmark_parse_document(text, strlen(text), CMARK_OPT_DEFAULT);
    for (cmark_node *node = cmark_node_first_child(document); node; node = cmark_node_next(node)) {
        Cue place = cue_at(parser, CUE_PROSE, "", cmark_node_get_start_line(node));
        if (!read_block(parser, node, error))
            return cue_blame(&place, error);
    }
    return last_step(parser) != NULL ||
           fail(error, GROK_ERROR_INPUT, "%s: it has no steps; each begins with a ## heading",
                parser->lesson->name);
}

static void clear_step(void *step)
{
    g_array_unref(((Step *)step)->cues);
}

Lesson *lesson_parse(const char *text, const char *name, GError **error)
{
    if (strlen(text) > MAX_LESSON_BYTES) {
        fail_with(error, GROK_ERROR_INPUT, "%s: a lesson may be at most 1 MiB long", name);
        return NULL;
    }
    g_autoptr(Lesson) lesson = g_new0(Lesson, 1);
    lesson->strings = g_string_chunk_new(4096);
    lesson->name = g_string_chunk_insert(lesson->strings, name);
    lesson->summary = "";
    lesson->steps = g_array_new(false, false, sizeof(Step));
    g_array_set_clear_func(lesson->steps, clear_step);

    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    Parser parser = {.lesson = lesson, .lines = lines, .line_count = (int)g_strv_length(lines)};
    bool read = check_encoding(&parser, error) && read_document(&parser, text, error);
    lesson_free(parser.lender);
    if (lesson->title == NULL)
        lesson->title = lesson->name;
    return read ? g_steal_pointer(&lesson) : NULL;
}

Lesson *lesson_open(const char *name, GError **error)
{
    g_autofree char *path = g_strdup_printf("data/lessons/%s.md", name);
    for (const BundledFile *file = bundled_files; file->path != NULL; file++) {
        if (g_str_equal(file->path, path))
            return lesson_parse(file->text, name, error);
    }
    g_autofree char *shown = text_name(name);
    if (!g_file_test(name, G_FILE_TEST_IS_REGULAR)) {
        g_autofree char *names = g_strjoinv(", ", (char **)lesson_names);
        fail_with(error, GROK_ERROR_INPUT,
                  "%s is neither a regular file nor one of the bundled lessons: %s", shown, names);
        return NULL;
    }
    g_autofree char *text = text_load(name, error), *folder = g_path_get_dirname(name);
    Lesson *lesson = text == NULL ? NULL : lesson_parse(text, shown, error);
    if (lesson != NULL)
        lesson->folder = g_string_chunk_insert(lesson->strings, folder);
    return lesson;
}

void lesson_free(Lesson *lesson)
{
    if (lesson == NULL)
        return;
    g_array_unref(lesson->steps);
    g_string_chunk_free(lesson->strings);
    g_free(lesson);
}

unsigned lesson_seconds_before(const Lesson *lesson, size_t index)
{
    unsigned seconds = 0;
    for (size_t i = 0; i < index; i++)
        seconds += lesson_step(lesson, i)->seconds;
    return seconds;
}
