#include "core/energy/classes.h"

#include "core/examples.h"

#include <math.h>
#include <string.h>

size_t classes_depth(Learner *learner, size_t P, const Job *job)
{
    if (!model_strict_at(learner_problem(learner)->model, P))
        return SIZE_UNKNOWN;
    const Examples *examples = learner_examples(learner, job, NULL);
    return examples == NULL ? SIZE_UNKNOWN : examples_depth(examples, P);
}

bool classes_energy_fits(const Problem *problem, size_t P, size_t spare)
{
    double scale = fmax((double)spare, log2((double)model_unit(problem->model, P)));
    return scale + problem->model.m * log2((double)problem->patterns->n + 2) <= 125;
}

static uint32_t key_of(const Patterns *differences, size_t bit)
{
    const uint64_t *signature = patterns_column(differences, bit);
    uint64_t key = 0;
    for (size_t w = 0; w < differences->words; w++)
        key = differences->count <= CLASSES_KEY_BITS ? signature[w] : rng_mix(key ^ signature[w]);
    return (uint32_t)key;
}

/* A radix sort on `length` bits from bit 32. Returns whichever array holds the result. */
static uint64_t *sort_by_key(uint64_t *items, uint64_t *spare, size_t count, size_t length)
{
    for (size_t shift = 32; shift < 32 + length; shift += 8) {
        size_t starts[257] = {0};
        for (size_t i = 0; i < count; i++)
            starts[(items[i] >> shift & 255) + 1]++;
        for (size_t digit = 1; digit < 256; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++)
            spare[starts[items[i] >> shift & 255]++] = items[i];
        uint64_t *sorted = spare;
        spare = items;
        items = sorted;
    }
    return items;
}

static void group(Classes *classes, const Patterns *differences)
{
    size_t n = classes->n;
    g_autofree uint64_t *room = g_new(uint64_t, 2 * n);
    for (size_t bit = 0; bit < n; bit++)
        room[bit] = (uint64_t)key_of(differences, bit) << 32 | bit;
    const uint64_t *items = sort_by_key(room, room + n, n, MIN(classes->depth, CLASSES_KEY_BITS));
    for (size_t i = 0, size = 0; i < n; i++) {
        Bit bit = (Bit)items[i];
        if (i == 0 || items[i] >> 32 != items[i - 1] >> 32 ||
            memcmp(patterns_column(differences, bit),
                   patterns_column(differences, (Bit)items[i - 1]),
                   differences->words * sizeof(uint64_t)) != 0) {
            classes->keys[classes->count] = (uint32_t)(items[i] >> 32);
            classes->member[classes->count++] = bit;
            size = 0;
        }
        classes->class_of[bit] = (Bit)classes->count - 1;
        classes->twins += (double)size++;
        classes->largest = MAX(classes->largest, size);
    }
}

Classes *classes_new(Learner *learner, size_t P, const Job *job, GError **error)
{
    const Examples *examples = learner_examples(learner, job, error);
    if (examples == NULL)
        return NULL;
    const Patterns *patterns = examples->reduced.patterns;
    size_t depth = examples_depth(examples, P);
    g_autoptr(Patterns) differences = examples_differences(patterns, depth + 1, error);
    if (differences == NULL)
        return NULL;
    size_t n = patterns->n;
    Classes *classes = g_new(Classes, 1);
    *classes = (Classes){.depth = depth,
                         .n = n,
                         .unit = model_unit(learner_problem(learner)->model, P),
                         .keys = g_new(uint32_t, n),
                         .member = g_new(Bit, n),
                         .class_of = g_new(Bit, n),
                         .first = g_new(uint8_t, n),
                         .spins = g_new(int8_t, n)};
    patterns_read(patterns, 0, classes->first);
    group(classes, differences);
    return classes;
}

void classes_free(Classes *classes)
{
    if (classes == NULL)
        return;
    g_free(classes->keys);
    g_free(classes->member);
    g_free(classes->class_of);
    g_free(classes->first);
    g_free(classes->spins);
    g_free(classes);
}

void classes_place(Classes *classes, const uint8_t *word, int32_t *sums)
{
    memset(sums, 0, classes->count * sizeof *sums);
    for (size_t bit = 0; bit < classes->n; bit++) {
        classes->spins[bit] = (int8_t)(1 - 2 * (word[bit] ^ classes->first[bit]));
        sums[classes->class_of[bit]] += classes->spins[bit];
    }
}
