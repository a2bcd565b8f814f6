#include "tui/prose.h"

#include "plot/cells.h"
#include "plot/spelling.h"

#include <cmark.h>
#include <string.h>

typedef struct {
    int indent;
    char *text;
    guint8 *roles; /* one for each byte */
} Line;

typedef struct {
    GPtrArray *lines;
    Canvas *ruler;
    int width;
    bool ascii;
    GString *text, *roles; /* the paragraph so far, spelled, and the role of each byte */
    int indent;            /* of the list item or quotation that it is in */
    int hang;              /* columns that its first line has already been given a marker for */
    int emphasis;          /* depth */
} Writer;

enum { INDENT = 3 };

static void line_free(void *pointer)
{
    Line *line = pointer;
    g_free(line->text);
    g_free(line->roles);
    g_free(line);
}

GPtrArray *prose_new(void)
{
    return g_ptr_array_new_with_free_func(line_free);
}

static void add_line(GPtrArray *lines, int indent, const char *text, const char *roles)
{
    Line line = {indent, g_strdup(text), g_memdup2(roles, strlen(text))};
    g_ptr_array_add(lines, g_memdup2(&line, sizeof line));
}

static void write_text(Writer *writer, Role role, const char *text)
{
    g_autofree char *untabbed = g_strdelimit(g_strdup(text), "\t", ' ');
    g_autofree char *spelled = spell(untabbed, writer->ascii);
    g_string_append(writer->text, spelled);
    while (writer->roles->len < writer->text->len)
        g_string_append_c(writer->roles, (char)role);
}

static bool is_operator(char character)
{
    return character == '=' || character == '+';
}

/* The paragraph without the spaces at which it should not break: in code and in equations. */
static char *tie_words(const Writer *writer)
{
    char *tied = g_strdup(writer->text->str);
    for (size_t i = 1; i < writer->text->len; i++) {
        bool equation = is_operator(tied[i - 1]) || is_operator(tied[i + 1]);
        if (tied[i] == ' ' && (equation || writer->roles->str[i] == ROLE_ACCENT))
            tied[i] = '_';
    }
    return tied;
}

/* Wraps the paragraph so far. A list's marker stands in front of its first line. */
static void end_line(Writer *writer)
{
    int indent = MIN(writer->indent, writer->width / 2), hang = writer->hang;
    g_autofree char *tied = tie_words(writer);
    g_autoptr(GPtrArray) wrapped = canvas_wrap(writer->ruler, writer->width - indent, tied + hang);
    size_t from = 0;
    for (guint i = 0; i < wrapped->len; i++, hang = 0) {
        size_t length = MIN((size_t)hang + strlen(wrapped->pdata[i]), writer->text->len - from);
        g_autofree char *text = g_strndup(writer->text->str + from, length);
        add_line(writer->lines, MAX(indent - hang, 0), text, writer->roles->str + from);
        from += length + strspn(writer->text->str + from + length, " ");
    }
    g_string_truncate(writer->text, 0);
    g_string_truncate(writer->roles, 0);
    writer->hang = 0;
}

static void write_verbatim(Writer *writer, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line != NULL && (**line != '\0' || line[1] != NULL); line++) {
        write_text(writer, ROLE_STRONG, *line);
        end_line(writer);
    }
}

static void begin_item(Writer *writer, cmark_node *item)
{
    cmark_node *list = cmark_node_parent(item);
    int number = cmark_node_get_list_start(list);
    bool ordered = cmark_node_get_list_type(list) == CMARK_ORDERED_LIST;
    for (cmark_node *each = item; ordered && (each = cmark_node_previous(each)) != NULL;)
        number++;
    if (writer->text->len > 0)
        end_line(writer);
    g_autofree char *marker = ordered ? g_strdup_printf("%d. ", number) : g_strdup(" - ");
    write_text(writer, ROLE_ACCENT, marker);
    writer->hang = (int)strlen(marker);
}

static void visit(Writer *writer, cmark_node *node, bool entering)
{
    switch (cmark_node_get_type(node)) {
    case CMARK_NODE_TEXT:
    case CMARK_NODE_HTML_INLINE:
        write_text(writer, writer->emphasis > 0 ? ROLE_STRONG : ROLE_TEXT,
                   cmark_node_get_literal(node));
        break;
    case CMARK_NODE_CODE:
        write_text(writer, ROLE_ACCENT, cmark_node_get_literal(node));
        break;
    case CMARK_NODE_SOFTBREAK:
        write_text(writer, ROLE_TEXT, " ");
        break;
    case CMARK_NODE_CODE_BLOCK:
    case CMARK_NODE_HTML_BLOCK:
        write_verbatim(writer, cmark_node_get_literal(node));
        break;
    case CMARK_NODE_EMPH:
    case CMARK_NODE_STRONG:
        writer->emphasis += entering ? 1 : -1;
        break;
    case CMARK_NODE_ITEM:
    case CMARK_NODE_BLOCK_QUOTE:
        writer->indent += entering ? INDENT : -INDENT;
        if (entering && cmark_node_get_type(node) == CMARK_NODE_ITEM)
            begin_item(writer, node);
        break;
    case CMARK_NODE_LINEBREAK:
    case CMARK_NODE_PARAGRAPH:
    case CMARK_NODE_HEADING:
        if (writer->text->len > (size_t)writer->hang)
            end_line(writer);
        break;
    default:
        break;
    }
}

void prose_add(GPtrArray *lines, const char *markdown, int width, bool ascii, bool spaced)
{
    g_autoptr(Cells) cells = cells_new(1, 1, ascii ? GLYPHS_ASCII : GLYPHS_BLOCK);
    g_autoptr(GString) text = g_string_new(NULL), roles = g_string_new(NULL);
    Writer writer = {lines, cells_canvas(cells), width, ascii, text, roles, 0, 0, 0};
    cmark_node *document = cmark_parse_document(markdown, strlen(markdown), CMARK_OPT_DEFAULT);
    cmark_iter *walk = cmark_iter_new(document);
    for (cmark_event_type event; (event = cmark_iter_next(walk)) != CMARK_EVENT_DONE;) {
        cmark_node *node = cmark_iter_get_node(walk);
        bool entering = event == CMARK_EVENT_ENTER;
        if (spaced && entering && cmark_node_parent(node) == document && lines->len > 0)
            add_line(lines, 0, "", "");
        visit(&writer, node, entering);
    }
    cmark_iter_free(walk);
    cmark_node_free(document);
}

void prose_draw(Canvas *canvas, Rect area, const GPtrArray *lines, guint first, Role role,
                bool emphasized)
{
    for (int row = 0; row < area.height && first + (guint)row < lines->len; row++) {
        const Line *line = lines->pdata[first + (guint)row];
        int x = area.x + line->indent;
        for (int from = 0, to = 0; line->text[from] != '\0'; from = to) {
            while (line->text[to] != '\0' && line->roles[to] == line->roles[from])
                to++;
            Role own = emphasized && line->roles[from] != ROLE_TEXT ? line->roles[from] : role;
            x += canvas_printf(canvas, x, area.y + row, ALIGN_LEFT, own, "%.*s", to - from,
                               line->text + from);
        }
    }
}
