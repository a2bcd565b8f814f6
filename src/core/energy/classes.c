#include "core/energy/classes.h"

#include "core/examples.h"

#include <stdlib.h>
#include <string.h>

size_t classes_depth(Learner *learner, size_t P, const Job *job)
{
    if (!model_strict(learner_problem(learner)->model))
        return SIZE_UNKNOWN;
    const Examples *examples = learner_examples(learner, job, NULL);
    return examples == NULL ? SIZE_UNKNOWN : examples_depth(examples, P);
}

static int compare_keys(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

static void group(Classes *classes, const Patterns *differences)
{
    g_autofree uint64_t *keys = g_new(uint64_t, classes->n); /* signature, then bit */
    for (size_t bit = 0; bit < classes->n; bit++)
        keys[bit] = (classes->depth == 0 ? 0 : differences->data[bit] << 32) | bit;
    qsort(keys, classes->n, sizeof *keys, compare_keys);
    for (size_t i = 0, size = 0; i < classes->n; i++) {
        if (i == 0 || keys[i] >> 32 != keys[i - 1] >> 32) {
            classes->signatures[classes->count++] = (uint32_t)(keys[i] >> 32);
            size = 0;
        }
        classes->class_of[(Bit)keys[i]] = (Bit)classes->count - 1;
        size++;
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
    g_assert(depth <= CLASSES_MAX_DEPTH);
    g_autoptr(Patterns) differences = examples_differences(patterns, depth + 1, error);
    if (differences == NULL)
        return NULL;
    size_t n = patterns->n;
    Classes *classes = g_new(Classes, 1);
    *classes = (Classes){.depth = (unsigned)depth,
                         .n = n,
                         .signatures = g_new(uint32_t, n),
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
    g_free(classes->signatures);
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
