/* MacKay's alist: two sizes, two largest degrees, the degrees of each side, then each side's lists
 * of neighbours. Nothing in it says which side is the bits. */
#include "io/matrix.h"

#include <string.h>

/* Our own first line, where the sizes would mislead. Other programs skip it as a comment. */
static const char BITS_FIRST[] = "# alist, bits first\n";

typedef struct {
    const char *noun;   /* "bit" or "check" */
    size_t count, most; /* how many there are, and their largest degree */
    size_t edges;
    size_t *degrees;
} Side;

static bool is_marked(const Reader *top)
{
    return strncmp(top->next, BITS_FIRST, sizeof BITS_FIRST - 1) == 0;
}

bool alist_recognises(Reader reader)
{
    return is_marked(&reader) || matrix_find_header(&reader) >= 2;
}

static bool read_sizes(Reader *reader, Side sides[2])
{
    size_t field = 2;
    if (!reader_count(reader, "the number of bits", &sides[0].count) ||
        !reader_count(reader, "the number of checks", &sides[1].count) ||
        (reader_fields_left(reader) > 0 && !reader_count(reader, "the size of the field", &field)))
        return false;
    return field == 2 || reader_fail(reader, "not binary: this alist is over GF(%zu)", field);
}

static bool read_largest(Reader *reader, Side sides[2])
{
    if (!reader_line(reader))
        return reader_fail(reader, "truncated: the alist ends after its sizes");
    size_t count = reader_fields_left(reader);
    if (count != 2) {
        return reader_fail(reader,
                           "an alist's second line has its two largest degrees, not %zu number%s",
                           count, plural(count));
    }
    return reader_count(reader, "the largest degree", &sides[0].most) &&
           reader_count(reader, "the largest degree", &sides[1].most);
}

/* The degrees may run over several lines, but end with one. */
static bool read_degrees(Reader *reader, Side *side, const Side *other)
{
    size_t left = 0;
    for (size_t i = 0; i < side->count; i++, left--) {
        if (left == 0 && (!reader_line(reader) || (left = reader_fields_left(reader)) == 0)) {
            return reader_fail(reader, "truncated: the file ends after %zu of the %zu %s degrees",
                               i, side->count, side->noun);
        }
        if (left > side->count - i) {
            return reader_fail(reader, "the %s degrees do not number %zu, as the header declares",
                               side->noun, side->count);
        }
        if (!reader_count(reader, "a degree", &side->degrees[i]))
            return false;
        if (side->degrees[i] > MIN(side->most, other->count)) {
            return reader_fail(reader,
                               "%s %zu has degree %zu, where the header allows %zu: the lines of "
                               "degrees are missing or wrong",
                               side->noun, i + 1, side->degrees[i], MIN(side->most, other->count));
        }
        side->edges += side->degrees[i];
        if (!matrix_ones_fit(reader, side->edges))
            return false;
    }
    return true;
}

/* Takes this line's entries, without the zeros that pad it. `bits` keeps the first `room`. */
static bool read_entries(Reader *reader, const Side *other, Bit *bits, size_t room, size_t *count)
{
    *count = 0;
    for (size_t left = reader_fields_left(reader); left > 0; left--) {
        size_t entry;
        if (!reader_count(reader, "an index", &entry))
            return false;
        if (entry > other->count) {
            return reader_fail(reader, "there is no %s %zu: the header declares %zu", other->noun,
                               entry, other->count);
        }
        if (entry > 0 && (*count)++ < room)
            bits[*count - 1] = (Bit)(entry - 1);
    }
    return true;
}

/* An empty list is a line of zeros, a blank line or no line at all, so all those are passed over.
 */
static bool read_list(Reader *reader, const Side *side, const Side *other, size_t index, Bit *bits,
                      Set *list)
{
    size_t degree = side->degrees[index];
    size_t count = 0;
    while (degree > 0 && count == 0) {
        if (!reader_line(reader)) {
            return reader_fail(reader, "truncated: the file ends after %zu of the %zu %s lists",
                               index, side->count, side->noun);
        }
        if (!read_entries(reader, other, bits, degree, &count))
            return false;
    }
    if (count != degree) {
        return reader_fail(reader, "%s %zu has degree %zu, but lists %zu %s%s (indices start at 1)",
                           side->noun, index + 1, degree, count, other->noun, plural(count));
    }
    *list = set_of(bits, count);
    return list->weight == count || reader_fail(reader, "%s %zu lists the same %s twice",
                                                side->noun, index + 1, other->noun);
}

