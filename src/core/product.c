/* The rows are cut into groups, and a table holds every sum within a group. The work goes by strips
 * of columns, narrow enough for the tables to stay in cache. */
#include "core/product.h"

#include "core/bits.h"

#include <string.h>

enum {
    GROUP = 6,
    GROUPS = (64 + GROUP - 1) / GROUP,
    SUMS = 1 << GROUP,
    LINE = 8,         /* words */
    STRIP = 4 * LINE, /* words */
    AHEAD = 8,        /* targets are fetched into cache this early */
    FEW_TARGETS = 32, /* these do not repay the tables */
    SHARED_WORDS = 1 << 17,
};

typedef uint64_t Line __attribute__((vector_size(8 * LINE), aligned(8), may_alias));

typedef struct {
    Vectors targets, rows;
    const uint64_t *choices;
    size_t words;
} Product;

CPU_INLINE void tabulate(Line *tables, Vectors rows, size_t first, size_t words, size_t lines)
{
    for (size_t group = 0; group < GROUPS; group++)
        memset(tables + group * SUMS * lines, 0, lines * sizeof *tables);
    for (size_t j = 0; j < rows.count; j++) {
        Line row[STRIP / LINE] = {{0}};
        memcpy(row, vectors_at(rows, j) + first, words * sizeof(uint64_t));
        Line *table = tables + j / GROUP * SUMS * lines;
        size_t known = lines << j % GROUP;
        for (size_t at = 0; at < known; at += lines) {
            for (size_t line = 0; line < lines; line++)
                table[known + at + line] = table[at + line] ^ row[line];
        }
    }
}

CPU_INLINE void add_strip_body(const Product *product, size_t first, Line *tables)
{
    Vectors targets = product->targets;
    size_t words = MIN(STRIP, product->words - first);
    size_t lines = (words + LINE - 1) / LINE;
    tabulate(tables, product->rows, first, words, lines);
    for (size_t i = 0; i < targets.count; i++) {
        uint64_t choice = product->choices[i];
        uint64_t *target = vectors_at(targets, i) + first;
        const uint64_t *soon = vectors_at(targets, MIN(i + AHEAD, targets.count - 1)) + first;
        for (size_t line = 0; choice != 0 && line < lines; line++) {
            __builtin_prefetch(soon + line * LINE);
            Line sum = {0};
#pragma GCC unroll 11
            for (size_t group = 0; group < GROUPS; group++)
                sum ^= tables[(group * SUMS + (choice >> group * GROUP) % SUMS) * lines + line];
            if (words >= (line + 1) * LINE) {
                ((Line *)target)[line] ^= sum;
            } else {
                for (size_t w = 0; w < words % LINE; w++)
                    target[line * LINE + w] ^= sum[w];
            }
        }
    }
}
CPU_VARIANTS(add_strip, (const Product *product, size_t first, Line *tables),
             (product, first, tables))

static bool visit_strip(void *context, size_t strip, const Job *worker)
{
    const Product *product = context;
    size_t lines = MIN(STRIP, product->words + LINE - 1) / LINE;
    g_autofree char *room = g_malloc((lines * GROUPS * SUMS + 1) * sizeof(Line));
    add_strip[worker->path](product, strip * STRIP,
                            (Line *)(room + -(uintptr_t)room % sizeof(Line)));
    return true;
}

void product_add(Vectors targets, const uint64_t *choices, Vectors rows, size_t words,
                 const Job *job)
{
    if (targets.count <= FEW_TARGETS) {
        for (size_t i = 0; i < targets.count; i++) {
            for (uint64_t left = choices[i]; left != 0; left &= left - 1)
                bits_xor(vectors_at(targets, i), vectors_at(rows, bits_lowest(left)), words);
        }
        return;
    }
    Job shared = *job;
    shared.nested = true; /* too brief to report progress */
    if (targets.count * words < SHARED_WORDS)
        shared.threads = 1;
    job_for(&shared, (words + STRIP - 1) / STRIP, visit_strip,
            &(Product){targets, rows, choices, words}, NULL);
}
