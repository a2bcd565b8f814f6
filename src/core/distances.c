#include "core/distances.h"

/* Adds `differ` to the distance of each pattern whose `bit` is not `value`, and `agree` to the
 * others. */
CPU_INLINE void shift_body(Distances *distances, Bit bit, uint8_t value, int32_t differ,
                           int32_t agree)
{
    const uint64_t *column = patterns_column(distances->problem->patterns, bit);
    size_t halves = (distances->P + 31) / 32;
    for (size_t half = 0; half < halves; half++) {
        uint32_t differs = (uint32_t)(column[half / 2] >> half % 2 * 32) ^ -(uint32_t)value;
        int32_t *to = distances->to + 32 * half;
        for (uint32_t i = 0; i < 32; i++)
            to[i] += differs >> i & 1 ? differ : agree;
    }
}
CPU_VARIANTS(shift, (Distances * distances, Bit bit, uint8_t value, int32_t differ, int32_t agree),
             (distances, bit, value, differ, agree))

CPU_INLINE void find_nearest_body(Distances *distances)
{
    Model model = distances->problem->model;
    int32_t least = (int32_t)model.n;
    int32_t most = 0;
    for (size_t mu = 0; mu < distances->P; mu++) {
        least = MIN(least, distances->to[mu]);
        most = MAX(most, distances->to[mu]);
    }
    distances->nearest = (size_t)least;
    if (model_symmetric(model))
        distances->nearest = MIN(distances->nearest, model.n - (size_t)most);
}
CPU_VARIANTS(find_nearest, (Distances * distances), (distances))

Distances *distances_new(const Problem *problem, size_t P, const uint8_t *word, const Job *job,
                         GError **error)
{
    int32_t *to = alloc_large(64 * bits_words(P), sizeof *to, error);
    if (to == NULL)
        return NULL;
    g_autoptr(Distances) distances = g_new(Distances, 1);
    *distances = (Distances){problem, P, to, 0};
    for (Bit bit = 0; bit < problem->model.n && !job_cancelled(job); bit++)
        shift[job->path](distances, bit, word[bit], 1, 0);
    find_nearest[job->path](distances);
    return job_continues(job, error) ? g_steal_pointer(&distances) : NULL;
}

void distances_free(Distances *distances)
{
    if (distances == NULL)
        return;
    g_free(distances->to);
    g_free(distances);
}

void distances_flip(Distances *distances, Bit bit, uint8_t value, const Job *job)
{
    shift[job->path](distances, bit, value, 1, -1);
    find_nearest[job->path](distances);
}
