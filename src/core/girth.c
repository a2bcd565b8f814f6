/* The shortest cycle of a Tanner graph: a breadth-first search from each node in turn, no deeper
 * than could beat the best so far. A node is removed once searched, along with whatever then
 * dangles, and the busiest go first; so trees, long cycles and heavy checks all cost little. */
#include "core/code.h"

#include <stdlib.h>

typedef struct {
    uint32_t degree; /* neighbours that remain; 0 once removed */
    uint32_t search; /* the last search that came here, counting from 1 */
    uint32_t depth, parent;
} Node;

/* The bits are nodes 0 .. n-1, and the checks follow. */
typedef struct {
    const Code *code;
    const Sets *by_bit;
    Node *nodes;
    uint32_t *queue;
} Tanner;

/* Adding `*offset` to an entry gives a node. */
static Set neighbours(const Tanner *graph, uint32_t node, uint32_t *offset)
{
    uint32_t n = (uint32_t)graph->code->n;
    *offset = node < n ? n : 0;
    return node < n ? sets_at(graph->by_bit, node) : sets_at(graph->code->checks, node - n);
}

static void remove_node(Tanner *graph, uint32_t first)
{
    size_t count = 0;
    graph->nodes[first].degree = 0;
    graph->queue[count++] = first;
    while (count > 0) {
        uint32_t offset;
        Set around = neighbours(graph, graph->queue[--count], &offset);
        for (size_t i = 0; i < around.weight; i++) {
            Node *next = &graph->nodes[around.bits[i] + offset];
            if (next->degree > 0 && --next->degree <= 1) {
                next->degree = 0;
                graph->queue[count++] = around.bits[i] + offset;
            }
        }
    }
}

/* The least of `best` and the first cycle met from `root`, which is no longer than any through it.
 * The graph is bipartite, so two paths first meet at equal depth. */
static size_t search(Tanner *graph, uint32_t root, size_t best)
{
    graph->nodes[root] = (Node){graph->nodes[root].degree, root + 1, 0, root};
    graph->queue[0] = root;
    for (size_t head = 0, tail = 1; head < tail; head++) {
        uint32_t at = graph->queue[head];
        Node here = graph->nodes[at];
        size_t length = 2 * ((size_t)here.depth + 1);
        if (length >= best)
            break;
        uint32_t offset;
        Set around = neighbours(graph, at, &offset);
        for (size_t i = 0; i < around.weight; i++) {
            uint32_t to = around.bits[i] + offset;
            Node *next = &graph->nodes[to];
            if (to == here.parent || next->degree == 0)
                continue;
            if (next->search == root + 1)
                return length;
            *next = (Node){next->degree, root + 1, here.depth + 1, at};
            graph->queue[tail++] = to;
        }
    }
    return best;
}

typedef struct {
    uint32_t node, degree;
} Root;

static int busiest_first(const void *a, const void *b)
{
    uint32_t left = ((const Root *)a)->degree;
    uint32_t right = ((const Root *)b)->degree;
    return (left < right) - (left > right);
}

bool code_girth(const Code *code, const Job *job, size_t *girth, GError **error)
{
    uint32_t count = (uint32_t)(code->n + code->checks->count);
    g_autoptr(Sets) by_bit = sets_transpose(code->checks, code->n, error);
    g_autofree Node *nodes = by_bit == NULL ? NULL : alloc_large(count, sizeof *nodes, error);
    g_autofree Root *roots = nodes == NULL ? NULL : alloc_large(count, sizeof *roots, error);
    g_autofree uint32_t *queue = roots == NULL ? NULL : alloc_large(count, sizeof *queue, error);
    if (queue == NULL)
        return false;
    Tanner graph = {code, by_bit, nodes, queue};
    for (uint32_t node = 0; node < count; node++) {
        uint32_t offset;
        nodes[node].degree = (uint32_t)neighbours(&graph, node, &offset).weight;
        roots[node] = (Root){node, nodes[node].degree};
    }
    for (uint32_t node = 0; node < count; node++) {
        if (nodes[node].degree == 1)
            remove_node(&graph, node);
    }
    qsort(roots, count, sizeof *roots, busiest_first);
    size_t best = SIZE_MAX;
    for (uint32_t i = 0; i < count && best > 4 && !job_cancelled(job); i++) {
        if (nodes[roots[i].node].degree > 0) {
            best = search(&graph, roots[i].node, best);
            remove_node(&graph, roots[i].node);
        }
    }
    *girth = best == SIZE_MAX ? 0 : best;
    return job_continues(job, error);
}
