/* What playing does to a scene: the next example, the next flip of a descent, the next move of
 * latent discovery. Times are microseconds on any steady clock. */
#pragma once

#include "app/snapshot.h"

typedef struct {
    gint64 stepped;    /* when the time cursor or the move last changed */
    gint64 fall_began; /* when the descent began to play; 0 until it is there to be played */
    size_t fall_from;  /* the step that it began at */
    bool hurried;      /* it plays because P changed, and must be over before the next example */
} Playback;

/* Takes note of an edit that led from `before` to `scene`. A new P replays the descent. */
void playback_edited(Playback *playback, const Scene *before, Scene *scene, gint64 now);

/* Makes whatever changes are due. True if there were any. */
bool playback_advance(Playback *playback, Scene *scene, const Snapshot *snapshot, gint64 now);

/* When the next change is due, or -1 if none is until the snapshot or the scene changes. */
gint64 playback_due(const Playback *playback, const Scene *scene, const Snapshot *snapshot,
                    gint64 now);

/* Whether playing has nowhere to go from here. */
bool playback_over(const Scene *scene, const Snapshot *snapshot);
