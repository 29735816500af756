#pragma once

#include "render/scene/rp-scene.h"

/* The sounds of the floors that a run reached. We cannot ship the game's samples, so each of its
 * hit sounds maps to one of a few that we synthesise. Immutable. */

typedef struct _RpHitSounds RpHitSounds;

/* The scene must have a chart. */
RpHitSounds *rp_hit_sounds_new (const RpScene *scene);
void rp_hit_sounds_free (RpHitSounds *self);

/* Adds them to a mix that starts at the chart time `start` and runs at `pace` chart seconds a
 * second. `samples` are its frames from `first` on. */
void rp_hit_sounds_mix (const RpHitSounds *self, double start, double pace, gint64 first,
                        float *samples, gsize n_frames);
