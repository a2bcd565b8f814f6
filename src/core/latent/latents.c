#include "core/latent/latents.h"

void latents_free(Latents *latents)
{
    if (latents == NULL)
        return;
    for (size_t i = 0; i < latents->pass_count; i++)
        sets_free(latents->passes[i].sample);
    g_free(latents->passes);
    g_free(latents->latents);
    sets_free(latents->shadows);
    sets_free(latents->checks);
    patterns_unref(latents->columns);
    g_free(latents);
}

Sets *latents_expand(const Latents *latents, GError **error)
{
    g_autoptr(Sets) expanded = sets_new();
    g_autoptr(GArray) bits = g_array_new(false, false, sizeof(Bit));
    for (size_t latent = 0; latent < latents->count; latent++) {
        Set set = latents_shadow(latents, latent, 0);
        g_array_set_size(bits, 0);
        for (size_t i = 0; i < set.weight; i++) {
            Set part = set.bits[i] < latents->visible
                           ? (Set){&set.bits[i], 1}
                           : sets_at(expanded, set.bits[i] - latents->visible);
            g_array_append_vals(bits, part.bits, (guint)part.weight);
        }
        if (!sets_add(expanded, set_of((void *)bits->data, bits->len), error))
            return NULL;
    }
    return g_steal_pointer(&expanded);
}
