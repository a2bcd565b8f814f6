#include "app/playback.h"

#include "app/run/discovery.h"
#include "app/views.h"

enum { FRAME = 33000 };

/* Between two examples at the scene's speed. */
static gint64 beat(const Scene *scene)
{
    static const gint64 milliseconds[SPEEDS] = {2000, 1200, 700, 350, 160, 70, 25};
    return 1000 * milliseconds[scene->speed];
}

static const Row *current_row(const Scene *scene, const Snapshot *snapshot)
{
    if (snapshot_state(snapshot, scene, PART_CURVE) != PART_READY)
        return NULL;
    const Curve *curve = snapshot_curve(snapshot);
    return curve_now(curve);
}

static bool awaits(const Scene *scene, const Snapshot *snapshot, PartId part)
{
    return (part == PART_FACTS || view_wants(scene, part)) &&
           snapshot_state(snapshot, scene, part) == PART_PENDING;
}

bool playback_over(const Scene *scene, const Snapshot *snapshot)
{
    if (scene->view == VIEW_LATENT) {
        const Discovery *discovery = snapshot_part(snapshot, PART_LATENT);
        return !awaits(scene, snapshot, PART_LATENT) &&
               (discovery == NULL || scene->move >= discovery->move_count - 1);
    }
    const Facts *facts = snapshot_part(snapshot, PART_FACTS);
    const Row *row = current_row(scene, snapshot);
    bool thresholded = facts != NULL && facts->model.a.num > 0;
    return (facts != NULL && scene->P >= facts->bound) ||
           (thresholded && row != NULL && row->junk == 0);
}

/* When the next example or move is due. Play lingers where the model is grokking. */
static gint64 step_due(const Playback *playback, const Scene *scene, const Snapshot *snapshot)
{
    if (!scene->playing || awaits(scene, snapshot, PART_FACTS) ||
        awaits(scene, snapshot, PART_LATENT))
        return -1;
    if (scene->view == VIEW_LATENT)
        return playback->stepped + 6 * beat(scene);
    if (awaits(scene, snapshot, PART_CURVE) || awaits(scene, snapshot, PART_DESCENT))
        return -1;
    const Row *row = current_row(scene, snapshot);
    bool lingers = row != NULL && row->phase == PHASE_GROKKING && scene->speed < SPEEDS - 1 &&
                   times_next(scene->P) == scene->P + 1;
    return playback->stepped + (lingers ? 5 * beat(scene) / 2 : beat(scene));
}

static void time_moved(Playback *playback, Scene *scene, gint64 now)
{
    bool shown =
        view_wants(scene, PART_DESCENT) && (!scene->playing || beat(scene) > 4 * (gint64)FRAME);
    scene->descending = shown;
    scene->step = shown ? 0 : SCENE_END;
    *playback = (Playback){.stepped = now, .hurried = true};
}

void playback_edited(Playback *playback, const Scene *before, Scene *scene, gint64 now)
{
    bool fall_edited = scene->step != before->step || scene->descending != before->descending;
    if (scene->playing && !before->playing)
        playback->stepped = scene->P == before->P ? 0 : now; /* the first step comes at once */
    if (fall_edited)
        *playback = (Playback){.stepped = playback->stepped};
    else if (scene->P != before->P)
        time_moved(playback, scene, now);
    else if (scene->speed != before->speed || scene->probe != before->probe)
        playback->fall_began = 0;
}

static bool advance_fall(Playback *playback, Scene *scene, const Snapshot *snapshot, gint64 now)
{
    if (!scene->descending || awaits(scene, snapshot, PART_DESCENT))
        return false;
    const Fall *fall =
        view_wants(scene, PART_DESCENT) ? snapshot_part(snapshot, PART_DESCENT) : NULL;
    gint64 flips = fall == NULL ? 0 : (gint64)fall->descent->flips;
    if (playback->fall_began == 0) {
        playback->fall_began = now;
        playback->fall_from = MIN(scene->step, (size_t)flips);
    }
    gint64 whole = playback->hurried ? MIN(3 * beat(scene) / 4, 400000)
                                     : MIN(flips, 20) * beat(scene); /* time for all the flips */
    size_t step =
        playback->fall_from + (size_t)((now - playback->fall_began) * flips / MAX(whole, 1));
    if (step >= (size_t)flips) {
        scene->descending = false;
        step = SCENE_END;
    } else if (step == scene->step) {
        return false;
    }
    scene->step = step;
    return true;
}

bool playback_advance(Playback *playback, Scene *scene, const Snapshot *snapshot, gint64 now)
{
    bool changed = advance_fall(playback, scene, snapshot, now);
    gint64 due = step_due(playback, scene, snapshot);
    if (due >= 0 && playback_over(scene, snapshot)) {
        scene->playing = false;
        return true;
    }
    if (due < 0 || now < due)
        return changed;
    if (scene->view == VIEW_LATENT) {
        scene->move++;
        playback->stepped = now;
        if (playback_over(scene, snapshot))
            scene->completed = scene->P;
    } else {
        const Facts *facts = snapshot_part(snapshot, PART_FACTS);
        scene->P = MIN(times_next(scene->P), facts->most);
        time_moved(playback, scene, now);
    }
    return true;
}

gint64 playback_due(const Playback *playback, const Scene *scene, const Snapshot *snapshot,
                    gint64 now)
{
    gint64 due = step_due(playback, scene, snapshot);
    if (scene->descending && !awaits(scene, snapshot, PART_DESCENT))
        return due < 0 ? now + FRAME : MIN(due, now + FRAME);
    return due;
}
