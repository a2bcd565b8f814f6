/* The configuration model of Appendix A, with its short cycles repaired by swapping the ends of
 * edges: rejecting whole graphs (Theorem A.6) would keep one in 10^7 at (5,9).
 *
 * Users' seeds depend on every draw made here, and on their order. */
#include "core/regular.h"

#include <math.h>

/* Each end of an edge is a port. The bits' ports come first, ΔB each, then the checks', ΔC each;
 * the nodes are numbered likewise. */
typedef struct {
    Regular shape;
    uint32_t n, edges;
    uint32_t *mate; /* [2 edges], the other end */
    uint32_t *node; /* [2 edges] */
    uint64_t *seen; /* [nodes], the last test that marked the node */
    uint64_t tests; /* how many edges have been tested */
    Rng rng;
} Graph;

/* Effort is counted in visits to nodes, so that a seed succeeds or fails on every machine alike. */
static const double MOST_VISITS = 4e9;       /* to test every edge once */
static const double SPARE_VISITS = 4e7;      /* for repairs, besides TESTS_PER_EDGE */
static const double SUGGESTION_VISITS = 2e8; /* to test every edge of a code drawn only as advice */
enum { TESTS_PER_EDGE = 48, MOST_EDGES = 1 << 30 };

/* A suggestion must succeed on this share of the effort, so that it holds for other seeds too. */
static const double SUGGESTION_SHARE = 1.0 / 8;

typedef enum { DRAW_DONE, DRAW_TOO_TIGHT, DRAW_FAILED } Outcome;

static void graph_clear(Graph *graph)
{
    g_free(graph->mate);
    g_free(graph->node);
    g_free(graph->seen);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Graph, graph_clear)

typedef struct {
    uint32_t first, end;
} Ports;

static Ports ports_of(const Graph *graph, uint32_t node)
{
    if (node < graph->n)
        return (Ports){node * graph->shape.bit_degree, (node + 1) * graph->shape.bit_degree};
    uint32_t first = graph->edges + (node - graph->n) * graph->shape.check_weight;
    return (Ports){first, first + graph->shape.check_weight};
}

static void join(Graph *graph, uint32_t port, uint32_t other)
{
    graph->mate[port] = other;
    graph->mate[other] = port;
}

/* Two ports on the same side trade their mates. */
static void swap_mates(Graph *graph, uint32_t port, uint32_t other)
{
    uint32_t mate = graph->mate[port];
    join(graph, port, graph->mate[other]);
    join(graph, other, mate);
}

/* Joins the bits' ports to the checks' in a uniformly random order. */
static bool graph_init(Graph *graph, Regular shape, size_t n, RngKey key, GError **error)
{
    uint32_t edges = (uint32_t)n * shape.bit_degree;
    uint32_t nodes = (uint32_t)n + edges / shape.check_weight;
    *graph = (Graph){shape, (uint32_t)n, edges, .rng = rng_stream(key, RNG_CODE, 0)};
    graph->mate = alloc_large(edges, 2 * sizeof *graph->mate, error);
    if (graph->mate != NULL)
        graph->node = alloc_large(edges, 2 * sizeof *graph->node, error);
    if (graph->node != NULL)
        graph->seen = alloc_large(nodes, sizeof *graph->seen, error);
    if (graph->seen == NULL)
        return false;
    for (uint32_t node = 0; node < nodes; node++) {
        Ports ports = ports_of(graph, node);
        for (uint32_t port = ports.first; port < ports.end; port++)
            graph->node[port] = node;
    }
    rng_permutation(&graph->rng, graph->mate, edges);
    for (uint32_t port = 0; port < edges; port++)
        join(graph, port, edges + graph->mate[port]);
    return true;
}

/* Marks the nodes within `depth` steps of a walk that has just come in through `entry`. */
static void mark(Graph *graph, uint32_t entry, unsigned depth)
{
    graph->seen[graph->node[entry]] = graph->tests;
    if (depth == 0)
        return;
    Ports ports = ports_of(graph, graph->node[entry]);
    for (uint32_t port = ports.first; port < ports.end; port++) {
        if (port != entry)
            mark(graph, graph->mate[port], depth - 1);
    }
}

