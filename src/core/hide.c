#include "core/hide.h"

#include "core/latent/peel.h"

#include <string.h>

/* A leaf gives one check to its parent and keeps a 3-shadow. */
enum { TREE_DEGREE = MAX_SHADOW + 1, ATTEMPTS = 200 };

typedef struct {
    const Code *code;
    const Sets *holders;
    Rng rng;
    Bit *bits; /* [n], level by level */
    size_t count;
    uint8_t *load; /* [checks], how many of the tree's bits each holds */
} Tree;

static void plant(Tree *tree, Bit bit)
{
    tree->bits[tree->count++] = bit;
    Set own = sets_at(tree->holders, bit);
    for (size_t i = 0; i < own.weight; i++)
        tree->load[own.bits[i]]++;
}

/* How many of the bit's checks hold a bit of the tree. */
static size_t contacts(const Tree *tree, Bit bit)
{
    Set own = sets_at(tree->holders, bit);
    size_t count = 0;
    for (size_t i = 0; i < own.weight; i++)
        count += tree->load[own.bits[i]] > 0;
    return count;
}

/* Plants a bit of the check that touches the tree nowhere else. */
static bool sprout(Tree *tree, Set check)
{
    size_t start = rng_below(&tree->rng, check.weight);
    for (size_t i = 0; i < check.weight; i++) {
        Bit bit = check.bits[(start + i) % check.weight];
        if (sets_at(tree->holders, bit).weight >= TREE_DEGREE && contacts(tree, bit) == 1) {
            plant(tree, bit);
            return true;
        }
    }
    return false;
}

/* Gives the bit children until too few of its checks are left for a shadow. */
static bool branch(Tree *tree, Bit bit)
{
    Set own = sets_at(tree->holders, bit);
    size_t clear = 0;
    for (size_t i = 0; i < own.weight; i++)
        clear += tree->load[own.bits[i]] == 1;
    size_t start = rng_below(&tree->rng, own.weight);
    for (size_t i = 0; i < own.weight && clear >= MAX_SHADOW; i++) {
        Bit check = own.bits[(start + i) % own.weight];
        if (tree->load[check] == 1 && sprout(tree, sets_at(tree->code->checks, check)))
            clear--;
    }
    return clear < MAX_SHADOW;
}

static bool grow(Tree *tree, Bit root, size_t depth)
{
    memset(tree->load, 0, tree->code->checks->count);
    tree->count = 0;
    plant(tree, root);
    for (size_t level = 1, next = 0; level < depth; level++) {
        size_t end = tree->count;
        if (next == end)
            return false;
        while (next < end) {
            if (!branch(tree, tree->bits[next++]))
                return false;
        }
    }
    return true;
}

/* Short cycles and light checks can spoil a tree of the right shape, so peeling has the last
 * word. */
static bool peels_in(const Tree *tree, size_t depth)
{
    ShadowRule rule = {(unsigned)code_largest_weight(tree->code), MAX_SHADOW};
    g_autofree Peeled *peeled = peel(tree->code, tree->bits, tree->count, rule, NULL);
    bool whole = peeled != NULL && peeled[0].round == depth;
    for (size_t i = 0; whole && i < tree->count; i++)
        whole = peeled[i].round > 0;
    return whole;
}

/* `bits` comes as a random order of all bits, from which the roots are taken. */
static bool draw_tree(const Code *code, size_t depth, Rng rng, Bit *bits, size_t *count,
                      GError **error)
{
    g_autoptr(Sets) holders = sets_transpose(code->checks, code->n, error);
    if (holders == NULL)
        return false;
    size_t degree = depth > 1 ? TREE_DEGREE : MAX_SHADOW;
    Bit roots[ATTEMPTS];
    size_t root_count = 0;
    for (size_t i = 0; i < code->n && root_count < ATTEMPTS; i++) {
        if (sets_at(holders, bits[i]).weight >= degree)
            roots[root_count++] = bits[i];
    }
    if (root_count == 0) {
        return fail(error, GROK_ERROR_INPUT,
                    "--hide depth:%zu needs a code whose bits lie in %zu checks or more, such as "
                    "--code 4,5",
                    depth, degree);
    }
    g_autofree uint8_t *load = g_malloc(code->checks->count);
    Tree tree = {code, holders, rng, bits, 0, load};
    for (size_t i = 0; i < root_count; i++) {
        if (grow(&tree, roots[i], depth) && peels_in(&tree, depth)) {
            *count = tree.count;
            return true;
        }
    }
    return fail(error, GROK_ERROR_INPUT,
                "--hide depth:%zu: no such tree was found among %zu bits; try a smaller depth or "
                "a longer code",
                depth, code->n);
}

Bit *hide_choose(const Code *code, size_t depth, size_t count, RngKey key, size_t *hidden_count,
                 GError **error)
{
    if (depth == 0 && count >= code->n) {
        fail_with(error, GROK_ERROR_INPUT, "--hide must leave some of the %zu bits visible",
                  code->n);
        return NULL;
    }
    Rng rng = rng_stream(key, RNG_HIDE, 0);
    g_autofree Bit *bits = g_new(Bit, code->n);
    rng_permutation(&rng, bits, code->n);
    if (depth > 0 && !draw_tree(code, depth, rng, bits, &count, error))
        return NULL;
    *hidden_count = set_of(bits, count).weight;
    return g_steal_pointer(&bits);
}
