#include "app/part.h"
#include "app/stages/stage.h"

#include "core/shared.h"

typedef struct {
    PartId id;
    Scene scene; /* that it was made for */
    PartState state;
    void *data;
    char *why;
} Part;

struct Snapshot {
    Part *parts[PARTS];
};

bool facts_reach(const Facts *facts, size_t P, GError **error)
{
    return P == SCENE_END || P <= facts->most ||
           fail(error, GROK_ERROR_INPUT, "P=%zu is past the end: there are %zu training patterns",
                P, facts->most);
}

static void clear_part(void *data)
{
    Part *part = data;
    if (part->data != NULL)
        stage_of(part->id)->free(part->data);
    g_free(part->why);
}

static void clear(void *data)
{
    Snapshot *snapshot = data;
    for (size_t id = 0; id < PARTS; id++) {
        shared_unref(snapshot->parts[id], clear_part);
    }
}

Snapshot *snapshot_new(void)
{
    return shared_new(Snapshot);
}

Snapshot *snapshot_ref(const Snapshot *snapshot)
{
    return shared_ref(snapshot);
}

void snapshot_unref(Snapshot *snapshot)
{
    shared_unref(snapshot, clear);
}

Snapshot *snapshot_with(const Snapshot *snapshot, PartId id, const Scene *scene, PartState state,
                        void *data, const char *why)
{
    Snapshot *copy = snapshot_new();
    for (size_t other = 0; other < PARTS; other++) {
        if (other != id && snapshot->parts[other] != NULL)
            copy->parts[other] = shared_ref(snapshot->parts[other]);
    }
    copy->parts[id] = shared_new(Part);
    *copy->parts[id] = (Part){id, *scene, state, data, g_strdup(why)};
    return copy;
}

const Scene *snapshot_scene(const Snapshot *snapshot, PartId part)
{
    return snapshot->parts[part] != NULL ? &snapshot->parts[part]->scene : NULL;
}

bool snapshot_suits(const Snapshot *snapshot, const Scene *scene)
{
    const Scene *made_for = snapshot_scene(snapshot, PART_FACTS);
    return made_for == NULL || scene_same_run(made_for, scene);
}

PartState snapshot_state(const Snapshot *snapshot, const Scene *scene, PartId part)
{
    const Scene *made_for = snapshot_scene(snapshot, part);
    bool current = made_for != NULL && stage_serves(part, made_for, scene);
    return current ? snapshot->parts[part]->state : PART_PENDING;
}

const char *snapshot_why(const Snapshot *snapshot, PartId part)
{
    const Part *held = snapshot->parts[part];
    return held != NULL && held->why != NULL ? held->why : "";
}

const void *snapshot_part(const Snapshot *snapshot, PartId part)
{
    return snapshot->parts[part] != NULL ? snapshot->parts[part]->data : NULL;
}

const Curve *snapshot_curve(const Snapshot *snapshot)
{
    const Curve *curve = snapshot_part(snapshot, PART_CURVE);
    const Curve *history = snapshot_part(snapshot, PART_HISTORY);
    bool as_new = curve != NULL && history != NULL && curve_now(history)->P == curve_now(curve)->P;
    return as_new ? history : curve;
}