/* Whether such a walk meets a marked node without leaving through `barred`. */
static bool meets_mark(const Graph *graph, uint32_t entry, unsigned depth, uint32_t barred)
{
    Ports ports = ports_of(graph, graph->node[entry]);
    for (uint32_t port = ports.first; port < ports.end; port++) {
        if (port == entry || port == barred)
            continue;
        uint32_t next = graph->mate[port];
        if (graph->seen[graph->node[next]] == graph->tests ||
            (depth > 1 && meets_mark(graph, next, depth - 1, barred)))
            return true;
    }
    return false;
}

/* Whether the port's edge lies on a cycle shorter than the girth: walks from its two ends meet.
 * A repeated edge is a cycle of length 2. */
static bool is_bad(Graph *graph, uint32_t port)
{
    uint32_t at_bit = MIN(port, graph->mate[port]);
    graph->tests++;
    mark(graph, graph->mate[at_bit], graph->shape.girth / 2 - 2);
    return meets_mark(graph, at_bit, graph->shape.girth / 2 - 1, at_bit);
}

/* About how many nodes is_bad visits. */
static double visits_per_test(Regular shape)
{
    double visits = shape.bit_degree;
    if (shape.girth >= 6)
        visits *= shape.check_weight;
    if (shape.girth >= 8)
        visits *= shape.bit_degree;
    return visits;
}

/* Tries to trade one end of the bad edge at `*port` with a random edge. A trade is kept if it
 * mends that end, so the bad edges never multiply; the other new edge may be bad in its turn, and
 * `*port` moves there. True once that one is good too. */
static bool try_swap(Graph *graph, uint32_t *port)
{
    uint32_t kept = rng_next(&graph->rng) & 1 ? *port : graph->mate[*port];
    uint32_t other = (uint32_t)rng_below(&graph->rng, graph->edges);
    if (kept >= graph->edges)
        other += graph->edges;
    swap_mates(graph, kept, other);
    if (is_bad(graph, kept)) {
        swap_mates(graph, kept, other);
        return false;
    }
    *port = other;
    return !is_bad(graph, other);
}

/* One pass suffices, since a repair leaves no new short cycle behind. The allowance grows with
 * the edges done, which ends a hopeless pass early. Girth 4 always succeeds and needs none. */
static Outcome repair(Graph *graph, double effort, const Job *job, GError **error)
{
    double spare =
        graph->shape.girth == 4 ? HUGE_VAL : SPARE_VISITS / visits_per_test(graph->shape);
    for (uint32_t edge = 0; edge < graph->edges; edge++) {
        uint32_t port = edge;
        bool good = !is_bad(graph, port);
        for (; !good && !job_cancelled(job); good = try_swap(graph, &port)) {
            if ((double)graph->tests > effort * (spare + (double)edge * TESTS_PER_EDGE))
                return DRAW_TOO_TIGHT;
        }
        if (job_cancelled(job))
            break;
    }
    return job_continues(job, error) ? DRAW_DONE : DRAW_FAILED;
}

/* The Moore bound: the bits in the tree that must hang from an edge, for the girth to hold. */
static double least_length(Regular shape)
{
    double branching = (shape.bit_degree - 1.0) * (shape.check_weight - 1.0);
    if (shape.girth == 4)
        return shape.check_weight;
    return shape.girth == 6 ? shape.check_weight + branching : shape.check_weight * (1 + branching);
}

static double visits_per_pass(Regular shape, size_t n)
{
    return (double)n * shape.bit_degree * visits_per_test(shape);
}

static Outcome graph_draw(Graph *graph, Regular shape, size_t n, RngKey key, double effort,
                          const Job *job, GError **error)
{
    if (shape.bit_degree > 1 && (double)n < least_length(shape))
        return DRAW_TOO_TIGHT;
    double edges = (double)n * shape.bit_degree;
    if (edges > MOST_EDGES || visits_per_pass(shape, n) > MOST_VISITS) {
        fail_with(error, GROK_ERROR_REACH,
                  "a (%u,%u) code of %zu bits and girth %u is too dense to draw: lower the "
                  "degrees, the length or the girth",
                  shape.bit_degree, shape.check_weight, n, shape.girth);
        return DRAW_FAILED;
    }
    double bytes = edges * 6 * sizeof(uint32_t) + 4.0 * (double)n * sizeof(uint64_t);
    if (!job_fits(job, bytes, "drawing the code", error) ||
        !graph_init(graph, shape, n, key, error))
        return DRAW_FAILED;
    return repair(graph, effort, job, error);
}