/* The first half gives the matrix, and the second must say the same. */
static bool read_lists(Reader *reader, const Side sides[2], Matrix *matrix)
{
    g_autofree Bit *bits = g_new(Bit, MAX(sides[0].count, sides[1].count));
    Set list;
    for (size_t i = 0; i < sides[0].count; i++) {
        if (!read_list(reader, &sides[0], &sides[1], i, bits, &list) ||
            !matrix_add_row(matrix, reader, list))
            return false;
    }
    g_autoptr(Sets) columns = sets_transpose(matrix->rows, matrix->columns, reader->error);
    for (size_t i = 0; columns != NULL && i < sides[1].count; i++) {
        if (!read_list(reader, &sides[1], &sides[0], i, bits, &list))
            return false;
        if (set_compare(list, sets_at(columns, i)) != 0) {
            return reader_fail(reader, "the list of %s %zu contradicts the lists of the %ss above",
                               sides[1].noun, i + 1, sides[0].noun);
        }
    }
    return columns != NULL;
}

static bool read_end(Reader *reader)
{
    while (reader_line(reader)) {
        for (Field field; reader_field(reader, &field);) {
            if (!field_is(field, "0"))
                return reader_fail(reader, "%s follows the last list", field_quoted(field).text);
        }
    }
    return true;
}

bool alist_parse(Reader *reader, Matrix *matrix)
{
    bool marked = is_marked(reader);
    Side sides[2] = {{0}};
    matrix_find_header(reader);
    if (!read_sizes(reader, sides))
        return false;
    bool asked = matrix->transposed;
    bool bits_first = (marked || sides[0].count >= sides[1].count) != asked;
    matrix->transposed = bits_first;
    sides[!bits_first].noun = "bit";
    sides[bits_first].noun = "check";
    if (!matrix_size(matrix, reader, sides[0].count, sides[1].count))
        return false;
    g_autofree size_t *degrees = g_new0(size_t, sides[0].count + sides[1].count);
    sides[0].degrees = degrees;
    sides[1].degrees = degrees + sides[0].count;
    if (!read_largest(reader, sides) || !read_degrees(reader, &sides[0], &sides[1]) ||
        !read_degrees(reader, &sides[1], &sides[0]))
        return false;
    if (sides[0].edges != sides[1].edges) {
        return reader_fail(reader, "the %s degrees add up to %zu, but the %s degrees to %zu",
                           sides[0].noun, sides[0].edges, sides[1].noun, sides[1].edges);
    }
    if (!read_lists(reader, sides, matrix) || !read_end(reader))
        return false;
    if (!marked || asked) {
        reader_note(reader, "read as an alist with %ss first: %zu bits, %zu checks (%s)",
                    sides[0].noun, sides[!bits_first].count, sides[bits_first].count,
                    asked ? "as --transpose asks" : "--transpose swaps them");
    }
    return true;
}

static size_t largest_degree(const Sets *lists)
{
    return code_largest_weight(&(Code){.checks = (Sets *)lists});
}

static void write_degrees(const Sets *lists, FILE *stream)
{
    for (size_t i = 0; i < lists->count; i++)
        fprintf(stream, i == 0 ? "%zu" : " %zu", sets_at(lists, i).weight);
    fputc('\n', stream);
}

/* MacKay's programs need the padding. It is left out where it would swamp the file. */
static void write_lists(const Sets *lists, FILE *stream)
{
    size_t width = largest_degree(lists);
    if (width == 0 || (uint64_t)width * lists->count > MAX_ONES)
        width = 1;
    for (size_t i = 0; i < lists->count; i++) {
        Set list = sets_at(lists, i);
        for (size_t j = 0; j < MAX(width, list.weight); j++)
            fprintf(stream, j == 0 ? "%u" : " %u", j < list.weight ? list.bits[j] + 1 : 0);
        fputc('\n', stream);
    }
}

void alist_write(const Code *code, FILE *stream)
{
    g_autoptr(Sets) by_bit = sets_transpose(code->checks, code->n, NULL);
    if (by_bit == NULL)
        g_error("failed to allocate the lists of an alist");
    if (code->checks->count > code->n || code->n == 1)
        fputs(BITS_FIRST, stream);
    fprintf(stream, "%zu %zu\n%zu %zu\n", code->n, code->checks->count, largest_degree(by_bit),
            largest_degree(code->checks));
    write_degrees(by_bit, stream);
    write_degrees(code->checks, stream);
    write_lists(by_bit, stream);
    write_lists(code->checks, stream);
}
