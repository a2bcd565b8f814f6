#include "plot/story.h"

#include "core/theory.h"

const Discovery *story_discovery(const Sight *sight)
{
    return snapshot_part(sight->snapshot, PART_LATENT);
}

Move story_move(const Sight *sight)
{
    return discovery_move(story_discovery(sight), sight->scene->move);
}

bool story_revealed(const Sight *sight)
{
    return sight->scene->revealed && sight_knows(sight) && story_discovery(sight)->matches != NULL;
}

size_t story_inspected(const Sight *sight)
{
    if (!story_revealed(sight))
        return SIZE_UNKNOWN;
    return discovery_hidden_index(story_discovery(sight), sight->scene->inspected);
}

Sets *story_checks(const Discovery *discovery, size_t latent)
{
    const Latents *found = discovery->found;
    Sets *checks = sets_new();
    for (size_t i = 0; i < found->checks->count; i++) {
        Set check = sets_at(found->checks, i);
        Bit last = check.bits[check.weight - 1];
        if ((last < found->visible ? SIZE_UNKNOWN : last - found->visible) == latent)
            sets_add(checks, check, NULL); /* without memory, fewer are shown */
    }
    return checks;
}

size_t story_harvest(const Discovery *discovery, size_t pass)
{
    size_t count = 0;
    for (size_t i = 0; i < discovery->found->count; i++)
        count += discovery->found->latents[i].pass == pass;
    return count;
}

double story_junk(const Discovery *discovery, size_t P)
{
    Model model = discovery->model;
    return theory_junk((Model){model.n, 2 * model.m - 2, model.a, false}, P);
}