static Code *graph_code(const Graph *graph, GError **error)
{
    unsigned weight = graph->shape.check_weight;
    g_autoptr(Sets) checks = sets_new();
    g_autofree Bit *bits = g_new(Bit, weight);
    for (uint32_t first = graph->edges; first < 2 * graph->edges; first += weight) {
        for (uint32_t i = 0; i < weight; i++)
            bits[i] = graph->node[graph->mate[first + i]];
        if (!sets_add(checks, set_of(bits, weight), error))
            return NULL;
    }
    return code_new(graph->n, g_steal_pointer(&checks));
}

/* The lengths that work are the multiples of this, from ΔC up: ΔC must divide n·ΔB. */
static size_t length_step(Regular shape)
{
    unsigned divisor = shape.check_weight;
    for (unsigned rest = shape.bit_degree; rest > 0;) {
        unsigned next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    return shape.check_weight / divisor;
}

size_t regular_nearest_length(Regular shape, size_t n)
{
    size_t step = length_step(shape);
    size_t nearest = (MIN(n, MAX_BITS) + step / 2) / step * step;
    return MAX(nearest > MAX_BITS ? nearest - step : nearest, shape.check_weight);
}

/* The first of ever longer codes, from `n` bits up, that is drawn with ease; or 0. */
static size_t easy_length(Regular shape, size_t n, RngKey key, const Job *job)
{
    for (; n <= MAX_BITS && visits_per_pass(shape, n) <= SUGGESTION_VISITS;
         n += length_step(shape) * (1 + n / 5 / length_step(shape))) {
        g_auto(Graph) graph = {0};
        Outcome outcome = graph_draw(&graph, shape, n, key, SUGGESTION_SHARE, job, NULL);
        if (outcome != DRAW_TOO_TIGHT)
            return outcome == DRAW_DONE ? n : 0;
    }
    return 0;
}

/* Sets `error` to the cause and a request that works, which is found by drawing it. */
static void refuse(const char *cause, Regular shape, size_t n, RngKey key, const Job *job,
                   GError **error)
{
    size_t nearest = regular_nearest_length(shape, n);
    Regular offered = shape;
    size_t length = 0;
    while (offered.girth > 4 && (length = easy_length(offered, nearest, key, job)) == 0)
        offered.girth -= 2;
    if (length == 0)
        length = nearest;
    if (!job_continues(job, error))
        return;
    if (offered.girth == shape.girth && length == nearest) {
        fail_with(error, GROK_ERROR_INPUT, "%s; the nearest length that works is %zu", cause,
                  length);
    } else {
        fail_with(error, GROK_ERROR_INPUT, "%s; girth %u works with %zu bits", cause, offered.girth,
                  length);
    }
}

static bool check_shape(Regular shape, GError **error)
{
    if (shape.bit_degree < 1 || shape.bit_degree >= shape.check_weight ||
        shape.check_weight > MAX_BITS) {
        return fail(error, GROK_ERROR_INPUT,
                    "there is no (%u,%u) code: the bit degree must be at least 1, and less than a "
                    "check weight of at most %d",
                    shape.bit_degree, shape.check_weight, MAX_BITS);
    }
    return shape.girth == 4 || shape.girth == 6 || shape.girth == 8 ||
           fail(error, GROK_ERROR_INPUT, "the girth must be 4, 6 or 8, not %u", shape.girth);
}

Code *regular_draw(Regular shape, size_t n, RngKey key, const Job *job, GError **error)
{
    if (!check_shape(shape, error))
        return NULL;
    g_autofree char *cause = NULL;
    if (n != regular_nearest_length(shape, n)) {
        cause = g_strdup_printf(
            "a (%u,%u) code cannot have %zu bits: its length is a multiple of %zu, from %u to %d",
            shape.bit_degree, shape.check_weight, n, length_step(shape), shape.check_weight,
            MAX_BITS);
    } else {
        job_stage(job, "drawing the code");
        g_auto(Graph) graph = {0};
        Outcome outcome = graph_draw(&graph, shape, n, key, 1, job, error);
        if (outcome != DRAW_TOO_TIGHT)
            return outcome == DRAW_DONE ? graph_code(&graph, error) : NULL;
        cause = g_strdup_printf("no (%u,%u) code of %zu bits and girth %u %s", shape.bit_degree,
                                shape.check_weight, n, shape.girth,
                                (double)n < least_length(shape) ? "exists" : "was found");
    }
    refuse(cause, shape, n, key, job, error);
    return NULL;
}
